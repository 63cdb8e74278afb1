"""Groups' games show what the public pages show."""

from typing import Any

from django.db import migrations


def follow_the_organiser(apps: Any, editor: Any) -> None:
    games, teams = (apps.get_model("arena", name).objects for name in ("Game", "Team"))
    withdrawn = apps.get_model("championship", "Entry").objects.exclude(withdrawn_at=None)
    left_in = dict(withdrawn.values_list("pk", "withdrawn_in"))
    for group in apps.get_model("championship", "Group").objects.select_related("stage"):
        stage = group.stage
        games.filter(pk=group.game_id).update(
            ranking_shown="revealed", revealed_round=stage.released_round
        )
        gone = [n for n, pk in enumerate(group.entry_ids, 1) if left_in.get(pk) == stage.number]
        teams.filter(game=group.game_id, number__in=gone).update(is_withdrawn=True)


class Migration(migrations.Migration):
    dependencies = [("championship", "0004_audit_digest"), ("arena", "0008_withdrawn_team")]

    operations = [migrations.RunPython(follow_the_organiser)]
