"""Events, and the draws behind them."""

import os
import subprocess
import sys

import pytest

from arena.engine.accounting import accounts
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import EventCard
from arena.engine.resolve import resolve
from arena.engine.tests.paper_economy import PLAIN, opening_state, paper, play
from arena.engine.tests.random_games import ECONOMY

BREAKDOWN = {"scope": "company", "probability": 0.2, "risk": "wear", "loss": 1000}
FLOOD = {"scope": "company", "probability": 0.5, "loss": 2000}
WHOLE_GAME = """
from arena.scenarios.contract import Options, Position
from arena.scenarios.nova.manifest import MANIFEST

rules = MANIFEST.rules(MANIFEST.parameters(), Options(6, "month", True))
opening, bots = rules.opening(), {bot.name: bot.temperament for bot in rules.bots(5)}
position = Position(1, opening.world, dict.fromkeys(bots, opening.company))
for _ in range(8):
    position, reports = rules.resolve(position, rules.bot_decisions(position, bots), 2**100)
    print(position, reports)
"""


def struck(setup, key, *rounds):
    """The seeds on which an event strikes the team in its last round."""
    return {
        seed
        for seed in range(100)
        if any(each.event == key for each in play(setup, *rounds, seed=seed)[-1].trace.events)
    }


def test_a_game_is_the_same_in_any_process():
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", WHOLE_GAME], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("1", "2")
    )
    assert first.count(b"Position(") == 8
    assert first == second


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_companies_changes_nothing(seed):
    setup = Setup(ECONOMY, 6)
    decisions = {
        str(n): PLAIN | {"price": 5000 + 317 * n, "marketing": 99_991 * n} for n in range(7)
    }
    forward, backward = (
        resolve(setup, opening_state(setup, names), decisions, seed, 5)
        for names in (list(decisions), list(reversed(decisions)))
    )
    assert forward == backward


def test_adding_an_event_or_changing_a_decision_moves_no_other_draw():
    alone = struck(paper(events={"flood": FLOOD}), "flood", {})
    crowded = paper(events={"breakdown": BREAKDOWN, "flood": FLOOD})
    assert 35 < len(alone) < 65
    assert struck(crowded, "flood", {"price": 7000, "maintenance": 0}) == alone


def test_all_face_one_draw_each_against_its_own_risk():
    setup = paper(events={"breakdown": BREAKDOWN})
    assert struck(setup, "breakdown", {}, {}) < struck(setup, "breakdown", {"maintenance": 0}, {})


def test_an_event_is_announced_then_lasts_its_duration():
    rise = {"scope": "market", "round": 1, "delay": 1, "duration": 2}
    setup = paper(events={"rise": rise | {"modifiers": {"materials_cost": 1.5}}})
    bought = [each.movements[accounts.MATERIALS] // 100 for each in play(setup, {}, {}, {}, {})]
    assert bought == [36_000, 54_000, 54_000, 36_000]


@pytest.mark.parametrize(
    ("event", "loss", "payout"), [("breakdown", 1000, 900), ("flood", 2000, 0)]
)
def test_insurance_covers_only_the_events_that_it_names(event, loss, payout):
    never = {"probability": 0}
    setup = paper(events={"breakdown": BREAKDOWN | never, "flood": FLOOD | never})
    (result,) = play(setup, {"insurance": "machines"}, cards=[EventCard(event, "team")])
    assert result.movements[accounts.OTHER_CHARGES] == loss * 100
    assert result.movements.get(accounts.INSURANCE_PAYOUTS, 0) == -payout * 100
