"""A general meeting: the slides, then a juror whose phone loses the network."""

from io import BytesIO

from playwright.sync_api import expect
from pptx import Presentation

from e2e.downloads import download
from e2e.people import PHONE

PUPILS_PLAY = """
from arena.games.seats.seating import change_team
from arena.models import Game
from arena.tests.classroom import close_rounds, new_seat
from dashboard.meeting.tests.boardroom import decide
game = Game.objects.get(code="{}")
lea, noe = game.seats.get(), new_seat(game, "Noé Roy")
change_team(game.pk, noe.pk, lea.team.number)
for price in (6400, 5200):
    decide(lea, price=price)
    close_rounds(game)
"""


def mark(juror, criterion, level):
    juror.page.get_by_role("group", name=criterion).first.locator(f"[value='{level}']").check()


def test_a_juror_marks_on_a_phone_and_loses_nothing(person, server):
    teacher, lea, juror = person(), person(phone=True), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("BUT GEA 2", teams=2, level=3)
    lea.join(code, "Léa Martin")
    played = server.command("shell", "-c", PUPILS_PLAY.format("".join(code.split())))
    assert played.returncode == 0, played.stderr
    teacher.tab("Activités")
    teacher.press("Activer Assemblée générale")
    teacher.check("activities")
    teacher.follow("Ouvrir Assemblée générale")
    teacher.fill("Nom du juré", "M. Petit")
    teacher.press("Ajouter un juré")

    lea.page.reload()
    lea.tab("Activités")
    lea.follow("Assemblée générale")
    lea.check("meeting-pupil")
    slides = Presentation(BytesIO(download(lea, "Diaporama"))).slides
    assert "Léa Martin, Noé Roy" in slides[0].placeholders[1].text

    juror.page.goto(teacher.page.get_by_label("M. Petit").input_value())
    juror.follow("À noter")
    juror.sees("de 64 € HT à 52 € HT")
    mark(juror, "Lecture des comptes", 4)
    juror.sees("Tout est enregistré")
    juror.check("meeting-sheet")

    juror.page.route("**/*", lambda r: r.abort() if r.request.method == "POST" else r.continue_())
    mark(juror, "Stratégie et décisions", 2)
    juror.sees("Non enregistré")
    juror.press("Terminer")
    # A page that closes makes one last try, which no route sees.
    juror.page.evaluate("window.fetch = () => Promise.reject(); null")
    juror.page.close()
    juror.page = juror.context.new_page()
    juror.page.goto(teacher.page.get_by_label("M. Petit").input_value())
    juror.follow("À rouvrir")
    juror.sees("Tout est enregistré")
    juror.errors[:] = [
        each for each in juror.errors if "ERR_FAILED" not in each and "htmx" not in each
    ]
    mark(juror, "Réponses aux questions", 5)
    juror.press("Terminer")
    expect(juror.page.locator("[data-given]")).to_have_attribute("data-given", "3")
    expect(juror.page.locator("[data-if-kept]")).to_be_hidden()

    teacher.page.set_viewport_size(PHONE)
    teacher.page.reload()
    teacher.check("meeting-teacher")
    teacher.page.locator("#teams a").first.click()
    teacher.sees("15,4 / 20")  # (2 × 16 + 2 × 8 + 3 × 20) / 7.
    teacher.check("meeting-team")
