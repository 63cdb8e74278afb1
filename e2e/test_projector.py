"""A full class's round on an old classroom projector."""

from itertools import combinations

from playwright.sync_api import expect

from e2e.people import PHONE

OLD_PROJECTOR = {"width": 1024, "height": 768}
# Twelve teams whose prices are a few cents apart, four of them alike, and a class that answers.
PLAY_A_ROUND = """
from arena.models import Game, Turn
from arena.tests.classroom import close_rounds, new_seat
from dashboard.reports.tests.marked_class import answer_at_random

game = Game.objects.get(code="{}")
game.teams.filter(number=1).update(name="Les <b>Enceintes</b> du Grand Ouest")
answer_at_random([new_seat(game, f"Élève {{number}}") for number in range(12)], seed=1)
for turn in Turn.objects.filter(team__game=game, team__number__lte=8):
    turn.draft = {{"price": 5800 + 20 * turn.team.number, "production": 4000}}
    turn.save()
close_rounds(game)
"""
FITS_THE_SCREEN = """async () => {
    await document.fonts.ready;
    for (const motion of document.getAnimations()) motion.finish();
    return document.documentElement.scrollHeight <= innerHeight;
}"""
LABELS = """charts => charts.map(chart => [...chart.querySelectorAll(".annotation-text")].map(
    label => label.getBoundingClientRect().toJSON()))"""


def overlap(a, b):
    across = a["left"] < b["right"] and b["left"] < a["right"]
    return across and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_every_name_is_readable_and_a_reopened_round_leaves_the_screen(person, server):
    teacher = person()
    teacher.sign_up()
    code = teacher.create_game("Gestion", teams=12, bots=3).replace(" ", "")
    desk = teacher.page.url
    played = server.command("shell", "--no-imports", "--command", PLAY_A_ROUND.format(code))
    assert played.returncode == 0, played.stderr

    teacher.page.set_viewport_size(OLD_PROJECTOR)
    teacher.page.goto(f"{desk}/projecteur?tour=1")
    for slide in "clients", "classement", "classement?vus=15", "journal", "question":
        expect(teacher.page).to_have_url(f"{desk}/projecteur/1/{slide}")
        teacher.page.wait_for_load_state()
        assert teacher.page.evaluate(FITS_THE_SCREEN), slide
        if slide == "classement":
            teacher.press("Tout dévoiler")
        else:
            teacher.page.keyboard.press("PageDown")
    screen = teacher.context.new_page()
    screen.goto(f"{desk}/projecteur/1/classement?vus=15")
    expect(teacher.page.locator(".annotation-text")).to_have_count(2 * 15)
    for labels in teacher.page.locator(".chart").evaluate_all(LABELS):
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))
    teacher.sees("Les <b>Enceinte…")
    teacher.check("projector-debrief")

    teacher.page.goto(desk)
    teacher.follow("Terminer ou prolonger la partie")
    teacher.page.set_viewport_size(PHONE)
    teacher.check("teacher-length")
    teacher.press("Terminer la partie après le tour 1")
    expect(screen.get_by_role("heading", level=1)).to_have_text("Classement final")
    teacher.follow("Rouvrir le tour 1")
    teacher.press("Rouvrir le tour 1")
    expect(screen.get_by_role("heading", level=1)).to_have_text("Tour 1 sur 1")


def test_a_team_names_its_company_and_the_lobby_waits_for_the_teacher(person):
    teacher, pupil = person(), person(phone=True)
    teacher.sign_up()
    code = teacher.create_game("Gestion", teams=2)
    lobby = teacher.context.new_page()
    lobby.goto(f"{teacher.page.url}/projecteur")
    pupil.join(code, "Léa")
    pupil.tab("Entreprise")
    pupil.follow("Nom et emblème")
    pupil.fill("Son nom", "Boum Boum")
    pupil.page.get_by_label("Hibou").check()
    pupil.page.get_by_label("Rouge").check()
    expect(pupil.page.locator(".signboard")).to_have_text("Boum Boum")
    pupil.check("brand")
    pupil.press("Enregistrer")
    pupil.check("company")

    crest = lobby.locator("#crest-1.present")
    expect(crest).to_have_attribute("data-colour", "red")
    expect(crest).to_contain_text("Altaïr")
    teacher.press("Accepter ce nom")
    expect(crest).to_contain_text("Boum Boum")
