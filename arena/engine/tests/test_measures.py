import pytest

from arena.engine.indicators.facts import facts_of
from arena.engine.indicators.measures import measures_of, yardsticks
from arena.engine.tests.paper_economy import paper, play


def measured(setup, *rounds):
    result = play(setup, *rounds)[-1]
    return measures_of(setup, result, facts_of(setup, result, 9000), 3)


def bounds(key, setup, companies=3, round_number=1):
    (found,) = (each for each in yardsticks(setup, companies, round_number) if each.key == key)
    return found.worst, found.best


@pytest.mark.parametrize("level", range(1, 7))
def test_each_level_measures_five_dimensions(level):
    setup = paper(level)
    sticks = yardsticks(setup, 3, 1)
    assert measured(setup, {}).keys() == {each.key for each in sticks}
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
