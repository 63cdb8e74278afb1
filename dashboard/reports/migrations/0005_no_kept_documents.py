from django.db import migrations


class Migration(migrations.Migration):
    """Both tables held copies kept for an hour, which jobs now make again."""

    dependencies = [("reports", "0004_tally_by_round")]

    operations = [migrations.DeleteModel("Printing"), migrations.DeleteModel("KeptReport")]
