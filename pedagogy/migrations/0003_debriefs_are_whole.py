from django.db import migrations
from django.db.migrations.state import StateApps

import common.db.fields


def drop_unfinished(apps: StateApps, schema_editor: object) -> None:
    """Their first reader asks for them again."""
    apps.get_model("pedagogy", "StoredDebrief").objects.filter(content__isnull=True).delete()


class Migration(migrations.Migration):
    dependencies = [("pedagogy", "0002_participation")]

    operations = [
        migrations.RunPython(drop_unfinished),
        migrations.RemoveField(model_name="storeddebrief", name="requested_at"),
        migrations.AlterField(
            model_name="storeddebrief", name="content", field=common.db.fields.StoredJSON()
        ),
    ]
