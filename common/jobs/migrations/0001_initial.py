import uuid

from django.db import migrations, models
from django.db.migrations.state import StateApps

import common.db.fields


def drop_earlier_tasks(apps: StateApps, schema_editor: object) -> None:
    """They name functions that are now steps of jobs. What they were for is asked for again."""
    apps.get_model("django_tasks_database", "DBTaskResult").objects.all().delete()


class Migration(migrations.Migration):
    initial = True

    dependencies = [("django_tasks_database", "0021_conditional_partial_index_ordering")]

    operations = [
        migrations.RunPython(drop_earlier_tasks),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("owner", models.CharField(max_length=80)),
                ("work", models.CharField(max_length=100)),
                ("subject", models.CharField(blank=True, max_length=80)),
                ("version", models.CharField(blank=True, max_length=64)),
                ("arguments", common.db.fields.StoredJSON(null=True)),
                ("priority", models.SmallIntegerField()),
                ("steps", models.PositiveSmallIntegerField()),
                ("done", models.PositiveSmallIntegerField(default=0)),
                ("has_failed", models.BooleanField(default=False)),
                ("content", models.BinaryField(null=True)),
                ("asked_at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "work", "subject"), name="one_job_a_subject"
                    )
                ],
            },
        ),
    ]
