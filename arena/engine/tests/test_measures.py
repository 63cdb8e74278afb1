from dataclasses import replace

import pytest

from arena.engine.indicators.facts import facts_of
from arena.engine.indicators.measures import measures_of, yardsticks
from arena.engine.inputs.families import DrawnWorld
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.resolve import resolve
from arena.engine.tests.paper_economy import PLAIN, opening_state, paper, play
from arena.engine.tests.random_games import economy_with
from arena.engine.tests.test_trades import play as play_trade
from arena.engine.worlds import in_world
from arena.scenarios.economy import economy_of
from arena.scenarios.shop.manifest import MANIFEST as SHOP


def measured(setup, *rounds):
    result = play(setup, *rounds)[-1]
    return measures_of(setup, result, facts_of(setup, result, 9000), len(rounds))


def bounds(key, setup, companies=3, round_number=1):
    (found,) = (each for each in yardsticks(setup, companies, round_number) if each.key == key)
    return found.worst, found.best


@pytest.mark.parametrize("level", range(1, 7))
def test_each_level_measures_five_dimensions(level):
    setup = paper(level)
    sticks = yardsticks(setup, 3, 1)
    assert measured(setup, {}).keys() == {each.key for each in sticks} | {"margin_earned"}
    assert len({each.dimension for each in sticks}) == 5


@pytest.mark.parametrize(
    ("changes", "accuracy"),
    [
        ({"expected_sales": 3000, "production": 1000}, 1),  # Unmet demand is still demand.
        ({"expected_sales": 2700}, 0.9),
        ({"expected_sales": 3300}, 0.9),
        ({}, 0),
    ],
)
def test_a_forecast_is_judged_against_demand(changes, accuracy):
    assert measured(paper(), changes)["forecast_accuracy"] == pytest.approx(accuracy)


def test_forecast_errors_add_up_product_by_product():
    setup = Setup(Economy.model_validate(economy_of(SHOP.parameters())))
    expected = {"expected_sales.tableware": 1100, "expected_sales.linen": 900}
    result, facts = play_trade(SHOP, expected, {"regulars": 1000, "homemakers": 1000})
    assert measures_of(setup, result, facts, 1)["forecast_accuracy"] == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("latest", "total", "kept"),
    [
        (10_000, 120_000, 1),  # The best bound, 60,000 € a round, after two rounds.
        (10_000, 50_000, 0.5),
        (10_000, -20_000, 0),  # Half of the worst.
        (-10_000, 120_000, 0.75),  # A quarter of the way to the round's worst bound.
        (-50_000, 120_000, 0),
    ],
)
def test_volume_counts_as_far_as_it_earns_a_margin(latest, total, kept):
    def change(data):
        data["measures"]["operating_result"] |= {"worst": -40_000}
        data["measures"]["operating_total"] |= {"worst": -20_000, "best": 60_000}

    setup = Setup(economy_with(change))
    result = resolve(setup, opening_state(setup, "a"), {"a": PLAIN}, 1, 2).results["a"]
    facts = facts_of(setup, result) | {"operating_result": 100 * latest}
    result = result._replace(closing=replace(result.closing, operating_total=100 * total))
    values = measures_of(setup, result, facts, 2)
    assert values["margin_earned"] == pytest.approx(kept)


def test_without_a_financing_lever_a_late_payer_is_not_held_against_the_team():
    def financial(payment_days):
        setup = paper(2, shops={"payment_days": payment_days}, finance={"forced_factoring_fee": 0})
        values = measured(setup, {})
        return [
            values[each.key] for each in yardsticks(setup, 3, 1) if each.dimension == "financial"
        ]

    assert financial(90) == financial(0)
    assert measured(paper(3, shops={"payment_days": 90}), {})["forced_financing"] == 8_000_000


def test_neither_stock_nor_neglect_passes_for_a_full_workshop():
    assert measured(paper(), {"production": 5000, "maintenance": 0})["capacity_use"] == 0.6


def test_an_early_loss_stays_in_the_total():
    plain, wasteful = (measured(paper(), {"marketing": spent}, {}) for spent in (0, 1_000_000))
    assert wasteful["operating_result"] == plain["operating_result"]
    assert wasteful["operating_total"] == plain["operating_total"] - 1_000_000


def test_bounds_follow_the_period_the_round_and_the_number_of_companies():
    def times(factor, pair):
        return pytest.approx([factor * bound for bound in pair])

    quarter = paper()
    assert bounds("revenue", paper(period="year")) == times(4, bounds("revenue", quarter))
    assert bounds("market_share", quarter, 6) == times(0.5, bounds("market_share", quarter))
    assert bounds("operating_total", quarter, 3, 5) == times(5, bounds("operating_total", quarter))


def test_selling_out_at_a_loss_is_waste_and_so_is_a_stock_left_over():
    # 3,000 made. At 20 € they leave no margin, and the loss is past its worst bound.
    assert measured(paper(1), {})["unsold"] == 0
    assert measured(paper(1), {"price": 2000})["unsold"] == 1
    assert measured(paper(1), {"production": 0})["unsold"] == 1
    assert measured(paper(1), {"production": 4000})["unsold"] == pytest.approx(0.25)


def test_bounds_in_euros_follow_the_size_of_the_company_and_no_hidden_figure():
    def result_bounds(**figures):
        world = DrawnWorld(family="volume", figures=figures, segments={}, looming=())
        return bounds("operating_result", in_world(paper(), world))

    worst, best = bounds("operating_result", paper())
    assert result_bounds(capacity=1.5, price_level=2) == pytest.approx((3 * worst, 3 * best))
    assert result_bounds(size=2, willingness=2) == (worst, best)
