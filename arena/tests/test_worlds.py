from collections import Counter

import pytest

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.families import DrawnWorld
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.planning.forecast import look_ahead
from arena.engine.state import World
from arena.engine.worlds import draw_world, in_world
from arena.scenarios.economy import economy_of
from arena.scenarios.nova.manifest import parameters

NOVA = Economy.model_validate(economy_of(parameters()))


def world(segments=None, looming=(), **figures):
    drawn = DrawnWorld(family="volume", figures=figures, segments=segments or {}, looming=looming)
    return in_world(Setup(NOVA), drawn)


def test_a_seed_gives_one_world_inside_its_familys_ranges():
    worlds = [draw_world(NOVA, seed) for seed in range(400)]
    assert worlds[7] == draw_world(NOVA, 7)
    assert len({each.model_dump_json() for each in worlds}) == 400
    for each in worlds:
        family = NOVA.worlds[each.family]
        for name, (low, high) in (family.ranges | family.segments).items():
            assert low <= (each.figures | each.segments)[name] <= high
    weights = sum(family.weight for family in NOVA.worlds.values())
    for key, count in Counter(each.family for each in worlds).items():
        assert count / 400 == pytest.approx(NOVA.worlds[key].weight / weights, abs=0.06)


def test_a_scenario_with_no_ranges_has_one_world():
    setup = Setup(NOVA.model_copy(update={"worlds": {}}))
    assert in_world(setup, draw_world(setup.economy, 1)) is setup.known is setup


def test_multipliers_move_the_reference_figures_to_round_ones():
    economy = world(
        {"students": 0.5},
        ("flu",),
        price_level=1.1,
        variable_costs=0.9,
        capacity=1.5,
        size=1.2,
        willingness=2,
        peak=1.25,
    ).economy
    speaker, students = economy.products["speaker"], economy.segments["students"]
    assert (speaker.suggested_price, speaker.materials) == (6500, 2180)  # 64.90 € and 21.78 €.
    assert (economy.workshop.capacity, economy.staff.output) == (10_000, 1290)
    assert (students.base, students.reference) == (6420, 12_980)
    assert [each.price for each in students.thresholds] == [5500, 6500]
    assert economy.segments["key_account"].season == (0, 0, 0.35, 2, 0.45, 0.5)
    assert economy.events["flu"].probability == 0.16


def test_a_company_knows_its_costs_and_its_opening_volume_but_not_its_customers():
    setup = world(looming=("flu",), variable_costs=0.5, size=2, peak=2, quality=3, loyalty=3)
    known = look_ahead(setup, World(), open_company(setup.economy)[0], 1).setup
    assert known.world is None
    assert known.economy.products["speaker"].materials == 1100
    assert known.economy.events == NOVA.events
    for key, usual in NOVA.segments.items():
        assert known.economy.segments[key] == usual.model_copy(update={"base": 2 * usual.base})


@pytest.mark.parametrize(
    ("figures", "euros"),
    [({"capacity": 2, "price_level": 0.8}, 48_000), ({"price_level": 0.8, "size": 2}, 30_000)],
)
def test_the_bank_allows_a_larger_company_a_larger_overdraft(figures, euros):
    assert world(**figures).economy.finance.overdraft_limit == 100 * euros
