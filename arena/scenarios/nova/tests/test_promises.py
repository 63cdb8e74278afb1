"""Each promise holds on a few games, and fails once the economy is broken against it."""

import re
from copy import deepcopy

import pytest

from arena.engine.market import allocation
from arena.scenarios.calibration import (
    answers,
    dilemmas,
    levers,
    recipes,
    search,
    story,
    tricks,
    vandals,
)
from arena.scenarios.calibration.games import AutomatedGame
from arena.scenarios.calibration.players import balanced, bot, suggested, varied
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.nova import machine
from arena.scenarios.nova.manifest import parameters
from competition.ipg import final_scores


def trial_of(change=lambda data: None, level=3):
    data = deepcopy(parameters()) | {"situations": {}}
    change(data)
    return CalibrationTrial(data, final_scores, levels=(level,), first_seed=5000)


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for module, sizes in {
        story: {"SEEDS": 4, "COMPARED_SEEDS": 4, "FIRST_YEARS": 4},
        levers: {"MOST_SITUATIONS": 4},
        machine: {"SEEDS": 1},
        tricks: {"SEEDS": 2},
        answers: {"WORLDS": 1, "RESPONSE_WORLDS": 1},
        recipes: {"FITTED_ON": 1, "PRACTICE": 1, "TESTED_ON": 5, "LEVELS": (1,)},
        vandals: {"FITTED_ON": 1, "WORLDS": 2},
    }.items():
        for name, size in sizes.items():
            monkeypatch.setattr(module, name, size)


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


def one_world(data):
    del data["worlds"]


@pytest.mark.parametrize(
    ("check", "damage", "level"),
    [
        (story.suggested_plan_is_safe, ruinous_rent, 1),
        (story.cash_crisis, cash_customers, 3),
        (story.no_early_recovery, ruinous_rent, 1),
        (levers.every_lever_matters, deaf_customers, 1),
        (machine.machine_pays_when_capacity_binds, cheap_machine, 4),
        (tricks.no_trick_wins, no_ceiling, 2),
    ],
)
def test_a_promise_holds_until_the_economy_is_broken(check, damage, level):
    assert check(trial_of(level=level)).holds
    assert not check(trial_of(damage, level)).holds


def test_an_offer_that_anybody_should_take_breaks_the_promise(monkeypatch):
    def a_gift(data):
        data["dilemmas"] = {"gift": data["dilemmas"]["liquidator"] | {"rate": 4, "limit": 4.1}}

    monkeypatch.setattr(dilemmas, "SAMPLED_GAMES", 2)
    promise = dilemmas.no_answer_always_wins(trial_of(a_gift, 2))
    assert not promise.holds and "accept 100%" in promise[1]


def test_a_vandal_does_harm_where_customers_who_are_turned_away_go_nowhere(monkeypatch):
    assert vandals.no_vandal(trial_of()).holds
    monkeypatch.setattr(allocation._Shelves, "stocked", lambda shelves: set())
    assert not vandals.no_vandal(trial_of()).holds


def test_a_game_with_one_world_has_one_right_answer(monkeypatch):
    monkeypatch.setattr(answers, "LEVEL", 1)
    monkeypatch.setattr(answers, "COMPANIES", 2)
    promise = answers.several_right_answers(trial_of(one_world))
    assert not promise.holds
    assert "of 1 worlds: low 0" in promise.figure


def test_the_search_finds_the_recipe_of_a_game_with_one_world():
    promise = recipes.no_recipe_wins(trial_of(one_world))
    assert not promise.holds
    assert re.search("the fixed plan is first in [45] worlds of 5", promise.figure)


def test_the_search_finds_the_absurd_price_of_a_market_with_no_ceiling():
    trial = trial_of(no_ceiling)
    game, _ = search.best_plan(trial, GameKind(1), trial.seeds(1)[0])
    assert "a price far from the market's" in search.objections(game.rules.setup, game)


def test_a_teacher_has_no_objection_to_balanced_play():
    game = trial_of(one_world).play(GameKind(4), [balanced] * 3, 0)
    assert list(search.objections(game.rules.setup, game)) == []


def test_a_teacher_objects_to_a_flood_of_new_capital():
    def flush(view):
        return varied(view, {"equity": view.setup.economy.opening.capital // 2})

    game = trial_of().play(GameKind(5), [flush, balanced], 0)
    assert "a capital more than doubled" in search.objections(game.rules.setup, game)


def test_sharing_rounds_with_another_game_changes_no_score():
    def dear_from_round_4(view):
        return suggested(view) | ({"price": 8000} if view.round_number >= 4 else {})

    rules, rivals = trial_of().rules(GameKind(6), 3), [bot("premium"), bot("growth")]
    twin = AutomatedGame(rules, [suggested, *rivals], 3, final_scores)
    shared = AutomatedGame(rules, [dear_from_round_4, *rivals], 3, final_scores, twin=twin)
    apart = AutomatedGame(rules, [dear_from_round_4, *rivals], 3, final_scores)
    assert shared.positions[3] is twin.positions[3]
    assert shared.ipg == apart.ipg != twin.ipg


def test_seeds_give_each_family_of_worlds_its_share():
    def one_family_in_four(data):
        data["worlds"] = {"volume": {"weight": 1}, "premium": {"weight": 3}}

    trial = trial_of(one_family_in_four)
    seeds = trial.seeds(12)
    assert len(set(seeds)) == 12
    assert min(seeds) >= 5000
    assert [trial.family(seed) for seed in seeds].count("volume") == 3
