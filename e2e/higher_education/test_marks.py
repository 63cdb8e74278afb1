"""An entry test, peer ratings, a published and corrected mark, and the attainment report."""

from playwright.sync_api import expect

from e2e.downloads import download, words

USUAL = """
from arena.games.teaching import store_teacher_options
from arena.models import Game
from arena.tests.classroom import USUAL_SCRIPTS
store_teacher_options(Game.objects.get(code="{}"), chosen_situations=USUAL_SCRIPTS)
"""
# Four teammates pass on the entry test, answer well, and agree that Léa did least.
OTHERS_PLAY = """
from arena.games.seats.seating import note_attendance
from arena.models import Game
from arena.tests.classroom import close_rounds, new_seat
from dashboard.attainment import entry_test
from dashboard.peers.surveys import give_ratings, open_ratings
from pedagogy.grades.scoring import Answer
from pedagogy.tests.pupils import answer_well
game = Game.objects.get(code="{}")
lea = game.seats.get()
others = [new_seat(game, name) for name in ("Sam Roy", "Inès Zola", "Noé Diallo", "Tom Petit")]
for seat in [lea, *others]:
    for question in entry_test.still_to_answer(game, seat):
        version = entry_test.version_for(game, seat, question)
        entry_test.record_answer(seat, question, version, Answer((), None, None))
while not game.is_finished:
    for seat in [lea, *others]:
        answer_well(seat)
        note_attendance(seat)
    close_rounds(game)
open_ratings(game.pk)
for seat in others:
    give_ratings(seat, dict.fromkeys([each.pk for each in others], 4) | {{lea.pk: 2}})
"""


def test_a_pupil_is_tested_rates_her_team_and_reads_how_her_mark_was_made(person, server):
    teacher, lea = person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("BUT GEA 2", teams=1, level=3)
    assert not server.command("shell", "-c", USUAL.format("".join(code.split()))).returncode
    teacher.tab("Activités")
    teacher.press("Activer Test d’entrée")
    teacher.press("Activer Évaluation par les pairs")
    lea.join(code, "Léa Martin")
    lea.tab("Activités")
    lea.follow("Test d’entrée")
    lea.check("entry-test")
    lea.press("Je ne sais pas")
    lea.page.wait_for_load_state()
    played = server.command("shell", "-c", OTHERS_PLAY.format("".join(code.split())))
    assert not played.returncode, played.stderr

    lea.page.reload()
    lea.tab("Activités")
    lea.follow("Évaluation par les pairs")
    for member in ("Léa Martin", "Sam Roy", "Inès Zola", "Noé Diallo", "Tom Petit"):
        points = "5" if member == "Léa Martin" else "3"
        lea.page.get_by_role("group", name=member).get_by_label(points).check()
    lea.check("peer-form")
    lea.press("Envoyer mes évaluations")
    lea.sees("Vos évaluations sont enregistrées")

    teacher.follow("Ouvrir Évaluation par les pairs")
    teacher.press("Clore les évaluations")
    expect(teacher.page.locator("[data-flag=self_high]")).to_contain_text("Léa Martin")
    teacher.check("peer-tables")
    teacher.tab("Notes et bilans")
    teacher.press("Publier les notes")
    teacher.follow("Léa Martin")
    teacher.fill("Note imposée", "12")
    teacher.press("Enregistrer")
    teacher.press("Publier les corrections")
    teacher.sees("Dernière publication")
    teacher.check("published-marks")

    lea.page.reload()
    lea.tab("Ma note")
    lea.sees("12,0 / 20")
    lea.sees("× 0,87")  # Her factor is 4 * 2/18 + 5/17, at a weight of one half.
    lea.check("own-mark")

    teacher.tab("Activités")
    teacher.follow("Voir le rapport")
    teacher.sees("0 % (0/5)")
    teacher.check("attainment")
    assert "(5/5)" in words(download(teacher, "Télécharger le rapport"))
