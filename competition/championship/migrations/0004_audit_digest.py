from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("championship", "0003_gates")]

    operations = [
        migrations.AddField(
            model_name="auditfile",
            name="digest",
            field=models.CharField(default="", max_length=64),
            preserve_default=False,
        ),
    ]
