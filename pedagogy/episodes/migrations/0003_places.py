from typing import Any

from django.db import migrations, models


def count_enrolments(apps: Any, schema_editor: Any) -> None:
    for cohort in apps.get_model("episodes", "Cohort").objects.all():
        cohort.enrolments = cohort.managers.count()
        cohort.save(update_fields=["enrolments"])


class Migration(migrations.Migration):
    dependencies = [("episodes", "0002_folded_name")]

    operations = [
        migrations.AddField("cohort", "places", models.PositiveSmallIntegerField(default=5000)),
        migrations.AddField("cohort", "enrolments", models.PositiveIntegerField(default=0)),
        migrations.RunPython(count_enrolments, migrations.RunPython.noop),
    ]
