"""Resale and services, on cases worked by hand. Each round is given its demand."""

from dataclasses import replace

from arena.engine.accounting.opening import open_company
from arena.engine.accounting.statements import FIGURES
from arena.engine.accounting.stock import Stock
from arena.engine.company_round import conclude, prepare
from arena.engine.indicators.facts import accounts_of, facts_of
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Occurrence
from arena.scenarios.consultancy.manifest import MANIFEST as CONSULTANCY
from arena.scenarios.economy import economy_of
from arena.scenarios.hotel.manifest import MANIFEST as HOTEL
from arena.scenarios.shop.manifest import MANIFEST as SHOP


def play(manifest, decision, demand, events=(), level=2, vat=False, **company):
    data = economy_of(manifest.parameters())
    setup = Setup(Economy.model_validate(data), level, vat=vat)
    opening = replace(open_company(setup.economy)[0], **company)
    offer = prepare(setup, opening, read_plan(setup, decision), events, (), 1)
    result = conclude(setup, offer, dict.fromkeys(setup.economy.segments, 0) | demand, {}, 1)
    facts = facts_of(setup, result)
    assert facts["frng"] - facts["bfr"] == facts["net_cash"]
    assert facts["contribution"] - facts["fixed_costs"] == facts["operating_result"]
    line = {key: figure.amount(accounts_of(result)) for key, figure in FIGURES.items()}
    assert line["trade_margin"] + line["output"] - line["consumption"] == line["value_added"]
    return result, facts


def in_euros(result, *accounts):
    return [result.movements.get(account, 0) / 100 for account in accounts]


def test_resale_posts_goods_and_earns_a_trade_margin():
    order = {"price.tableware": 2800, "production.tableware": 1000}
    result, facts = play(SHOP, order, {"regulars": 600})
    # 1,000 bought at 14 €, 600 sold at 28 €, 400 left.
    assert in_euros(result, "607", "6037", "37", "707") == [14_000, -5_600, 5_600, -16_800]
    assert in_euros(result, "601", "701", "7135", "355") == [0] * 4
    assert (facts["trade_margin"], facts["markup_rate"]) == (840_000, 0.5)
    assert facts["stock_turn"] == 4 * 8_400 / ((14_000 + 5_600) / 2)


def test_a_small_order_is_raised_to_the_minimum_but_no_order_stays_none():
    result, _ = play(SHOP, {"supplier": "bulk", "production.linen": 10}, {})
    assert [stock.units for stock in result.closing.stock.values()] == [0, 2500, 0]
    assert ("order_raised", 2500) in result.notices


def test_a_markdown_sells_old_stock_to_bargain_hunters_and_to_ordinary_customers():
    decision = {"price.gifts": 4000, "markdown.gifts": 20}
    stock = {"tableware": Stock(), "linen": Stock(), "gifts": Stock(500, 750_000)}
    _, facts = play(SHOP, decision, {"gift_buyers": 100}, stock=stock)
    # 70 of the 100 customers pay 32 €, as do 3 × 20 % × 100 = 60 more.
    assert (facts["sold"], facts["revenue"]) == (160, 30 * 4000 + 130 * 3200)
    _, fresh = play(SHOP, decision | {"production.gifts": 500}, {"gift_buyers": 100})
    assert (fresh["sold"], fresh["revenue"]) == (100, 100 * 4000)


NIGHTS = {"price.direct": 10_000, "price.platform": 10_000, "maintenance": 500_000}


def test_a_night_costs_only_if_sold_and_its_commission_is_a_variable_charge():
    demand = {"business": 1000, "browsers": 1500}
    result, facts = play(HOTEL, NIGHTS | {"production.platform": 800}, demand)
    assert in_euros(result, "706", "6222", "606") == [-180_000, 14_400, 1800 * 21]
    assert facts["variable_costs"] == 100 * (14_400 + 1800 * 21)
    assert (facts["occupancy"], facts["revpar"], facts["unmet"]) == (0.5, 5000, 700)
    assert (facts["stock_units"], facts["stock_value"], facts["idle"]) == (0, 0, 1800)


def test_in_a_full_hotel_the_platforms_take_rooms_from_direct_guests():
    demand = {"business": 3000, "browsers": 3000}
    for quota, direct in ((3600, 1800), (600, 3000)):
        sold = play(HOTEL, NIGHTS | {"production.platform": quota}, demand)[0].trace.sales.sold
        assert (sold["business"], sold["browsers"]) == (direct, 3600 - direct)


def test_a_recruit_works_from_the_next_round_and_at_first_in_part():
    result, facts = play(CONSULTANCY, {"hiring": 2}, {})
    assert (facts["capacity"], result.closing.headcount, result.closing.newcomers) == (440, 10, 2)
    assert play(CONSULTANCY, {}, {}, headcount=10, newcomers=2)[1]["capacity"] == 440 + 2 * 33


def test_freelancers_are_paid_even_if_their_days_are_not_sold():
    result, facts = play(CONSULTANCY, {"subcontracting": 100}, {"small_firms": 40})
    assert in_euros(result, "604") == [62_000]
    assert (facts["sold"], facts["stock_units"], facts["stock_value"]) == (40, 0, 0)


def test_people_leave_after_overwork_or_when_poached():
    full = play(CONSULTANCY, {}, {"small_firms": 999})[0].closing
    assert (full.strain, full.headcount) == (1, 8)
    assert play(CONSULTANCY, {}, {}, strain=1)[1]["headcount"] == 7
    assert play(CONSULTANCY, {}, {}, (Occurrence("headhunters", 1, 1),))[1]["headcount"] == 7
