"""The shop, the hotel and the consultancy: their situations, their pages and their words."""

import re
from functools import cache

import pytest

from arena.engine.statements import STATEMENTS
from arena.models import Game
from arena.scenarios.contract import Options, PastRound, Position
from arena.scenarios.registry import installed_scenarios
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    text_of,
    url,
)
from pedagogy.cards import concepts
from pedagogy.posing import choose, pose
from pedagogy.tests.pupils import answer_well, finish_debriefs
from pedagogy.tests.simulated_games import OTHER_TRADES, assert_well_set
from pedagogy.tests.test_situations import texts

FACTORY = (
    r"\bNOVA\b|atelier|enceinte|machine|fabri[cq]|rebut|matières|produits finis|producti(on|ons)\b"
)
FOREIGN = {"shop": FACTORY, "hotel": f"{FACTORY}|stock", "consultancy": f"{FACTORY}|stock"}
# What each team does to the suggested plan.
HABITS = {
    "steady": {},
    "dumper": {"price": 0.5},
    "greedy": {"price": 8},
    "hoarder": {"price": 1.25, "production": 3},
    "timid": {"production": 0.4, "marketing": 0},
    "quitter": {"production": 0},
}

pytestmark = pytest.mark.parametrize("trade", FOREIGN)


def foreign_words(trade, text):
    return re.findall(rf".{{0,30}}(?:{FOREIGN[trade]}).{{0,30}}", text, re.IGNORECASE)


@cache
def play(trade, level):
    """The rules, and what each team knew as each round opened."""
    manifest = installed_scenarios()[trade]
    rules = manifest.rules(manifest.parameters(), Options(level, vat=level > 1))
    opening, known = rules.opening(), []
    bots = {key: key for key in ("balanced", "premium")}
    position = Position(1, opening.world, dict.fromkeys([*bots, *HABITS], opening.company))
    histories = {key: [] for key in position.companies}
    for number in range(1, 7):
        for key, company in position.companies.items():
            known.append(
                (number, rules.known_facts(position.world, company, number, histories[key]))
            )
        decisions = dict(rules.bot_decisions(position, bots))
        for key, habit in HABITS.items():
            decisions[key] = {
                name: int(value * habit[lever]) if (lever := name.split(".")[0]) in habit else value
                for name, value in rules.standing_decision(position, key, None).items()
            }
        decisions["quitter"]["dismissals"] = 20
        position, reports = rules.resolve(position, decisions, 1)
        for key, report in reports.items():
            rivals = [other.public for name, other in reports.items() if name != key]
            histories[key].append(PastRound(report.facts, report.details, decisions[key], rivals))
    return rules, known


@pytest.mark.parametrize("level", [1, 6])
def test_every_team_meets_each_rounds_situation_in_its_own_words(trade, level):
    rules, known = play(trade, level)
    for seed, (number, facts) in enumerate(known):
        [key] = [key for key, each in rules.situations.items() if each.round == number]
        posed = pose(key, rules.situations[key], facts, seed)
        assert choose(rules.situations, facts, number) == [key]
        assert len(set(posed.hints)) == len(set(posed.question.causes)) == 5
        shown = texts([posed.question.model_dump(), posed.hints, posed.solution.model_dump()])
        assert_well_set(*shown)
        assert foreign_words(trade, " ".join(shown)) == []


def test_its_own_cards_are_reached_and_have_an_example_on_the_company(trade):
    rules, known = play(trade, 1)
    reached = {key for each in rules.situations.values() for key in each.concepts}
    assert reached <= set(concepts())
    assert len(reached & OTHER_TRADES) == 2
    for key in reached & OTHER_TRADES:
        assert_well_set(concepts()[key].example_for(known[16][1]))


@pytest.mark.django_db
def test_a_class_plays_it_through_the_pages(trade):
    game = new_game(scenario=trade, teams=1, level=6)
    seat = new_seat(game, "Léa")
    browser, seen = pupil_browser(seat), []

    def read(response):
        assert response.status_code == 200
        seen.append(text_of(response))
        return response

    read(browser.get(url("situation", game), follow=True))
    assert answer_well(seat)
    address = url("play:decide", game)
    form = inputs_of(read(browser.get(address))) | {"supplier": "usual", "insurance": "none"}
    assert "forecast-result" in read(browser.post(address, form, headers={"HX-Request": "1"})).text
    form = inputs_of(browser.get(address)) | {"supplier": "usual", "insurance": "none"}
    read(browser.post(address, form | {"action": "submit"}, follow=True))
    close_rounds(game, 6)
    finish_debriefs(game)
    assert seat.team.turns.get(number=1).source == "submitted"
    for page in ("play:results", "play:market", "ranking", "debrief", "sandbox"):
        for number in (1, 3, 4):
            read(browser.get(url(page, game, tour=number), follow=True))
    read(browser.get(url("final_debrief", game)))
    for statement in STATEMENTS:
        if statement.key != "sig":  # The PCG calls services rendered « production vendue ».
            read(browser.get(url("play:statement", game, statement.key)))
    assert foreign_words(trade, " ".join(seen)) == []


@pytest.mark.django_db
def test_a_pupil_plays_it_alone_by_quarters(trade, client):
    options = {"scenario": trade, "level": 1, "period": "month", "rounds": 4, "name": "Inès"}
    client.post("/solo", inputs_of(client.get("/solo", {"scenario": trade})) | options)
    game = Game.objects.get()
    address = url("play:decide", game)
    results = client.post(
        address, inputs_of(client.get(address)) | {"action": "submit"}, follow=True
    )
    assert game.period == "quarter"
    assert "Résultats du tour 1" in text_of(results)
    assert foreign_words(trade, text_of(results)) == []
