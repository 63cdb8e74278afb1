"""The company's page: its scene, its goal and its rivals."""

import re
from collections import Counter
from html import unescape
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from fontTools.ttLib import TTFont

from arena.economy.company.goal import GoalProgress
from arena.games.goals import goal_of
from arena.games.length import set_length
from arena.scenarios.contract import VARIANT_TITLE
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)

pytestmark = pytest.mark.django_db

SPRITE = set(re.findall(r' id="([^"]+)"', Path(finders.find("scenes.svg")).read_text()))
A_BAD_ROUND = {
    "headcount": 5,
    "availability": 0.9,
    "morale": 0.8,
    "demand": 4000,
    "unmet": 1000,
    "stock_units": 1750,
    "receivables": 1_234_500,
    "net_cash": -1_500_000,
    "overdraft_limit": 3_000_000,
    "rescue_credit": 0,
}


def scene_of(page):
    """How often each drawing is used, numbered variants together, and what each part says."""
    svg = re.search(r'<svg\s+class="scene".*?</svg>', page.text, re.DOTALL)[0]
    drawings = re.findall(r'\.svg#([\w-]+)"', svg)
    assert set(drawings) <= SPRITE
    parts = re.findall(r'voir=(\w+)"\s*>\s*<title>(.*?)</title>', svg)
    texts = {key: " ".join(unescape(text).split()) for key, text in parts}
    return Counter(name.rstrip("0123456789") for name in drawings), texts


def after_a_round(game, **facts):
    seat = new_seat(game, "Léa")
    close_rounds(game)
    turn = seat.team.turns.get(number=1)
    turn.facts |= facts
    turn.save()
    return pupil_browser(seat)


def test_a_new_workshop_has_its_machines_and_people_and_nothing_else():
    game = new_game()
    drawn, texts = scene_of(
        pupil_browser(new_seat(game, "Léa")).get(url("play:home", game), follow=True)
    )
    # 7,000 units at 1,800 a machine, 8 people and 25,000 €, in the scenario's data.
    assert (drawn["machine"], drawn["p"], texts["bank"]) == (4, 8, "Trésorerie : 25 000 €")
    assert not {"worn", "box", "bill", "c", "van", "gloom"} & drawn.keys()


@pytest.mark.parametrize("name", ["W" * 24, "m" * 12, "O" * 23 + "h", "Œ" * 24, "Altaïr"])
def test_a_name_fits_on_its_sign(name):
    seat = new_seat(game := new_game(), "Léa")
    game.teams.filter(pk=seat.team_id).update(name=name)
    page = pupil_browser(seat).get(url("play:company", game)).text
    sign = re.search(r'class="board"[^>]* width="(\d+)".*?font-size="(\d+)"', page, re.DOTALL)
    font = TTFont(finders.find("fonts/inter.woff2"))
    glyphs, names = font.getGlyphSet(location={"wght": 800}), font.getBestCmap()
    drawn = [glyphs[names[ord(letter)]] for letter in name]
    ems = sum(glyph.width for glyph in drawn) / font["head"].unitsPerEm
    assert ems * int(sign[2]) + 40 <= int(sign[1]) <= 270  # The emblem takes 40.


def test_the_scene_and_its_text_give_the_same_facts():
    game = new_game()
    page = after_a_round(game, **A_BAD_ROUND).get(url("play:company", game))
    drawn, texts = scene_of(page)
    # Twenty boxes are half of the capacity, and eight customers half of the demand.
    assert (drawn["p"], drawn["box"], drawn["c"], drawn["bill"]) == (5, 10, 4, 1)
    assert drawn["worn"] and drawn["worn"] + drawn["machine"] == 4 and drawn["gloom"]
    assert "rotate:-45deg" in page.text  # Half way through the overdraft.
    said = {"machines": "10 %", "people": "5 ", "stock": "1 750", "turned_away": "1 000"}
    said |= {"bills": "12 345 €", "bank": "15 000 €"}
    assert all(figure in texts[part] for part, figure in said.items())


@pytest.mark.parametrize(
    ("scenario", "counts"),
    [
        ("shop", {"store": 1, "ware": 18, "decay": 1}),
        ("hotel", {"lodging": 1, "room": 7, "vacant": 13}),
        ("consultancy", {"office": 1, "busy": 3, "idle": 2}),
    ],
)
def test_each_trade_has_its_own_place(scenario, counts):
    game = new_game(scenario=scenario)
    rates = {} if scenario == "shop" else {"occupancy": 0.35, "billable_rate": 0.6}
    pupil = after_a_round(game, **A_BAD_ROUND, **rates)
    drawn, _ = scene_of(pupil.get(url("play:company", game)))
    assert {name: drawn[name] for name in counts} == counts and drawn["p"] == 5


