"""Choosing a game's world, reading it, and keeping it from pupils."""

import re

import pytest
from django.urls import reverse

from arena.engine.inputs.families import DrawnWorld
from arena.games.teaching import duplicate_game
from arena.models import Game
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)

pytestmark = pytest.mark.django_db

CHOICES = {"title": "STMG", "teams": 2, "bots": 1, "level": 1, "period": "month", "rounds": 4}


def world(family="loyalty", looming=(), **figures):
    return DrawnWorld(family=family, figures=figures, segments={}, looming=looming)


def create(teacher, **choices):
    desk, address = staff_browser(teacher), reverse("teacher:new_game")
    form = desk.get(address)
    return desk.post(address, inputs_of(form) | CHOICES | choices)


def test_a_teacher_chooses_a_new_world_the_reference_or_that_of_another_game():
    teacher = new_teacher()
    create(teacher)
    first = Game.objects.get()
    for choice in ("new", "reference", first.slug):
        create(teacher, world=choice)
    _, new, reference, same = Game.objects.order_by("pk")
    assert first.world and new.world and new.world != first.world
    assert reference.world is None
    assert same.rules.economy == first.rules.economy and same.secret_seed != first.secret_seed
    assert duplicate_game(first, teacher).world not in (None, first.world)
    assert duplicate_game(reference, teacher).world is None


@pytest.mark.parametrize(
    ("chosen", "said"), [("new", "un nouveau monde"), ("reference", "y gagnera encore")]
)
def test_a_copy_says_whether_last_year_s_plan_will_still_win(chosen, said):
    game = new_game(world=chosen)
    copied = staff_browser(game.teacher).post(url("teacher:duplicate", game), follow=True)
    assert said in text_of(copied)


def test_the_strength_of_the_bots_is_chosen_for_each_game_even_in_the_same_world():
    teacher = new_teacher()
    create(teacher, own_rivals="strong")
    strong = Game.objects.get()
    create(teacher, world=strong.slug)
    create(teacher, level=3)
    create(teacher, level=3, own_rivals="gentle")
    games = [*Game.objects.order_by("pk"), duplicate_game(strong, teacher)]
    assert [game.rules.has_strong_bots for game in games] == [True, False, True, False, True]


def test_the_world_of_another_teacher_or_scenario_cannot_be_borrowed():
    teacher = new_teacher()
    for other in new_game(world="new"), new_game(teacher, scenario="shop", world="new"):
        assert create(teacher, world=other.slug).context["form"].has_error("world")


def test_the_teacher_reads_the_world_from_the_start_and_the_projector_never():
    game = new_game(world=world("volume", price_sensitivity=1.4, willingness=0.85))
    desk = staff_browser(game.teacher)
    assert url("teacher:world", game) in desk.get(url("teacher:game", game)).text
    told = text_of(desk.get(url("teacher:world", game)))
    assert "monde de volume" in told and "sensibilité au prix +40 %" in told
    close_rounds(game, 6)
    for name, *number in ("game",), ("projector",), ("podium", 6), ("class_debrief", 6):
        shown = desk.get(url(f"teacher:{name}", game, *number), follow=True)
        assert shown.status_code == 200 and "monde de volume" not in text_of(shown)


def test_clues_come_a_round_at_a_time_and_level_one_is_given_its_study():
    game = new_game(world=world(willingness=0.8, loyalty=3))
    pupil = pupil_browser(new_seat(game, "Léa"))

    def heard(name):
        return re.findall(r'data-clue="(\w+)"', pupil.get(url(name, game), follow=True).text)

    assert heard("play:home") == heard("play:customers") == ["willingness"]
    assert "data-finding" not in pupil.get(url("play:customers", game)).text
    close_rounds(game)
    assert heard("play:customers") == ["willingness", "loyalty"]
    page = text_of(pupil.get(url("play:customers", game)))
    assert "Prix accepté −20 %" in page and "Fidélité × 3,0" in page


@pytest.mark.parametrize(("level", "heard"), [(1, "price_sensitivity"), (2, "quality")])
def test_no_clue_asks_for_a_lever_that_the_level_has_closed(level, heard):
    game = new_game(level=level, world=world("quality", quality=2, price_sensitivity=0.8))
    pupil = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game)
    page = pupil.get(url("play:customers", game)).text
    assert re.findall(r'data-clue="(\w+)"', page) == [heard, heard]
    assert ("no-quality-lever" in page) == (level == 1)


@pytest.mark.parametrize("chosen", ["new", "reference"])
def test_a_teacher_who_ends_extends_or_reopens_a_game_is_told_of_the_reveal(chosen):
    game = new_game(rounds=4, world=chosen)
    desk, length = staff_browser(game.teacher), url("teacher:length", game)
    close_rounds(game, 3)
    pages = [desk.get(length)]
    assert "data-reveal" not in desk.get(url("teacher:reopen", game, 3)).text
    close_rounds(game)
    pages += [desk.get(length), desk.get(url("teacher:reopen", game, 4))]
    assert {"data-reveal" in page.text for page in pages} == {chosen == "new"}


def test_above_level_one_no_study_is_given():
    game = new_game(level=2, world=world(loyalty=3))
    pupil = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game)
    page = pupil.get(url("play:customers", game)).text
    assert "Commandez une étude" in page
    assert "data-finding" not in page and 'id="profile"' not in page


def test_a_study_stored_in_words_is_still_shown():
    game = new_game(level=2)
    seat = new_seat(game, "Léa")
    close_rounds(game)
    turn = seat.team.turns.get(number=1)
    turn.details["studies"] = {"study_prices": [["Étudiants", "Prix jugé normal", 5900, "price"]]}
    turn.save()
    page = text_of(pupil_browser(seat).get(url("play:customers", game)))
    assert "Prix jugé normal 59,00 €" in page
