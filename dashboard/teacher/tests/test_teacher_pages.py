"""Every page of the teacher's, for every scenario and at every size."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from arena.games.rounds.closing import close_round
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.scenarios.contract import Capability
from arena.scenarios.registry import enabled_scenarios
from arena.tests.classroom import close_rounds, new_game, new_seat, staff_browser, url
from common.charts.interactive import figure
from common.emblems import EMBLEMS
from dashboard.teacher.class_debrief import class_debrief

pytestmark = pytest.mark.django_db


def addresses(game):
    plain = (
        "game",
        "pupils",
        "cards",
        "situations",
        "schedule",
        "settings",
        "projector",
        "results",
    )
    of_last_round = ("podium", "class_debrief", "reopen")
    return [
        reverse("teacher:games"),
        reverse("teacher:class", args=[game.school_class_id]),
        url("teacher:events", game, game.open_round),
        *(url(f"teacher:{name}", game) for name in plain),
        *(url(f"teacher:{name}", game, game.closed_rounds) for name in of_last_round),
    ]


def class_game(pupils, **design):
    game = new_game(class_name="TSTMG1", **design)
    names = [f"ROY Camille {number}" for number in range(pupils)]
    import_pupils(game.school_class_id, [Pupil(name) for name in names])
    for name in names[1:]:
        new_seat(game, name)
    return game


@pytest.mark.parametrize("scenario", enabled_scenarios())
def test_pages_open_from_start_to_finish_and_offer_only_what_the_scenario_can_do(scenario):
    game = class_game(2, scenario=scenario, rounds=4)
    desk, can_reopen = staff_browser(game.teacher), Capability.REOPEN in game.manifest.capabilities
    form = desk.get(reverse("teacher:new_game"), {"scenario": scenario})
    assert ("tour d’essai" in form.text) == can_reopen
    for key in list(game.rules.situations)[:2]:
        assert desk.get(url("teacher:situation", game, key)).status_code == 200
    for closes in (0, 4):
        close_rounds(game, closes)
        for address in addresses(game):
            assert desk.get(address, follow=True).status_code == 200, address
    assert ("Rouvrir le tour 4" in desk.get(url("teacher:game", game)).text) == can_reopen
    assert desk.post(url("teacher:duplicate", game))["Location"] != url("teacher:settings", game)


def test_query_counts_do_not_grow_with_the_class():
    def count(desk, address):
        desk.get(address, follow=True)
        with CaptureQueriesContext(connection) as captured:
            desk.get(address, follow=True)
        return len(captured)

    counts = []
    for teams, pupils, closes in ((2, 3, 2), (8, 20, 4)):
        close_rounds(game := class_game(pupils, teams=teams), closes)
        desk = staff_browser(game.teacher)
        counts.append([count(desk, address) for address in addresses(game)])
    assert counts[0] == counts[1]


def test_the_debrief_plots_each_team_in_its_colour_and_with_its_emblem():
    game = new_game(teams=2, bots=0)
    game.teams.filter(number=2).update(chosen_emblem="owl", chosen_colour="green")
    close_round(game.pk, 1)
    game.refresh_from_db()
    traces = [figure(chart)["data"][0] for chart in class_debrief(game, 1).charts]
    assert [(each["meta"][1], each["customdata"][1][1]) for each in traces] == [
        ("green", EMBLEMS["owl"].path)
    ] * 2


@pytest.mark.parametrize(("level", "is_offered"), [(1, False), (2, True)])
def test_a_rounds_offer_is_read_beforehand_with_its_situation(level, is_offered):
    game = new_game(level=level)
    desk, offer = staff_browser(game.teacher), game.rules.economy.dilemmas["liquidator"]
    assert (offer.title in desk.get(url("teacher:situations", game)).text) == is_offered
    page = desk.get(url("teacher:situation", game, "price_war"))
    assert (offer.sequel.news in page.text) == is_offered
