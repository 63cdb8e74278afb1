from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    dependencies = [
        ("arena", "0014_index_worlds"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="held_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="extra_time",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_free_hints",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_second_try",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="overtime",
            field=common.db.fields.StoredJSON(default=dict),
        ),
    ]
