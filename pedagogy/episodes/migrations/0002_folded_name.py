from typing import Any

from django.db import migrations

import common.names


def fold_names(apps: Any, schema_editor: Any) -> None:
    for row in apps.get_model("episodes", "Cohort").objects.all():
        row.save(update_fields=["folded_name"])


class Migration(migrations.Migration):
    dependencies = [("episodes", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="cohort",
            name="folded_name",
            field=common.names.FoldedName(default=""),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
