"""A unit costs 12 € of materials and 8 € of supplies. The base volume is 1,500 units."""

import pytest

from arena.engine.tests.paper_economy import paper, play


def unit_costs(*rounds, period="quarter", **rates):
    setup = paper(period=period, economies={"from_load": 0.3, **rates})
    batches = [result.trace.supply.batches["speaker"] for result in play(setup, *rounds)]
    return [(b.materials / b.launched / 100, b.supplies / b.launched / 100) for b in batches]


def test_twice_the_base_volume_earns_the_discount_for_one_round():
    assert unit_costs({}, {"production": 1000}, {}, scale=0.1) == [(12, 8), (10.8, 8), (12, 8)]


def test_goods_left_in_stock_earn_nothing():
    assert unit_costs({"production": 5000}, {}, scale=0.1)[1] == (10.8, 8)


@pytest.mark.parametrize(("period", "made"), [("quarter", 3000), ("month", 1000)])
def test_doubling_the_opening_experience_of_four_rounds_lowers_both_costs(period, made):
    rounds = [{"production": made}] * 3
    assert unit_costs(*rounds, period=period, experience=0.1)[2] == (10.8, 7.2)


def test_a_scenario_that_names_no_economy_has_none():
    assert unit_costs({}, {}, {}) == [(12, 8)] * 3
