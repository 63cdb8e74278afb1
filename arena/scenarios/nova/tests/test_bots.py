import pytest

from arena.engine.inputs.plan import admitted
from arena.engine.inputs.setup import Setup
from arena.engine.tests.random_games import ECONOMY
from arena.scenarios.calibration.players import varied
from arena.scenarios.calibration.trial import Table, Trial
from competition.ipg import final_scores

TRIAL = Trial(ECONOMY, final_scores)


def bot_game(level, period="quarter", seed=0):
    setup = Setup(ECONOMY, level, period)
    return setup, TRIAL.play(setup, Table(setup, 11).bots(11), seed, rounds=12)


@pytest.mark.parametrize("period", ["month", "quarter", "year"])
@pytest.mark.parametrize("level", [1, 3, 6])
def test_bots_last_twelve_rounds_in_profit_within_their_limits(level, period):
    setup, game = bot_game(level, period)
    for seat in game.seats:
        assert all(decision == admitted(setup, decision) for decision in seat.decisions)
        assert seat.total("net_income") > 0
    assert len(set(game.ipg)) == 11


def test_bots_use_every_lever_that_a_sound_company_needs():
    used = set()
    for seed in range(3):
        setup, game = bot_game(6, seed=seed)
        decisions = [decision for seat in game.seats for decision in seat.decisions]
        used |= {c.key for c in setup.controls if any(d[c.name] != c.neutral for d in decisions)}
    assert ECONOMY.levers.keys() - used <= {*ECONOMY.studies, "dismissals", "equity"}


@pytest.mark.parametrize("price", [100, 50_000])
def test_a_class_cannot_drag_a_bot_to_an_absurd_price(price):
    setup = Setup(ECONOMY, 1)
    pupils = [lambda view: varied(view, {"price": price})] * 3
    for bot in Table(setup, 4).bots(4):
        prices = [facts["price"] for facts in TRIAL.play(setup, [bot, *pupils], 0).own.facts]
        assert 4500 < min(prices) <= max(prices) < 9000
