"""Memberships become participations, which a reopening keeps. No mark changes."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def record_rounds(apps: Any, editor: Any) -> None:
    participation = apps.get_model("pedagogy", "Participation")
    absence = apps.get_model("reports", "Absence")
    memberships = apps.get_model("reports", "Membership").objects
    for game in apps.get_model("arena", "Game").objects.filter(in_practice=False).iterator():
        teams: dict[int, dict[int, int]] = defaultdict(dict)
        for each in memberships.filter(seat__game=game):
            teams[each.seat_id][each.round_number] = each.team_id
        # A reopened round had lost its record: it gets today's seats, as its close would have.
        reopened = [number - 1 for number in game.set_aside.values_list("number", flat=True)]
        for seat in game.seats.exclude(team=None):
            own = teams[seat.pk]
            # A round spent out of the game counted with today's team, even after a move.
            if set(own.values()) - {seat.team_id}:
                teams[seat.pk] = own = dict.fromkeys(range(1, game.open_round), seat.team_id) | own
            if seat.status == "active":
                own |= dict.fromkeys(reopened, seat.team_id)
        participation.objects.bulk_create(
            participation(seat_id=seat, team_id=team, round_number=number)
            for seat, own in teams.items()
            for number, team in own.items()
        )
        # Rounds before a pupil's first are excused by default, but 0.1.0 counted them.
        absence.objects.bulk_create(
            (
                absence(seat_id=seat, round_number=number, is_excused=False)
                for seat, own in teams.items()
                for number in range(1, min(own, default=1))
            ),
            ignore_conflicts=True,
        )


class Migration(migrations.Migration):
    dependencies = [("reports", "0002_kept_report"), ("pedagogy", "0002_participation")]

    operations = [migrations.RunPython(record_rounds)]
