"""What a round is said to be about, and the bridge from its result to its cash."""

import re

import pytest

from arena.economy.results.cash_bridge import CashBridge
from arena.economy.results.highlight import highlight
from arena.economy.results.round_story import round_story, verdict
from arena.engine.accounting.statements import FIGURES
from arena.games.rounds.postings import accounts_by_round
from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import text_of
from arena.tests.test_results_page import Team

pytestmark = pytest.mark.django_db

BUSY = (
    {"borrowing": 40_000_00, "machines": 1, "dividend": 10_000_00, "discounting": 20_000_00},
    {"price": 90_00, "equity": 30_000_00, "placement": 10_000_00, "factoring": 15_000_00},
    {"marketing": 100_000_00, "price": 40_00},
    {},
    {},
)


def facts(result, **others):
    usual = {"fixed_costs": 90_000_00, "sold": 4000, "unmet": 0, "contribution": 100_000_00}
    return usual | {"net_income": result, "operating_result": result} | others


def bridge(result, opening=70_000_00, **steps):
    return CashBridge(result, steps, opening, opening + result + sum(steps.values()))


def story_of(team, number):
    team.seat.team.refresh_from_db()
    return round_story(team.game, team.seat.team, number)


@pytest.mark.parametrize(
    "design",
    [{"vat": True}, {"period": "year"}, {"scenario": "shop", "vat": True}, {"scenario": "hotel"}],
    ids=str,
)
def test_each_step_of_the_bridge_is_a_flow_of_the_ledger_to_the_cent(design):
    team, seen = Team(level=6, **design), set()
    levers = {control.name for control in team.game.rules.setup.open_controls}
    for plan in BUSY:
        team.play({name: value for name, value in plan.items() if name in levers})
    for number, accounts in list(accounts_by_round(team.seat.team).items())[1:]:
        story = story_of(team, number)
        flow = {key: figure.amount(accounts) for key, figure in FIGURES.items()}
        factored, lent = story.facts["forced_factoring"], story.facts["rescue_credit"]
        ledger = {
            "depreciation": flow["depreciation"],
            "customers": flow["receivables_flow"] - factored,
            "stock": flow["stock_flow"],
            "suppliers": flow["payables_flow"],
            "state": flow["tax_flow"],
            "investment": flow["investment_flow"],
            "loans": flow["debt_flow"] - lent,
            "owners": flow["capital_flow"] + flow["dividend_flow"],
            "rescue": factored + lent,
        }
        assert story.bridge.steps == {key: amount for key, amount in ledger.items() if amount}
        assert (story.bridge.result, story.bridge.change) == (
            flow["net_income"],
            flow["cash_change"],
        )
        *parts, end = (span.amount for span in story.bridge.chart().rounded)
        assert sum(parts) == end == story.figures[2].change
        seen |= story.bridge.steps.keys()
    assert {"depreciation", "loans"} <= seen
    if design == {"vat": True}:
        assert seen == ledger.keys()
    for link in re.findall(r'href="([^"]*/ecritures/[^"]*)"', team.opens("play:cash", tour=1).text):
        assert team.browser.get(link).status_code == 200


def test_a_fall_in_cash_comes_before_a_result_that_barely_moved():
    history = [facts(10_000_00), facts(10_117_00)]
    told = highlight(history, bridge(10_117_00, customers=-70_000_00, stock=-2_605_00))
    assert told.topic == "cash" and "70\u202f000\u00a0€" in told.headline
    assert highlight(history, bridge(10_117_00)).topic == "cash"


@pytest.mark.parametrize(
    ("before", "now", "topic", "amount"),
    [
        (10_000_00, facts(18_000_00), "result", "8 000 €"),
        (-20_000_00, facts(-21_000_00), "earnings", "21 000 €"),
        (20_000_00, facts(-21_000_00), "result", "41 000 €"),
        # 400 sales at a margin of 25 €.
        (10_000_00, facts(18_000_00, unmet=400), "missed", "10 000 €"),
    ],
)
def test_the_largest_stake_wins(before, now, topic, amount):
    told = highlight([facts(before), now], bridge(now["net_income"], customers=-5_000_00))
    assert told.topic == topic and amount in " ".join(told.headline.split())


def test_a_rescue_does_not_hide_the_shortfall():
    rescued = bridge(20_000_00, -30_000_00, customers=-150_000_00, rescue=130_000_00)
    history = [facts(0), facts(20_000_00)]
    assert "150\u202f000" in highlight(history, rescued).headline
    assert verdict(history, rescued).tone == "mixed"


def test_missed_sales_never_outrank_a_rescue():
    history = [facts(20_000_00, unmet=8000)]  # 200,000 € of margin.
    assert highlight(history, bridge(20_000_00, customers=-150_000_00)).topic == "missed"
    rescued = bridge(20_000_00, customers=-150_000_00, rescue=30_000_00)
    assert highlight(history, rescued).topic == "cash"


def test_a_reopened_round_is_told_afresh():
    team = Team()
    team.play({})
    team.opens("play:results")
    reopen_round(team.game.pk, 1)
    team.game.refresh_from_db()
    played = team.play({"production": 0})
    page = team.opens("play:results")
    assert page.context["facts"] == played and 'data-verdict="bad"' in page.text


def test_no_page_but_the_explorer_loads_plotly():
    team = Team(level=6)
    team.play({})
    for name in ("play:results", "play:figures", "play:cash", "play:market", "ranking", "debrief"):
        assert "plotly" not in team.opens(name).text
    assert "plotly" in team.opens("play:explorer").text


def test_the_explorer_shows_the_rounds_asked_for_and_only_rivals_public_figures():
    team = Team()
    played = [team.play({"price": price}) for price in (60_00, 62_00, 64_00)]
    rival = team.game.teams.last()
    asked = {
        "indicateur": ["net_cash", "price", "seed"],
        "rival": [rival.key, "x"],
        "de": 3,
        "a": 2,
    }
    page = team.opens("play:explorer", **asked)
    price, cash = page.context["charts"]
    theirs = [turn.facts["price"] for turn in rival.turns.filter(number__in=(2, 3))]
    assert [each.values for each in price.series] == [[62_00, 64_00], theirs]
    assert [each.values for each in cash.series] == [[each["net_cash"] for each in played[1:]]]
    assert "62,00 €" in text_of(page)
    assert team.opens("play:explorer", de="-1", a="1e9").context["rounds"] == range(1, 4)


def test_a_beginner_reads_the_gravest_remark_and_can_unfold_the_others():
    team = Team()
    team.play({})
    turn = team.seat.team.turns.get(number=1)
    turn.details["notices"] = [["rescue_credit", 500_00], ["capacity_reached", 7000]]
    turn.save()
    page = team.opens("play:results")
    assert [remark.tone for remark in page.context["remarks"]] == ["error"]
    [folded] = page.context["folded_remarks"]
    assert folded.text in page.text
