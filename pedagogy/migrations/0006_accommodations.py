from django.db import migrations, models

import common.db.fields


class Migration(migrations.Migration):
    dependencies = [
        ("pedagogy", "0005_situation_sets"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="first_try",
            field=common.db.fields.StoredJSON(null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="free_hints",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="grade",
            name="in_overtime",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="hintopening",
            name="is_free",
            field=models.BooleanField(default=False),
        ),
    ]
