"""Each promise holds on a few games, and fails once the economy is broken against it."""

import pytest

from arena.engine.inputs.setup import Setup
from arena.engine.tests.random_games import ECONOMY, economy_with
from arena.scenarios.calibration import levers, search, story, strategies, tricks
from arena.scenarios.calibration.games import Game
from arena.scenarios.calibration.players import balanced, bot, suggested, varied
from arena.scenarios.calibration.trial import Trial
from arena.scenarios.nova import machine
from competition.ipg import final_scores


def crisis(trial):
    return story.cash_crisis(trial)[0]


def no_early_recovery(trial):
    return story.cash_crisis(trial)[1]


def ruinous_rent(data):
    data["workshop"]["overheads"] *= 4


def no_ceiling(data):
    for segment in data["segments"].values():
        segment |= {"fade_from": 900, "ceiling": 1000, "elasticity": -0.2}


def cash_customers(data):
    data["segments"]["key_account"]["payment_days"] = 0


def deaf_customers(data):
    for segment in data["segments"].values():
        segment["marketing"] = 0


def cheap_machine(data):
    data["workshop"]["machine"]["cost"] = 5000


@pytest.mark.parametrize(
    ("check", "damage", "level", "seeds"),
    [
        (story.suggested_plan_is_safe, ruinous_rent, 1, 5),
        (crisis, cash_customers, 3, 30),
        (no_early_recovery, ruinous_rent, 1, 5),
        (strategies.no_strategy_dominates, no_ceiling, 5, 30),
        (levers.every_lever_matters, deaf_customers, 1, 1),
        (machine.machine_pays_when_capacity_binds, cheap_machine, 4, 1),
        (tricks.no_trick_wins, no_ceiling, 2, 1),
    ],
)
def test_a_promise_holds_until_the_economy_is_broken(check, damage, level, seeds, monkeypatch):
    monkeypatch.setattr(levers, "MOST_SITUATIONS", 8)

    def holds(economy):
        return check(Trial(economy, final_scores, seeds, (2, 4), (level,), ("quarter",))).holds

    assert holds(ECONOMY)
    assert not holds(economy_with(damage))


def test_the_search_finds_the_absurd_price_of_a_market_with_no_ceiling(monkeypatch):
    monkeypatch.setattr(search, "SWEEPS", 1)
    monkeypatch.setattr(search, "SEEDS", 1)
    promise = search.best_plan_is_sensible(
        Trial(economy_with(no_ceiling), final_scores, levels=(1,))
    )
    assert not promise.holds
    assert "a price far from the market's" in promise.figure


def test_a_teacher_has_no_objection_to_balanced_play():
    setup = Setup(ECONOMY, 4)
    game = Trial(ECONOMY, final_scores).play(setup, [balanced] * 3, 0)
    assert list(search.objections(setup, game)) == []


def test_a_teacher_objects_to_a_flood_of_new_capital():
    def flush(view):
        return varied(view, {"equity": ECONOMY.opening.capital // 2})

    setup = Setup(ECONOMY, 5)
    game = Trial(ECONOMY, final_scores).play(setup, [flush, balanced], 0)
    assert "a capital more than doubled" in search.objections(setup, game)


def test_sharing_a_player_or_resuming_a_game_changes_no_score():
    setup = Setup(ECONOMY, 6)
    apart = Game(setup, [suggested, bot("premium"), bot("premium")], 3, final_scores)
    players = [suggested, *[bot("premium")] * 2]
    assert Game(setup, players, 3, final_scores).ipg == apart.ipg
    assert Game(setup, players, 3, final_scores, played=apart.rounds[:4]).ipg == apart.ipg
