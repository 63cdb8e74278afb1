"""Correcting the preview of a class list, with and without JavaScript."""

from playwright.sync_api import expect

from dashboard.teacher.tests.workbooks import ods

SEPTEMBER = [
    ["Lyon", "BENALI", "Inès"],
    ["Brest", "DUC", "Jean"],
    ["Nice", "ROY", "Camille"],
    ["Metz", "ROY", "Camille"],
    ["Caen", "Secrétariat", "Accueil"],
]
JANUARY = """Prénom,Nom de famille,Adresse de courriel
Lina,ABEL,lina.abel@lycee.example
Inès,BENALI,ines.benali@lycee.example
Camille,ROY,camille.roy2@lycee.example
Camille,ROY,camille.roy@lycee.example
Inès,BENALI,ines.benali@lycee.example
,Moyenne de la classe,"""


def import_september(teacher):
    teacher.sign_up()
    teacher.fill("Nom de la classe", "TSTMG1")
    teacher.press("Ajouter la classe")
    upload = {"name": "liste.ods", "mimeType": "application/zip", "buffer": ods(SEPTEMBER)}
    teacher.page.get_by_label("Fichier de la classe").set_input_files(upload)
    teacher.press("Voir l’aperçu")
    teacher.page.get_by_label("Caen Secrétariat").uncheck()


def column(teacher, label):
    return teacher.page.get_by_label(label, exact=True)


def test_the_preview_follows_each_correction(person):
    teacher = person(phone=True)
    import_september(teacher)
    teacher.sees("4 élèves, dont 4 à ajouter")
    column(teacher, "Prénom").select_option("2")
    teacher.sees("Lyon Inès")
    column(teacher, "Nom").select_option("1")
    expect(teacher.page.get_by_label("Secrétariat Accueil")).not_to_be_checked()
    teacher.check("class-preview-columns")
    teacher.press("Enregistrer la liste")
    teacher.sees("4 élèves ajoutés")

    teacher.fill("collez les noms", JANUARY)
    teacher.press("Voir l’aperçu")
    teacher.page.get_by_label("Ligne 4").select_option(label="ROY Camille (2)")
    teacher.page.get_by_label("Ligne 5").select_option(label="ROY Camille (1)")
    teacher.page.get_by_label("Toute la classe").check()
    teacher.sees("A quitté la classe : DUC Jean")
    teacher.check("class-preview-namesakes")
    teacher.press("Enregistrer la liste")
    expect(teacher.page.get_by_role("row", name="ROY Camille (2)")).to_contain_text("roy2@")
    teacher.check("class-with-a-leaver")


def test_the_preview_is_corrected_without_javascript(person):
    teacher = person(javascript=False)
    import_september(teacher)
    column(teacher, "Nom").select_option("1")
    column(teacher, "Prénom").select_option("2")
    teacher.press("Enregistrer la liste")
    teacher.sees("Voici les noms avec ces colonnes")
    teacher.press("Enregistrer la liste")
    teacher.sees("4 élèves ajoutés")
    teacher.sees("BENALI Inès")
