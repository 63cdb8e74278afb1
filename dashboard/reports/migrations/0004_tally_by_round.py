import django.db.models.deletion
from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    dependencies = [("reports", "0003_participations")]

    operations = [
        migrations.DeleteModel(name="Membership"),
        # Tallies are counted again from the answers, when a teacher next reads them.
        migrations.DeleteModel(name="Tally"),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round_number", models.PositiveSmallIntegerField()),
                ("mistakes", common.db.fields.StoredJSON()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="arena.game",
                    ),
                ),
            ],
            options={
                "ordering": ["round_number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("game", "round_number"), name="one_tally_a_round"
                    )
                ],
            },
        ),
    ]
