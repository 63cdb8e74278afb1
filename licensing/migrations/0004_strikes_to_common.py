from django.db import migrations
from django.db.migrations.state import StateApps


def hand_over(apps: StateApps, schema_editor: object) -> None:
    """An upgrade gives nobody a fresh run of guesses."""
    strike = apps.get_model("common", "Strike")
    counted = apps.get_model("licensing", "Strike").objects.values("key", "expires_at")
    strike.objects.bulk_create(strike(**each) for each in counted)


class Migration(migrations.Migration):
    dependencies = [("licensing", "0003_folded_name"), ("common", "0001_initial")]

    operations = [
        migrations.RunPython(hand_over, migrations.RunPython.noop),
        migrations.DeleteModel(name="Strike"),
    ]
