"""The clues that the shipped scenarios give."""

from typing import get_args

import pytest

from arena.economy.world import TRAIT_NAMES
from arena.engine.inputs.families import Clue, DrawnWorld, Trait
from arena.engine.market.clues import clue_of
from arena.engine.worlds import draw_world, in_world
from arena.scenarios.contract import Options
from arena.scenarios.registry import enabled_scenarios


@pytest.mark.parametrize(
    ("threshold", "figure", "is_true"),
    [(1.2, 1.2, True), (1.2, 1.19, False), (0.9, 0.9, True), (0.9, 1.5, False)],
)
def test_a_clue_is_true_only_past_its_threshold(threshold, figure, is_true):
    clue = Clue(name="Inès", words="…", round=1, trait="loyalty", threshold=threshold)
    world = DrawnWorld(family="loyalty", figures={"loyalty": figure}, segments={}, looming=())
    assert clue.is_true_of(world) == is_true


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("key", ["nova", "shop", "hotel", "consultancy", "nova_group"])
def test_every_world_has_a_short_clue_in_each_of_its_first_three_rounds(key, level):
    manifest = enabled_scenarios()[key]
    reference = manifest.rules(manifest.parameters(), Options(level)).setup
    assert all(len(clue.words.split()) <= 16 for clue in reference.economy.clues.values())
    for seed in range(60):
        setup = in_world(reference, draw_world(reference.economy, seed))
        assert all(clue_of(setup, number) for number in (1, 2, 3)), setup.world


def test_every_trait_has_a_name():
    assert set(TRAIT_NAMES) == set(get_args(Trait))
