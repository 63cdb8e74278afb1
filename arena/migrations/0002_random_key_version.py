from django.db import migrations, models

import arena.models.people


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="key_version",
            field=models.PositiveIntegerField(default=arena.models.people.first_key_version),
        ),
    ]
