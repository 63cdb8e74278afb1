"""Three like companies are each asked for 3,000 of 12,000 units; the outside offer takes 3,000."""

from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.resolve import resolve
from arena.engine.tests.paper_economy import PLAIN, opening_state, paper
from arena.scenarios.economy import economy_of
from arena.scenarios.hotel.manifest import MANIFEST as HOTEL


def traces(setup, *decisions, number=1):
    plays = {str(index): decision for index, decision in enumerate(decisions)}
    results = resolve(setup, opening_state(setup, plays), plays, 1, number).results
    return [result.trace for result in results.values()]


def sales(*changes):
    played = traces(paper(), *(PLAIN | each for each in changes))
    return [(t.sales.demand["shops"], t.sales.sold["shops"], t.inherited) for t in played]


def test_customers_turned_away_choose_between_rivals_with_stock_and_the_outside_offer():
    # 1,500 are turned away, and a third of them go to each rival.
    assert sales({"production": 1500}, {"production": 5000}, {"production": 5000}) == [
        (3000, 1500, 0),
        (3500, 3500, 500),
        (3500, 3500, 500),
    ]


def test_they_move_on_when_their_second_choice_runs_out():
    # Of the 1,000 who try the second, 800 find nothing, and half of those go to the third.
    assert sales({"production": 0}, {"production": 3200}, {"production": 5000}) == [
        (3000, 0, 0),
        (3200, 3200, 200),
        (4400, 4400, 1400),
    ]


def test_a_company_that_sells_nothing_takes_nothing_from_its_rivals_however_cheap():
    # As if it were not there: each rival has a third of 12,000, but for rounding down twice.
    _, *rivals = sales({"price": 2500, "production": 0}, *[{"production": 5000}] * 2)
    assert [sold for _, sold, _ in rivals] == [12_000 // 7 + 12_000 * 4 // 7 // 3] * 2 == [3999] * 2


def test_nobody_inherits_when_every_shelf_is_empty():
    assert sales(*[{"production": 2000}] * 3) == [(3000, 2000, 0)] * 3


def test_a_hotel_takes_a_rivals_guests_within_its_quota_and_its_rooms():
    setup = Setup(Economy.model_validate(economy_of(HOTEL.parameters())))
    usual = {"price.direct": 9400, "price.platform": 9600}
    closed, limited, free = traces(
        setup, *(usual | {"production.platform": quota} for quota in (0, 800, 3600))
    )
    asked = closed.sales.demand["browsers"]
    assert asked < 800
    assert (limited.sales.sold["browsers"], limited.inherited) == (800, 800 - asked)
    assert free.sales.sold["browsers"] == asked + free.inherited > 1.5 * asked
    _, full = traces(setup, *(usual | {"production.platform": n} for n in (0, 3600)), number=3)
    assert (sum(full.sales.sold.values()), full.inherited) == (3600, 0)
