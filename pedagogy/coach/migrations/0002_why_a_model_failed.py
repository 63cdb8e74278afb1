from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="exchange",
            name="wording",
            field=models.CharField(
                choices=[
                    ("built_in", "Coach intégré"),
                    ("awaited", "Le modèle n’a pas répondu à temps"),
                    ("model", "Modèle de langage"),
                    ("failed", "Le modèle n’a pas répondu"),
                    ("refused", "Le service a refusé la demande\xa0: clé, nom du modèle ou quota"),
                    ("cut", "Le modèle a atteint sa limite de longueur avant de finir sa réponse"),
                    ("empty", "Le modèle a rendu une réponse vide"),
                    ("figure", "Réponse du modèle écartée\xa0: un chiffre absent des faits"),
                    ("advice", "Réponse du modèle écartée\xa0: un conseil ou une note"),
                    ("hint", "Réponse du modèle écartée\xa0: elle valait un indice"),
                    ("form", "Réponse du modèle écartée\xa0: pas une brève relance"),
                ],
                default="built_in",
                max_length=10,
            ),
        ),
    ]
