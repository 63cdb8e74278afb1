from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("pedagogy", "0004_spared_situations")]

    operations = [
        migrations.RemoveConstraint(model_name="briefing", name="one_briefing_a_round"),
        migrations.RenameModel(old_name="Briefing", new_name="SituationSet"),
        migrations.AlterField(
            model_name="situationset",
            name="team",
            field=models.ForeignKey(
                on_delete=models.CASCADE, related_name="situation_sets", to="arena.team"
            ),
        ),
        migrations.AddConstraint(
            model_name="situationset",
            constraint=models.UniqueConstraint(
                fields=("team", "round_number"), name="one_situation_set_a_round"
            ),
        ),
    ]