def test_a_part_leads_to_its_lever_if_it_is_open_and_else_to_its_figure():
    game = new_game()
    pupil = after_a_round(game)

    def target(**query):
        return pupil.get(url("play:scene_part", game, **query))["Location"]

    page, field = target(voir="stock").split("#")
    assert f'id="{field}"' in pupil.get(page).text
    assert target(voir="bank") == url("play:statement", game, "bilan")
    assert target(voir="turned_away", tour=1) == url("play:results", game, tour=1)
    assert target(voir="moon") == url("play:company", game)


@pytest.mark.parametrize(
    ("earned", "filled", "verdict"),
    [
        (-1, 0, "loss"),
        (500, 50, "missed"),
        (999, 99, "near"),
        (1000, 100, "met"),
        (3000, 100, "met"),
    ],
)
def test_the_gauge_is_full_only_when_the_goal_is_met(earned, filled, verdict):
    assert (GoalProgress(1000, earned, 0).filled, GoalProgress(1000, earned, 0).verdict) == (
        filled,
        verdict,
    )
    assert not GoalProgress(1000, earned, 1).verdict


def test_the_goal_is_set_once_follows_the_games_length_and_ends_in_a_verdict():
    game = new_game(rounds=6)
    pupil = after_a_round(game)
    pupil.get(url("play:company", game))
    game.refresh_from_db()
    assert goal_of(game) > 0
    game.goals = {"6": 12_345_600}  # As if an older engine had set it.
    game.save()
    assert "123 456 €" in text_of(pupil.get(url("play:company", game)))
    set_length(game.pk, 1)
    for name in "play:results", "play:company":
        page = pupil.get(url(name, game))
        assert re.search(r'goal" data-verdict="\w', page.text) and "123 456" not in text_of(page)


def test_a_game_that_ended_without_a_goal_gets_no_verdict():
    game = new_game(rounds=4)
    pupil = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game, 4)
    page = pupil.get(url("play:company", game))
    assert scene_of(page) and "data-verdict" not in page.text


def test_each_bot_has_a_face_and_a_motive_of_its_own():
    game = new_game(teams=1, bots=4)
    page = pupil_browser(new_seat(game, "Léa")).get(url("play:rivals", game)).text
    assert len(set(re.findall(r'<p class="motive">(.*?)</p>', page))) == 4
    assert len(set(re.findall(r'<svg\s+viewBox="0 0 64 64".*?</svg>', page))) == 4


@pytest.mark.parametrize("scenario", ["nova", "shop", "hotel", "consultancy"])
def test_a_team_that_never_decides_misses_the_goal(scenario):
    game = new_game(scenario=scenario, teams=1, bots=3, world="new", seed="2a")
    pupil = pupil_browser(new_seat(game, "Léa"))
    pupil.get(url("play:company", game))
    close_rounds(game, 6)
    results = pupil.get(url("play:results", game))
    verdict = re.search(r'goal" data-verdict="(\w+)"', results.text)[1]
    game.refresh_from_db()
    assert goal_of(game) > 0 and verdict != "met"


def test_a_teachers_copy_has_its_originals_place_but_not_its_product():
    original = new_game()
    copy = new_game(parameters=original.snapshot.parameters | {VARIANT_TITLE: "Brioches"})
    pages = [
        pupil_browser(new_seat(game, "Léa")).get(url("play:company", game))
        for game in (original, copy)
    ]
    assert [scene_of(page)[0]["workshop"] for page in pages] == [1, 1]
    assert ['id="ware"' in page.text for page in pages] == [True, False]


def test_a_scenario_with_no_market_keeps_its_own_screens():
    game = new_game(scenario="minuit")
    pupil, desk = pupil_browser(new_seat(game, "Léa")), staff_browser(game.teacher)
    assert pupil.get(url("play:company", game)).status_code == 404
    close_rounds(game)
    first = desk.get(url("teacher:projector", game, tour=1))["Location"]
    last_place = desk.get(first, {"vus": 3})
    assert first == url("teacher:podium", game, 1)
    assert last_place.context["next_slide"] == url("teacher:class_debrief", game, 1)
