"""Corporate tax and VAT, on each scenario's own data. The rates expected are the law's."""

from dataclasses import replace

import pytest

from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.opening import open_company
from arena.engine.accounting.year_end import corporate_tax
from arena.engine.finance import treasury
from arena.engine.inputs.parameters import Tax
from arena.engine.inputs.plan import read_plan
from arena.engine.tests.paper_economy import paper
from arena.engine.tests.paper_economy import play as play_paper
from arena.engine.tests.test_paper_cases import earn, euros, figure, next_round
from arena.engine.tests.test_trades import CONSULTANCY, HOTEL, NIGHTS, SHOP, play
from arena.scenarios.contract import Options
from arena.scenarios.nova.manifest import MANIFEST as NOVA

EVERY_SCENARIO = pytest.mark.parametrize(
    "manifest", [NOVA, SHOP, HOTEL, CONSULTANCY], ids=lambda each: each.key
)


def first_books(manifest, period="quarter"):
    setup = manifest.rules(manifest.parameters(), Options(6, period, vat=True)).setup
    return Bookkeeper(setup, replace(open_company(setup.economy)[0], balances={}), 1)


@EVERY_SCENARIO
@pytest.mark.parametrize(
    ("profit", "revenue", "tax"),
    [
        (40_000, 900_000, 6_000),
        (42_500, 900_000, 6_375),
        (100_000, 10_000_000, 6_375 + 14_375),
        (100_000, 10_000_001, 25_000),
    ],
)
def test_a_small_company_pays_15_per_cent_up_to_42_500(manifest, profit, revenue, tax):
    rates = first_books(manifest).setup.economy.tax
    assert corporate_tax(rates, euros(profit), euros(revenue)) == euros(tax)


def test_the_reduced_rate_serves_once_a_year_and_after_past_losses():
    books, losses, taxes = first_books(NOVA), euros(10_000), []
    for profit in (40_000, 30_000, 0, 0, 40_000):
        losses = earn(books, profit, losses)
        taxes.append(figure("income_tax", books))
        books = next_round(books)
    assert taxes == [euros(4_500), euros(12_500 * 0.15 + 17_500 * 0.25), 0, 0, euros(6_000)]


def test_a_scenario_that_has_one_rate_keeps_it_and_a_lower_rate_is_never_raised():
    one_rate = {"rate": 0.25, "payment_days": 135, "vat_rate": 0.2, "vat_payment_days": 30}
    one_rate |= {"legal_reserve_rate": 0.05, "legal_reserve_ceiling": 0.1}
    assert corporate_tax(Tax(**one_rate), euros(40_000), 0) == euros(10_000)
    low = Tax(**one_rate | {"rate": 0.1, "reduced_profit": 42_500})
    assert corporate_tax(low, euros(40_000), 0) == euros(4_000)


def lines_of(result, label):
    [entry] = [each for each in result.entries if each.label == label]
    return {account: amount / 100 for account, amount in entry.lines}


def test_the_hotel_collects_10_per_cent_and_each_purchase_bears_its_own_rate():
    decision = NIGHTS | {"marketing": euros(5_000), "production.platform": 0}
    result, _ = play(HOTEL, decision, {"holidaymakers": 1000}, vat=True)
    assert lines_of(result, ("sales", "segment.holidaymakers"))["44571"] == -10_000
    assert lines_of(result, "marketing") == {"623": 5_000, "44566": 1_000, "512": -6_000}
    # Of 15 € a night, 9 € are linen at 20 % and 6 € are food at 5.5 %.
    bought = "service_purchases"
    assert lines_of(result, bought)["44566"] == 1_800
    assert lines_of(result, f"{bought}.food")["44566"] == 330


def close(books):
    books.declare_vat()
    books.settle_dues()


def declared(books):
    return -sum(dict(each.lines).get("44551", 0) for each in books.entries if each.journal == "OD")


@pytest.mark.parametrize(
    ("manifest", "returns"),
    [(NOVA, [18_000, 0]), (SHOP, [18_000, 0]), (CONSULTANCY, [2_000, 16_000])],
    ids=["goods made", "goods resold", "services"],
)
@pytest.mark.parametrize("funding", [{}, {"factoring": 10**7}, {"discounting": 10**7}], ids=str)
def test_vat_is_due_on_delivery_for_goods_and_on_the_customer_s_payment_for_services(
    manifest, returns, funding
):
    """At 80 days, a ninth of a quarter's 90,000 € is paid within it."""
    books = first_books(manifest)
    books.sell("Client", euros(90_000), 80)
    close(books)
    treasury.close_cash(
        books, open_company(books.setup.economy)[0], read_plan(books.setup, funding), 0, {}
    )
    assert (declared(books), books.balance("44574")) == (euros(returns[0]), -euros(returns[1]))
    on_the_commission = books.balance("44566")
    books = next_round(books)
    books.sell("Comptant", euros(10_000), 0)
    close(books)
    assert declared(books) == euros(returns[1] + 2_000) - on_the_commission
    assert books.balance("44574") == 0


def test_vat_on_a_service_bought_is_deductible_once_it_is_paid():
    books = first_books(HOTEL)
    books.buy("Commissions", "6222", euros(9_000), 15)
    books.buy("Linge", "606", euros(9_000), 15)
    close(books)
    assert books.balance("44564") == euros(1_800 * 15 / 90)
    books = next_round(books)
    close(books)
    assert books.balance("44564") == 0


def test_the_factoring_commission_is_an_external_charge_that_bears_vat():
    books = first_books(NOVA)
    books.sell("Client", euros(100_000), 90)
    plan = read_plan(books.setup, {"factoring": euros(50_000)})
    treasury.close_cash(books, open_company(books.setup.economy)[0], plan, 0, {})
    assert lines_of(books, "factoring") == {
        "512": 48_800,
        "6225": 1_000,
        "44566": 200,
        "411": -50_000,
    }
    assert (figure("external_costs", books), figure("financial_charges", books)) == (
        euros(1_000),
        0,
    )


@pytest.mark.parametrize("marketing", range(0, 70, 7))
def test_forced_factoring_covers_its_own_vat_and_calls_for_no_rescue(marketing):
    setup = replace(paper(shops={"payment_days": 90}), vat=True)
    (result,) = play_paper(setup, {"marketing": marketing})
    assert 0 <= result.closing.balances["512"] + euros(30_000) <= 3
    assert result.trace.cash.rescue_credit == 0
