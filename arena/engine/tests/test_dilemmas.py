"""Offers, on figures that can be checked on paper."""

from dataclasses import replace

import pytest

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.dilemmas import ASKED
from arena.engine.planning.forecast import forecast, look_ahead
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.engine.tests.paper_economy import PLAIN, paper

WORDS = {"title": "Offre", "speaker": "Quelqu’un", "speech": "Bonjour.", "round": 2}
FEE = {"kind": "fee", "rate": 0.04, "limit": 0.02}
LOT = {"kind": "lot", "rate": 1.2, "limit": 1.6}
PROMPT = {"kind": "prompt_payment", "share": 0.5, "rate": 0.02, "limit": 0}


def setup_with(offer, sequel=None, *, vat=False, trade="making", **figures):
    dilemma = WORDS | offer | {"sequel": {"title": "Suite", "news": "…"} | (sequel or {})}
    setup = paper(dilemmas={"it": dilemma}, **figures)
    return replace(setup, vat=vat, economy=setup.economy.model_copy(update={"trade": trade}))


def play(setup, answer, rounds=2, seed=1, **levers):
    """Each round's result. Round 1 sells 3,000 at 50 €, and round 2 has the offer."""
    state = State(World(), dict.fromkeys("abc", open_company(setup.economy)[0]))
    results = []
    for number in range(1, rounds + 1):
        plain = PLAIN | {"maintenance": 400_000}
        own = plain | {"offer": answer} | (levers if number == 2 else {})
        state, outcome, _ = resolve(setup, state, {"a": own, "b": plain, "c": plain}, seed, number)
        results.append(outcome["a"])
    return results


def lines(result, label="offer.it"):
    return [
        {account: cents / 100 for account, cents in entry.lines}
        for entry in result.entries
        if entry.label == label
    ]


@pytest.mark.parametrize(
    ("offer", "entry"),
    [
        # 4 % of 150,000 € of revenue.
        (FEE, {"623": 6000, "44566": 1200, "512": -7200}),
        (FEE | {"charge": "bonus"}, {"6413": 6000, "645": 1500, "512": -7500}),
        (
            {"kind": "royalty", "rate": 0.04, "limit": 0.06},
            {"512": 7200, "751": -6000, "44571": -1200},
        ),
    ],
)
def test_a_fee_and_a_royalty_are_a_part_of_the_last_revenue(offer, entry):
    assert lines(play(setup_with(offer, vat=True), "accept")[1]) == [entry]


def test_a_lot_is_invoiced_and_leaves_the_stock_before_customers_come():
    result = play(setup_with(LOT, vat=True), "accept", production=3100)[1]
    # A tenth of last round's demand, at 1.2 × 20 €.
    assert lines(result, ("sales", "offer.it")) == [{"512": 8640, "701": -7200, "44571": -1440}]
    assert result.trace.sales.sold == {"shops": 2800}


def test_only_what_is_there_is_sold_to_the_liquidator():
    result = play(setup_with(LOT), "accept", production=100)[1]
    assert lines(result, ("sales", "offer.it")) == [{"512": 2400, "701": -2400}]
    assert ("lot_short", 200) in result.notices


@pytest.mark.parametrize("trade", ["making", "services"])
def test_a_prompt_payment_is_collected_less_a_credit_note(trade):
    setup = setup_with(PROMPT, vat=True, trade=trade, shops={"payment_days": 30})
    agreed, refused = (play(setup, answer)[1] for answer in ("accept", "refuse"))
    # A third of 180,000 € would be owed. Half of that is paid, less 2 %.
    assert lines(agreed) == [{"665": 500, "44571": 100, "411": -600}]
    assert [each.closing.balances["411"] for each in (agreed, refused)] == [3_000_000, 6_000_000]
    waiting = -500_000 if trade == "services" else 0  # A service's VAT falls due as it is paid.
    assert agreed.closing.balances.get("44574", 0) == waiting


def test_a_stake_is_issued_with_a_premium_and_paid_a_dividend_later():
    stake = {"kind": "stake", "share": 0.2, "rate": 2, "limit": 3}
    first, second, third = play(setup_with(stake, {"dividend": 0.1}), "accept", rounds=3)
    equity = -sum(cents for key, cents in first.closing.balances.items() if key[0] in "167") / 100
    [entry] = lines(second)
    # A fifth of the company afterwards is a quarter of it before.
    assert entry["512"] == pytest.approx(2 * equity / 4, abs=50)
    assert entry["101"] == -25_000 and entry["1041"] == 25_000 - entry["512"]
    assert lines(third, "sequel.it") == [{"110": 1000, "457": -1000}, {"457": 1000, "512": -1000}]


@pytest.mark.parametrize("answer", ["refuse", "", "yes", 1, None])
def test_anything_but_an_answer_is_a_refusal(answer):
    assert not lines(play(setup_with(FEE), answer)[1])


def test_a_level_below_the_offer_never_meets_it():
    assert play(setup_with(FEE, level=1), "accept")[1].closing.deals == ()


def test_counters_meet_one_hidden_reservation_at_the_odds_that_teams_are_told():
    setup, prices = setup_with(FEE), {}
    struck = {answer: set() for answer in ASKED}
    for seed in range(60):
        for answer in ASKED:
            if entries := lines(play(setup, answer, seed=seed)[1]):
                struck[answer].add(seed)
                prices[answer] = entries[0]["623"]
    assert list(prices.values()) == [6000, 5250, 4500, 3750]
    assert struck["accept"] > struck["counter_1"] > struck["counter_2"] > struck["counter_3"]
    assert [len(seeds) for seeds in struck.values()] == pytest.approx([60, 45, 30, 15], abs=9)


@pytest.mark.parametrize(
    ("after", "answer", "rents"),
    [
        ("deal", "accept", [10_000, 10_000, 10_000, 15_000, 10_000]),
        ("deal", "refuse", [10_000] * 5),
        ("no_deal", "", [10_000, 10_000, 10_000, 15_000, 10_000]),
        ("no_deal", "accept", [10_000] * 5),
    ],
)
def test_the_sequel_comes_in_its_round_on_its_road(after, answer, rents):
    setup = setup_with(FEE, {"after": after, "delay": 2, "modifiers": {"overheads": 1.5}})
    assert [each.movements["613"] / 100 for each in play(setup, answer, rounds=5)] == rents


def test_the_forecast_counts_a_counter_and_the_bank_counts_a_fee():
    setup = setup_with(FEE)
    outlook = look_ahead(setup, World(), play(setup, "")[0].closing, 2)
    countered = PLAIN | {"offer": "counter_2"}
    assert lines(forecast(outlook, countered)) == [{"623": 4500, "512": -4500}]
    assert outlook.funding(PLAIN).available - outlook.funding(countered).available == 450_000
