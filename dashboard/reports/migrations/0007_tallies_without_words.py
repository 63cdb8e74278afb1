from typing import Any

from django.db import migrations


def drop_tallies(apps: Any, schema_editor: Any) -> None:
    """They quoted questions in one language. They are counted again when next read."""
    apps.get_model("reports", "Tally").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("reports", "0006_tallies_by_key")]

    operations = [migrations.RunPython(drop_tallies, migrations.RunPython.noop)]
