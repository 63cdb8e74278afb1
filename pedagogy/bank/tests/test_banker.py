"""On the paper economy: 110,000 € of equity, no debt, and a scenario's rate of 5 %."""

from dataclasses import replace

import pytest

from arena.engine.accounting import accounts
from arena.engine.accounting.opening import open_company
from arena.engine.planning.forecast import look_ahead
from arena.engine.state import World
from arena.engine.tests.paper_economy import PLAIN, paper
from common.languages import speaking
from pedagogy.bank.banker import answer
from pedagogy.bank.terms import Terms
from pedagogy.bank.words import reason_words

SOUND = PLAIN | {"expected_sales": 3000, "maintenance": 400_000, "pay": 100}


def answer_to(asked, decision=SOUND, balances=None):
    setup = paper(finance={"placement_rate": 0.03, "debt_ceiling": 1.5, "loan_months": 60})
    company = open_company(setup.economy)[0]
    company = replace(company, balances=company.balances | (balances or {}))
    outlook = look_ahead(setup, World(), company, 1)
    terms, reasons = answer(outlook, decision, asked, is_counter=bool(asked.rate))
    with speaking("fr"):
        assert all(each.text for each in reason_words(reasons, hides_forecast=False))
    return terms, {key: (value, grade) for key, value, grade in reasons}


def test_sound_ratios_get_the_best_rate_against_four_fifths_of_the_equity():
    terms, reasons = answer_to(Terms(5_500_000, 36))
    assert terms == Terms(5_500_000, 36, 0.045, "equity", 8_800_000)
    assert reasons["gearing"] == (0.5, "good")
    assert reasons["capacity"][1] == reasons["cash"][1] == "good"


def test_too_much_for_too_long_is_cut_and_costs_more():
    terms, reasons = answer_to(Terms(30_000_000, 120))
    assert terms == Terms(16_500_000, 60, 0.05, "gearing", 180)
    assert {"amount_cut", "term_cut"} <= reasons.keys()


def test_a_plan_that_sells_at_a_loss_is_refused():
    terms, reasons = answer_to(Terms(5_000_000, 36), SOUND | {"price": 2500})
    assert terms is None and reasons["capacity"] == (None, "poor")


def test_made_up_sales_buy_nothing():
    dream = SOUND | {"price": 19_000, "expected_sales": 5000}
    terms, reasons = answer_to(Terms(5_000_000, 36), dream)
    assert terms is None and "sales_doubted" in reasons


@pytest.mark.parametrize(
    ("debt", "reason"), [(accounts.RESCUE_CREDIT, "recovery"), (accounts.BANK_LOANS, "no_room")]
)
def test_a_company_with_too_much_debt_gets_no_more(debt, reason):
    terms, reasons = answer_to(Terms(5_000_000, 36), balances={debt: -16_500_000})
    assert terms is None and [*reasons] == [reason]


@pytest.mark.parametrize(
    ("counter", "granted"),
    [
        ((0.04, "equity", 10_450_000), (0.04, "equity", 10_450_000)),
        ((0.01, "equity", 10_450_000), (0.04, "equity", 10_450_000)),
        ((0.04, "equity", 9_000_000), (0.045, "equity", 9_000_000)),
        ((0.04, None, 0), (0.045, "equity", 8_800_000)),
    ],
)
def test_only_a_strict_covenant_wins_half_a_point(counter, granted):
    terms, reasons = answer_to(Terms(5_500_000, 36, *counter))
    assert terms == Terms(5_500_000, 36, *granted)
    assert ("counter_taken" in reasons) == (counter == granted)
