from typing import Any

from django.db import migrations

import common.db.fields

OPTIONS = [
    "ipg_weights",
    "ranking_shown",
    "hint_cap",
    "hint_quota",
    "answers_by_team",
    "skipped_situations",
]


def gather_options(apps: Any, schema_editor: Any) -> None:
    games = apps.get_model("arena", "Game").objects.using(schema_editor.connection.alias)
    for options in games.values("pk", *OPTIONS):
        games.filter(pk=options.pop("pk")).update(teacher_options=options)
    # PostgreSQL alters no table while checks of its rows are still deferred.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("arena", "0015_accommodations")]

    operations = [
        migrations.AddField("game", "teacher_options", common.db.fields.StoredJSON(default=dict)),
        migrations.RunPython(gather_options),
        *(migrations.RemoveField("game", name) for name in OPTIONS),
    ]
