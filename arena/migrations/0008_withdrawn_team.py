from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("arena", "0007_leavers")]

    operations = [
        migrations.AddField(
            model_name="team", name="is_withdrawn", field=models.BooleanField(default=False)
        ),
    ]
