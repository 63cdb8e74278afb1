"""A range on its map, on figures that can be checked on paper."""

from math import sqrt

from arena.engine.tests.paper_group import euros, paper_group, play_group

PAPER = paper_group()
LAUNCH = {"performance.go": 20, "convenience.go": 20}


def test_a_segment_drifts_away_from_a_product_that_also_ages():
    setup = paper_group(home={"drift": [12, 16], "ageing": 0.2})
    _, second, third = play_group(setup, {}, {}, {}, alike=True)
    # 20 points of 40 leave half of its appeal, and a year takes a fifth of that.
    assert second.trace.sales.demand == {"home.pop": int(12_000 * 0.4 / 2.2)}
    assert third.trace.sales.demand == {}


def test_the_map_stands_still_at_a_level_with_no_development():
    setup = paper_group(1, home={"drift": [12, 16], "ageing": 0.2})
    first, second = play_group(setup, {}, {})
    assert first.trace.sales.demand == second.trace.sales.demand


def test_a_short_move_takes_a_round_and_a_long_one_two():
    (short,) = play_group(PAPER, {"performance.pop": 26, "convenience.pop": 28})
    assert euros(short, "617") == [5_000 + 10 * 100]
    assert short.closing.models["pop"][:3] == (26, 28, 0)
    first, second = play_group(PAPER, {"performance.pop": 50}, {"performance.pop": 21})
    assert first.closing.models["pop"][:3] == (20, 20, 1)
    assert second.closing.models["pop"][:3] == (50, 20, 0)
    assert euros(second, "617") == [0]
    assert ("project_running", 1) in second.notices


def test_each_point_beyond_technical_progress_costs_materials():
    setup = paper_group(positioning={"per_point": [0.1, 0], "progress": [3, 0]})
    second = play_group(setup, {"performance.pop": 25}, {})[1]
    assert euros(second, "601") == [43_560]  # 3,000 × 12 € × 1.1 × 1.1.


def test_a_second_product_at_the_same_place_mostly_eats_the_first():
    both = {"price.go.france": 5000, "production.go": 800, "production.pop": 2000}
    first, second, third = play_group(PAPER, LAUNCH, both, both | {"production.pop": 2500})
    assert euros(first, "617") == [15_000]
    assert second.trace.supply.batches["go"].launched == 0
    alone = 12_000 * sqrt(2) / (sqrt(2) + 3) / 2
    assert third.trace.sales.demand["home.go"] == int(alone)


def test_a_withdrawn_product_is_written_down_then_cleared():
    first, second = play_group(PAPER, {"production.pop": 4000, "withdraw.pop": 1}, {})
    # 1,000 are left, at 18 € of variable cost and 5.1333 € of fixed. They will fetch 60 %.
    goods = first.trace.plant.goods["pop"]
    assert goods.closing == (1000, 1_800_000, 513_333)
    assert euros(first, "68173", "3955") == [9_253.33, -9_253.33]
    assert euros(second, "701", "78173", "601") == [-13_880, -9_253.33, 0]
    assert not {"355", "3955"} & second.closing.balances.keys()


def test_a_stock_beyond_a_rounds_demand_is_written_down_until_it_sells():
    dear = {"production.pop": 5000, "price.pop.france": 10_000}
    first, second = play_group(PAPER, dear, {"production.pop": 0}, alike=True)
    demand = 12_000 * 0.25 // (3 * 0.25 + 1)
    assert first.trace.plant.goods["pop"].written_down == 5000 - 2 * demand
    assert second.trace.plant.goods["pop"].reversed == first.movements["68173"]
    assert "3955" not in second.closing.balances


def test_the_bank_cuts_a_project_whole():
    setup = paper_group(positioning={"launch_cost": 2_000_000})
    (result,) = play_group(setup, LAUNCH)
    assert result.trace.cuts == {"performance.go": 0, "convenience.go": 0}
    assert not result.closing.projects
