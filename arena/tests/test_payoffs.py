"""What a lasting expense earned, on the economy that can be worked out on paper."""

import pytest

from arena.engine.resolve import resolve
from arena.engine.tests.paper_economy import PLAIN, opening_state, paper, play
from arena.scenarios.economy_payoffs import payoffs
from arena.scenarios.economy_replay import RoundInputs


def payoff(lever, setup, *rounds):
    state, history = opening_state(setup, ["team", "a", "b"]), []
    for number, changes in enumerate(rounds, 1):
        decisions = dict.fromkeys(state.companies, PLAIN) | {"team": PLAIN | changes}
        closing, results, potential = resolve(setup, state, decisions, 1, number)
        plans = {key: each.plan for key, each in results.items()}
        events = dict.fromkeys(plans, ())
        history.append(RoundInputs(setup, number, state, plans, events, potential))
        state = closing
    return {each.lever: each for each in payoffs(history, "team")}.get(lever)


def test_quality_that_nobody_cares_about_earns_nothing():
    found = payoff("quality", paper(2), {"quality": 500_000}, {"quality": 300_000})
    assert (found.spent, found.earned, found.gain) == (800_000, 0, -800_000)
    assert payoff("quality", paper(2), {}) is None


def test_quality_goes_on_earning_after_the_round_that_paid_for_it():
    setup = paper(2, shops={"quality": 1})
    rounds = [{"quality": 500_000, "production": 4000}, {"production": 3000}]
    sold = [sum(each.trace.sales.sold.values()) for each in play(setup, *rounds)]
    assert min(sold) > 3000
    # Without it, 3,000 a round. Each further sale leaves 50 € less 20 €.
    extra = sum(sold) - 2 * 3000
    assert payoff("quality", setup, *rounds).earned == pytest.approx(extra * 3000, rel=0.01)


def test_a_machine_costs_its_depreciation():
    # 20,000 € over 60 months, for the one quarter in which it stands idle.
    found = payoff("machines", paper(4), {"machines": 1}, {})
    assert found.spent == 100_000 and found.gain <= -100_000
