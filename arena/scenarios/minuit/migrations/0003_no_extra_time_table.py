from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("minuit", "0002_extra_time_to_seats")]

    operations = [migrations.DeleteModel(name="ExtraTime")]
