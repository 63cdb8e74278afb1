from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("championship", "0005_what_groups_show"),
    ]

    operations = [
        migrations.AddField(
            model_name="member",
            name="extra_time",
            field=models.PositiveSmallIntegerField(default=0),
        ),
    ]
