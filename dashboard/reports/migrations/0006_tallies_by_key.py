from typing import Any

from django.db import migrations


def drop_tallies(apps: Any, schema_editor: Any) -> None:
    """They named mistakes in French. They are counted again from the answers when next read."""
    apps.get_model("reports", "Tally").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("reports", "0005_no_kept_documents")]

    operations = [migrations.RunPython(drop_tallies, migrations.RunPython.noop)]
