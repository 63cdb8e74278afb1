from math import e

import pytest

from arena.engine.market.customers import potential, price_appeal
from arena.engine.tests.paper_economy import paper, play


def demand(setup, *rounds, **options):
    return play(setup, *rounds, **options)[-1].trace.sales.demand["shops"]


@pytest.mark.parametrize("rivals", [1, 2, 7, 11])
def test_class_size_does_not_change_what_like_companies_are_asked_for(rivals):
    assert demand(paper(), {}, rivals=rivals) == 3000


def test_half_the_price_attracts_four_times_as_much():
    assert demand(paper(), {"price": 2500}) == 12_000 * 4 // (4 + 1 + 1 + 1)


def test_intensity_sharpens_the_gap():
    setup = paper(market={"intensity": 2})
    assert demand(setup, {"price": 2500}) == 12_000 * 16 // (16 + 3)


@pytest.mark.parametrize(
    ("euros", "appeal"),
    [
        (50, 1),
        (99.99, 0.25005),
        (107.5, (50 / 107.5) ** 2 * 0.9 * (1 - 0.075**2 * 2.85)),  # Half of the threshold's effect.
        (150, 1 / 9 * 0.8 * 0.5),  # Half way from the fade to the ceiling.
        (200, 0),
        (18.75, (50 / 18.75) ** 2 * 0.5),  # Half way from the floor to half of it.
        (12.5, 0),
    ],
)
def test_price_appeal(euros, appeal):
    economy = paper(shops={"thresholds": [{"price": 100, "factor": 0.8, "span": 0.15}]}).economy
    found = price_appeal(economy.market, economy.segments["shops"], round(euros * 100))
    assert found == pytest.approx(appeal, abs=1e-5)


def test_the_price_curve_has_no_step_and_no_corner():
    economy = paper(shops={"thresholds": [{"price": 60, "factor": 0.8, "span": 0.15}]}).economy
    for price in (2500, 6000, 6900, 10_000):
        below, at, above = (
            price_appeal(economy.market, economy.segments["shops"], price + cents)
            for cents in (-1, 0, 1)
        )
        assert above - at == pytest.approx(at - below, rel=0.02)


def test_a_threshold_with_no_span_is_a_step():
    economy = paper(shops={"thresholds": [{"price": 50, "factor": 0.8}]}).economy
    assert price_appeal(economy.market, economy.segments["shops"], 5000) == 0.8


def test_a_cartel_at_the_ceiling_sells_nothing():
    assert demand(paper(shops={"fade_from": 50, "ceiling": 60}), {"price": 6000}) == 0


def test_marketing_follows_the_logarithm_of_its_budget():
    (result,) = play(paper(shops={"marketing": 0.5}), {"marketing": round(1_000_000 * (e - 1))})
    assert result.trace.attraction["shops"].marketing == pytest.approx(1.5)
    assert result.trace.sales.demand["shops"] == pytest.approx(12_000 * 1.5 / 4.5, abs=1)


def test_perceived_quality_closes_half_its_gap_each_round():
    results = play(paper(shops={"quality": 1}), *[{"quality": 500_000}] * 2)
    assert [each.trace.attraction["shops"].quality for each in results] == pytest.approx([1.2, 1.3])


def test_a_stock_out_is_recorded_and_costs_loyalty():
    short, after = play(paper(shops={"loyalty": 1}), {"production": 2000}, {})
    assert (short.trace.sales.demand, short.trace.sales.sold) == ({"shops": 3000}, {"shops": 2000})
    assert after.trace.attraction["shops"].loyalty == pytest.approx(1 + (2000 - 500) / 12_000)


@pytest.mark.parametrize(
    ("period", "units"), [("month", 4000 * 1.1 ** (1 / 3)), ("quarter", 13_200), ("year", 70_277)]
)
def test_flows_scale_and_growth_compounds(period, units):
    setup = paper(period=period, shops={"growth": 0.1})
    assert potential(setup, "shops", 2, {}, 1, 3) == round(units)


def test_noise_stays_within_its_spread():
    setup = paper(market={"noise": 0.05})
    drawn = [potential(setup, "shops", 1, {}, seed, 3) for seed in range(200)]
    assert 11_400 <= min(drawn) < 11_500 < 12_500 < max(drawn) <= 12_600


@pytest.mark.parametrize(("served_first", "sold"), [(False, (2000, 2000)), (True, (1000, 3000))])
def test_a_contract_is_served_before_other_customers(served_first, sold):
    setup = paper(others={"chain": {"served_first": served_first}})
    (result,) = play(setup, {"production": 4000})
    assert (result.trace.sales.sold["shops"], result.trace.sales.sold["chain"]) == sold
