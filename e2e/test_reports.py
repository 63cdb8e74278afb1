"""After the lesson: a Pronote list, four rounds, then the marks and the PDFs, read back."""

import csv
import re
from io import BytesIO, StringIO
from zipfile import ZipFile

import openpyxl
from playwright.sync_api import expect

from e2e.downloads import download, words
from e2e.test_teacher_lesson import claim

PRONOTE = (
    "Élèves;Né(e) le;Sexe\r\n"
    '"BENALI Inès";"04/05/2010";"F"\r\n'
    '"D\'ARGENT Noé";"17/11/2010";"M"\r\n'
    '"ROY Camille";"02/02/2010";"F"\r\n'
).encode("cp1252")
MOODLE = (
    "Prénom,Nom de famille,Adresse de courriel\n"
    "Inès,BENALI,ines@lycee.example\nNoé,D'ARGENT,noe@lycee.example\n"
).encode()
# Inès is right every time. Camille answers in round 1, and does not come back.
PUPILS_PLAY = """
from arena.games.seats.seating import note_attendance
from arena.models import Game
from arena.tests.classroom import close_rounds, new_seat
from pedagogy.tests.pupils import answer_well
game = Game.objects.get(code="{}")
game.teams.filter(number=1).update(name="=1+1")
ines = game.seats.get()
answer_well(new_seat(game, "ROY Camille"))
for number in range(1, 5):
    answer_well(ines, "La marge doit couvrir le loyer.")
    note_attendance(ines)
    if number < 4:
        close_rounds(game)
"""


def test_a_teacher_sees_who_understood_and_hands_in_marks_and_reports(person, server):
    teacher, ines = person(), person(phone=True)
    teacher.sign_up()
    teacher.follow("Guide")
    teacher.sees("Six séances de 55 minutes")
    teacher.check("reports-guide")
    teacher.follow("Mes parties")
    teacher.fill("Nom de la classe", "TSTMG2")
    teacher.press("Ajouter la classe")
    for content in (PRONOTE, MOODLE):
        upload = {"name": "export.csv", "mimeType": "text/csv", "buffer": content}
        teacher.page.get_by_label("Fichier de la classe").set_input_files(upload)
        teacher.press("Voir l’aperçu")
        teacher.press("Enregistrer la liste")
    teacher.follow("Créer une partie")
    teacher.fill("Nom de la partie", "Gestion, mars")
    teacher.choose("Équipes d’élèves", "2")
    teacher.page.get_by_label("tour d’essai").uncheck()
    teacher.page.locator("details:has([name=rounds]) > summary").click()
    teacher.page.locator("[name=rounds]").select_option("4")
    teacher.press("Créer la partie")
    code = teacher.page.locator("#game-code").inner_text()
    claim(ines, code, "BENALI Inès")
    played = server.command("shell", "-c", PUPILS_PLAY.format("".join(code.split())))
    assert not played.returncode, played.stderr
    teacher.page.reload()
    teacher.press("Clore le tour 4")

    teacher.tab("Acquis")
    teacher.check("reports-understanding")
    teacher.follow("Trésorerie nette")
    teacher.sees("1 élève sur 1 ayant répondu atteint 60")
    teacher.check("reports-notion")
    teacher.follow("BENALI Inès")
    teacher.sees("La marge doit couvrir le loyer.")
    teacher.fill("Points en plus", "-1,5")
    teacher.fill("Commentaire", "Bien vu")
    teacher.press("Enregistrer")
    teacher.check("reports-pupil")

    teacher.tab("Notes et bilans")
    teacher.fill("Part des situations", "100")
    teacher.press("Voir l’effet")
    teacher.sees("pas encore enregistré")
    teacher.press("L’enregistrer")
    column = teacher.page.get_by_label("Colonne à coller")
    expect(column).to_have_value("18,5\nAbs\n5,0")
    teacher.press("Excuser ces absences")
    expect(column).to_have_value("18,5\nAbs\n20,0")
    teacher.press("Copier la colonne")
    teacher.sees("Colonne copiée")
    teacher.check("reports-marks")
    sheet = openpyxl.load_workbook(BytesIO(download(teacher, "Classeur Excel"))).active
    assert [cell.value for cell in sheet[4][:3]] == ["BENALI Inès", "=1+1", 18.5]
    assert sheet["B4"].data_type == "s"
    french = StringIO(download(teacher, "CSV pour Excel").decode("utf-8-sig"))
    assert [row[2] for row in csv.reader(french, delimiter=";")][1:] == ["18,50", "Abs", "20,00"]
    moodle = download(teacher, "CSV pour Moodle").decode().splitlines()
    assert moodle[1:] == ["ines@lycee.example,18.50,Bien vu", "noe@lycee.example,-,"]

    teacher.follow("Documents PDF")
    documents = ("Bilan de la classe", "Rapports de toutes les équipes", "Attestations")
    report, archive, certificates = (download(teacher, f"Télécharger : {n}") for n in documents)
    assert "18,5" in words(report) and "Bien vu" in words(report)
    assert len(ZipFile(BytesIO(archive)).namelist()) == 2
    assert "ROY Camille" in words(certificates) and "Noé" not in words(certificates)

    ines.page.reload()
    ines.tab("Résultats")
    ines.follow("Tous les chiffres")
    own = words(download(ines, "Télécharger le rapport"))
    for part in ("=1+1", "Prix de vente", "Compte de résultat", "avec un IPG de", "Tour 4"):
        assert part in own
    assert "Bien vu" not in own
    expect(ines.page).to_have_url(re.compile("/resultats/chiffres"))
    ines.page.go_back()  # It fails if that is the file's address again.
