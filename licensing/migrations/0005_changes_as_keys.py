import json
from typing import Any

from django.db import migrations

from common.db.fields import StoredJSON


def keep_sentences(apps: Any, schema_editor: Any) -> None:
    """A line that was stored in words stays in words, as a JSON string."""
    lines = apps.get_model("licensing", "Change").objects
    for pk, text in list(lines.values_list("pk", "phrase")):
        lines.filter(pk=pk).update(phrase=json.dumps({"format": 1, "data": text}))


class Migration(migrations.Migration):
    dependencies = [("licensing", "0004_strikes_to_common")]

    operations = [
        migrations.RenameField("Change", "text", "phrase"),
        migrations.RunPython(keep_sentences, migrations.RunPython.noop),
        migrations.AlterField("Change", "phrase", StoredJSON()),
    ]
