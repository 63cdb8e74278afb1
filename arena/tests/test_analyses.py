"""The pages of cost accounting, and the tableau de financement."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.economy.costing.catalogue import subjects_of
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    url,
)
from arena.web.visits import OBSERVED_TEAM

pytestmark = pytest.mark.django_db
KEYS = ["financement", "marges", "stocks", "couts", "ecarts"]


def group_game(level, rounds, teacher=None):
    design = {"scenario": "nova_group", "period": "year", "teams": 1, "seed": "2a"}
    game = new_game(teacher, level=level, teacher_options={}, **design)
    browser = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game, rounds)
    return game, browser


def offered(browser, game):
    return re.findall(r"/analyses/(\w+)\?", browser.get(url("play:books", game)).text)


def test_each_page_reconciles_and_each_link_opens_entries_that_add_up_to_it():
    game, browser = group_game(6, 2)
    assert offered(browser, game) == KEYS
    links = set()
    for key in KEYS:
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(url("play:analysis", game, key)).text
        assert len(queries) <= 8
        assert 'data-reconciles="true"' in page
        own = re.findall(r'/ecritures(\?[^"]*)">([^<]+)<', page)
        assert own
        links |= set(own)
    for query, shown in links:
        address = url("play:analysis_entries", game, "couts") + unescape(query)
        rows = browser.get(address).context["rows"]
        assert sum(row[-1] for row in rows) == int(re.sub(r"\D", "", shown)), query


def test_the_budget_is_the_teams_estimate_or_else_real_demand():
    game, browser = group_game(4, 1)
    turn = game.teams.get(number=1).turns.get(number=1)
    unestimated = {key: x for key, x in turn.played.items() if "expected_sales" not in key}

    def budgeted_and_sold(estimates):
        turn.played = unestimated | estimates
        turn.save()
        tables = browser.get(url("play:analysis", game, "ecarts")).context["analysis"].tables
        rows = next(table.rows for table in tables if table.key == "margin")
        return [row.cells[0].text for row in rows[:2]]

    assert budgeted_and_sold({"expected_sales.pop.france": 700})[0] == "700"
    budgeted, sold = budgeted_and_sold({})
    assert budgeted == sold != "0"


def test_a_page_says_when_the_ledger_disagrees():
    game, browser = group_game(4, 1)
    team = game.teams.get(number=1)
    posting = team.postings.get(round_number=1)
    posting.movements["701"] -= 1
    posting.balances["355"] = posting.balances.get("355", 0) + 1
    posting.save()
    for key in KEYS:
        assert 'data-reconciles="false"' in browser.get(url("play:analysis", game, key)).text


def test_a_level_opens_them_to_pupils_and_the_teacher_reads_them_all():
    teacher = new_teacher()
    game, browser = group_game(2, 0, teacher)
    assert offered(browser, game) == []
    close_rounds(game)
    assert offered(browser, game) == ["marges", "stocks"]
    for name in ("play:analysis", "play:analysis_entries"):
        assert browser.get(url(name, game, "ecarts")).status_code == 404
    game.is_sealed = True  # An exam's paper.
    assert subjects_of(game, is_teacher=False) == []
    watching = staff_browser(teacher)
    session = watching.session
    session[OBSERVED_TEAM] = (game.slug, 1)
    session.save()
    assert offered(watching, game) == KEYS
    assert 'data-reconciles="true"' in watching.get(url("play:analysis", game, "ecarts")).text


@pytest.mark.parametrize("scenario", ["nova", "shop", "hotel", "consultancy"])
def test_every_trade_has_the_tableau_de_financement(scenario):
    game = new_game(scenario=scenario, level=3, vat=True, teams=1, seed="2a", teacher_options={})
    browser = pupil_browser(new_seat(game, "Léa"))
    close_rounds(game)
    assert offered(browser, game) == ["financement"]
    address = url("play:analysis", game, "financement", tour=1)
    assert 'data-reconciles="true"' in browser.get(address).text
    assert address in browser.get(url("play:entries", game, "caf", etat="financement")).text
    assert browser.get(url("play:analysis", game, "couts")).status_code == 404
    odd = url("play:analysis_entries", game, "financement", poste="<b>", objet="?", tour="-1")
    assert browser.get(odd).context["rows"] == []
