"""A lesson from the teacher's desk: the class list, the practice round, deadlines, reopening."""

from datetime import date, timedelta

from playwright.sync_api import expect

from e2e.downloads import download, words

PRONOTE = (
    "Élèves;Né(e) le;Sexe;Adresse E-mail;;Classe de rattachement\r\n"
    '"BENALI Inès";"04/05/2010";"F";"";"PAP";"TSTMG1"\r\n'
    '"D\'ARGENT Noé";"17/11/2010";"M";"";"";"TSTMG1"\r\n'
    '"ROY Camille";"02/02/2010";"F";"";"";"TSTMG1"\r\n'
    '"ROY Camille";"28/08/2010";"M";"";"";"TSTMG1"\r\n'
).encode("cp1252")
# Nobody waits minutes for a deadline: this brings it forward for the server's ticker.
TIME_PASSES = (
    "from django.utils import timezone; from arena.models import Game;"
    "Game.objects.filter(code='{}').exclude(deadline=None).update(deadline=timezone.now())"
)


def claim(pupil, code, name):
    pupil.enter_code(code)
    pupil.page.get_by_label("Votre nom dans la liste").select_option(label=name)
    pupil.press("Entrer dans la partie")
    pupil.sees(f"Bienvenue, {name}")
    pupil.follow("C’est noté")
    pupil.tab("Décider")


def test_a_teacher_imports_a_class_and_runs_its_lesson(person, server):
    teacher, ines, camille = person(), person(), person(phone=True)
    teacher.sign_up()
    teacher.fill("Nom de la classe", "TSTMG1")
    teacher.press("Ajouter la classe")
    upload = {"name": "export.csv", "mimeType": "text/csv", "buffer": PRONOTE}
    teacher.page.get_by_label("Fichier de la classe").set_input_files(upload)
    teacher.press("Voir l’aperçu")
    teacher.sees("4 élèves, dont 4 à ajouter")
    teacher.check("teacher-class-preview")
    teacher.press("Enregistrer la liste")
    teacher.sees("4 élèves ajoutés")
    code = teacher.create_game("Gestion, janvier", teams=2, practice=True)
    desk = teacher.page.url

    claim(ines, code, "BENALI Inès")
    claim(camille, code, "ROY Camille (2)")
    teacher.sees("2 noms à confirmer")
    teacher.sees("Pas encore là (2)")
    teacher.check("teacher-claims")
    teacher.press("Tout confirmer")
    expect(teacher.page.locator("#confirm-all")).to_have_count(0)

    teacher.press("Clore le tour d’essai")
    teacher.press("Effacer l’essai et lancer la partie")
    teacher.sees("Tour 1 : 0 équipe sur 2")
    ines.page.goto(desk.replace("/teacher/parties/", "/partie/"))
    ines.tab("Décider")
    ines.fill("Prix de vente", "64")
    ines.submit_decision()
    teacher.sees("1 équipe sur 2 a validé")
    teacher.press("Clore le tour 1")
    teacher.follow("Piloter le tour 2")

    teacher.follow("Planifier les échéances")
    teacher.fill("Tour 2", f"{date.today() + timedelta(days=2)}T18:00")
    teacher.choose("Pour les tours laissés vides", "7")
    teacher.press("Enregistrer les échéances")
    expect(teacher.page.get_by_label("Tour 3")).to_have_value(
        f"{date.today() + timedelta(9)}T18:00"
    )
    teacher.check("teacher-schedule")
    teacher.page.goto(f"{desk}/projecteur")
    teacher.press("5 min")
    teacher.sees("dans 4 min")
    teacher.check("projector")
    assert server.command("shell", "-c", TIME_PASSES.format(code.replace(" ", ""))).returncode == 0
    teacher.sees("Les clients choisissent")  # By itself.
    teacher.page.keyboard.press("Space")
    for place in ("4ᵉ", "3ᵉ", "2ᵉ", "1ʳᵉ"):
        expect(teacher.page.get_by_role("button", name=f"Dévoiler la {place}")).to_be_focused()
        teacher.page.keyboard.press("Space")
    expect(teacher.page.locator(".podium > [data-team]")).to_have_count(4)
    teacher.check("podium")
    teacher.menu("Débriefing")
    teacher.check("class-debrief")

    teacher.page.goto(desk)
    teacher.follow("Rouvrir le tour 2")
    teacher.page.get_by_label("Bételgeuse").uncheck()
    teacher.press("Rouvrir le tour 2")
    teacher.sees("Les échéances prévues sont suspendues")
    ines.page.goto(desk.replace("/teacher/parties/", "/partie/"))
    expect(ines.page.get_by_role("banner")).to_contain_text("a rouvert le tour 2")
    ines.tab("Décider")
    expect(ines.page.get_by_label("Prix de vente")).to_have_value("64")
    ines.fill("Prix de vente", "71,50")
    ines.submit_decision()
    teacher.sees("2 équipes sur 2 ont validé")
    teacher.press("Clore le tour 2")
    ines.sees("Résultats du tour 2")
    ines.follow("Tous les chiffres")
    ines.sees("71,50")
    teacher.tab("Réglages")
    teacher.sees("Tour 2 clos à son échéance")
    teacher.sees("Tour 2 rouvert pour Altaïr.")
    teacher.check("teacher-settings")

    teacher.tab("Notes et bilans")
    rows = [row.split(";") for row in download(teacher, "CSV pour Excel").decode().splitlines()]
    names = ["BENALI Inès", "D'ARGENT Noé", "ROY Camille (1)", "ROY Camille (2)"]
    assert [row[0].replace("’", "'") for row in rows[1:]] == names
    mark, situations, ipg = (float(cell.replace(",", ".")) for cell in rows[1][2:5])
    assert situations == 0 < ipg and abs(mark - 0.3 * ipg) < 0.1  # Inès answered nothing.
    assert rows[2][2] == "Abs"
    teacher.follow("Documents PDF")
    report = words(download(teacher, "Altaïr"))
    assert "BENALI Inès" in report and "Prix de vente 64 € HT 71,50 € HT" in report
