from django.db import migrations


class Migration(migrations.Migration):
    """Only an order: 0005 writes to a column of the games that `arena` then folds away."""

    dependencies = [("championship", "0006_accommodations")]
    run_before = [("arena", "0016_teacher_options")]
