from typing import Any

from django.db import migrations

import common.names


def fold_names(apps: Any, schema_editor: Any) -> None:
    for row in apps.get_model("licensing", "Institution").objects.all():
        row.save(update_fields=["folded_name"])


class Migration(migrations.Migration):
    dependencies = [("licensing", "0002_cache_table")]

    operations = [
        migrations.AddField(
            model_name="institution",
            name="folded_name",
            field=common.names.FoldedName(db_index=True, default=""),
        ),
        migrations.RunPython(fold_names, migrations.RunPython.noop),
    ]
