"""Cases that can be checked on paper. The first four are published worked examples."""

import pytest

from arena.engine.accounting import accounts, stock, year_end
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import Books, UnbalancedBooksError
from arena.engine.accounting.opening import open_company
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.engine.finance import funding, treasury
from arena.engine.finance.loans import repay, take_loan
from arena.engine.indicators.breakeven import break_even
from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company
from arena.engine.tests.random_games import economy_with


def with_paper_rates(data):
    data["tax"] |= {
        "rate": 0.25,
        "reduced_profit": 0,
        "payment_days": 135,
        "vat_rate": 0.2,
        "vat_payment_days": 30,
        "legal_reserve_rate": 0.05,
        "legal_reserve_ceiling": 0.1,
    }
    data["finance"] |= {"discount_rate": 0.06, "overdraft_limit": 30_000}
    for lever in ("dividend", "discounting"):
        data["levers"][lever]["maximum"] = 1_000_000


ECONOMY = economy_with(with_paper_rates)


def euros(amount):
    return round(amount * 100)


def in_cents(balances):
    return {account: euros(amount) for account, amount in balances.items()}


def company(balances):
    return Company(in_cents(balances), {}, 0, 0)


def books_of(balances, period="quarter", number=1, vat=False):
    return Bookkeeper(Setup(ECONOMY, 6, period, vat), company(balances), number)


def next_round(books):
    carried = Company(books.closing_balances(), {}, 0, 0, dues=tuple(books.dues))
    following = Bookkeeper(books.setup, carried, books.end // books.setup.days + 1)
    year_end.allocate_result(following)
    return following


def figure(key, books):
    return FIGURES[key].amount(Accounts(books.movements, books.balances))


def earn(books, profit, losses=0):
    books.receive("Résultat", accounts.SALES if profit > 0 else accounts.OVERHEADS, euros(profit))
    return year_end.charge_tax(books, losses)


def test_break_even():
    """IUT en ligne, analyse financière, TD 6; then Gualino."""
    found = break_even(euros(375_000), euros(281_250), euros(62_500), 1, 360)
    assert (found.revenue, found.day) == (euros(250_000), 240)
    found = break_even(euros(3_050), euros(1_525), euros(1_220), 100, 360)
    assert (found.revenue, found.units) == (euros(2_440), 80)


def test_functional_balance_sheet():
    """Comptazine's BTS CG course gives the four masses; their split into accounts is ours."""
    stable = {"2154": 2_389, "101": -3_000, "28154": -677, "164": -1_000}
    current = {"355": 2_000, "411": 3_157, "401": -2_400, "444": -167, "512": -302}
    books = Books(in_cents(stable | current))
    expected = {"stable_uses": 2_389, "stable_funds": 4_677, "frng": 2_288, "bfr": 2_590}
    expected |= {"bfre": 2_757, "bfrhe": -167, "net_cash": -302, "cash": 0, "bank_credit": 302}
    assert {key: figure(key, books) for key in expected} == in_cents(expected)


def test_weighted_average_cost_after_each_entry():
    """InstantCert's accounting lesson."""
    first, held = stock.issue(stock.Stock(500, euros(1_200)), 300)
    second, held = stock.issue(stock.receive(held, 100, euros(350)), 250)
    held = stock.receive(held, 300, euros(1_200))
    assert (first, second, held) == (euros(720), euros(691.67), (350, euros(1_338.33)))


def test_loan_schedule():
    """numpy-financial's example."""
    loan = take_loan(euros(2_500), 0.0824, 12)
    first = repay(loan, 1)
    assert loan.instalment == euros(217.75)
    assert (first.interest, first.loan.balance) == (euros(17.17), euros(2_299.42))
    assert repay(loan, 12).principal == euros(2_500)


def test_an_unbalanced_entry_is_refused_whole():
    books = Books({})
    with pytest.raises(UnbalancedBooksError):
        books.post(1, "OD", "Faux", ("512", 100), ("701", -99))
    assert (books.entries, books.balances) == ([], {})


@pytest.mark.parametrize(
    ("period", "unpaid"),
    [("quarter", [80_000, 0]), ("month", [90_000, 90_000, 60_000, 0]), ("year", [20_000, 0])],
)
def test_an_80_day_term_falls_due_by_date(period, unpaid):
    books = books_of({}, period)
    books.sell("Client", euros(90_000), 80)
    for expected in unpaid:
        books.settle_dues()
        assert figure("receivables", books) == euros(expected)
        books = next_round(books)


def test_vat_is_collected_less_deductible_and_paid_the_next_month():
    books = books_of({}, "month", vat=True)
    books.sell("Client", euros(10_000), 0)
    books.buy("Matières", accounts.MATERIALS, euros(4_000))
    books.declare_vat()
    books.settle_dues()
    assert (figure("tax_debts", books), books.cash) == (euros(1_200), euros(7_200))
    books = next_round(books)
    books.settle_dues()
    assert (figure("tax_debts", books), books.cash) == (0, euros(6_000))


def test_vat_on_a_machine_leaves_a_credit_and_no_charge():
    books = books_of({}, "month", vat=True)
    books.buy("Machine", accounts.EQUIPMENT, euros(60_000))
    books.declare_vat()
    expected = {"gross_assets": 60_000, "vat_credit": 12_000, "bfre": 12_000, "net_income": 0}
    assert {key: figure(key, books) for key in expected} == in_cents(expected)


def test_discounting_relieves_the_overdraft_and_not_the_net_cash():
    books = books_of({"512": -20_000, "101": 20_000}, "month")
    books.sell("Client", euros(24_000), 45)
    plan = read_plan(books.setup, {"discounting": euros(24_000)})
    treasury.close_cash(books, open_company(ECONOMY)[0], plan, 0, {})
    # The bills have 30 days to run on average: 24,000 × 6 % × 30 ÷ 360 = 120.
    assert books.cash == euros(3_880)
    assert figure("receivables", books) == euros(24_000)
    assert figure("net_cash", books) == euros(-20_120)


def test_a_tax_loss_is_carried_forward_until_it_is_used():
    books, losses, taxes = books_of({}, "year"), 0, []
    for profit in (-40_000, 10_000, 50_000, 8_000):
        losses = earn(books, profit, losses)
        taxes.append(figure("income_tax", books))
        books = next_round(books)
    assert taxes == [0, 0, euros(5_000), euros(2_000)]


def test_the_year_s_tax_is_on_its_total_and_is_paid_in_may():
    books, taxes = books_of({}), []
    for profit in (20_000, -8_000, -20_000, 48_000):
        earn(books, profit)
        taxes.append(figure("income_tax", books))
        books = next_round(books)
    assert taxes == [euros(5_000), euros(-2_000), euros(-3_000), euros(10_000)]
    for owed in (10_000, 0):
        books.settle_dues()
        assert figure("other_debts", books) == euros(owed)
        books = next_round(books)


def test_closing_keeps_the_income_statement_and_moves_the_result_to_120():
    books = books_of({}, "year")
    earn(books, 40_000)
    assert books.closing_balances() == in_cents({"512": 40_000, "444": -10_000, "120": -30_000})
    assert figure("net_income", books) == figure("year_result", books) == euros(30_000)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({"120": -40_000}, {"1061": -2_000, "110": -38_000}),
        ({"120": -40_000, "1061": -9_500}, {"1061": -10_000, "110": -39_500}),
        ({"120": -40_000, "119": 10_000}, {"1061": -1_500, "110": -28_500}),
        ({"120": -4_000, "119": 10_000}, {"119": 6_000}),
        ({"129": 30_000, "110": -20_000}, {"119": 10_000}),
    ],
    ids=["5 %", "up to a tenth of capital", "after past losses", "all to losses", "a loss"],
)
def test_the_result_is_allocated_with_its_legal_reserve(before, after):
    books = books_of({"101": -100_000} | before, number=5)
    year_end.allocate_result(books)
    assert books.closing_balances() == in_cents({"101": -100_000} | after)


@pytest.mark.parametrize(
    ("balances", "paid"),
    [
        ({"120": -40_000, "110": -5_000}, 43_000),
        ({"110": -20_000, "701": -50_000}, 20_000),
        ({"110": -20_000, "613": 15_000}, 5_000),
        ({"110": -20_000, "613": 25_000}, 0),
        ({"110": -20_000, "1681": -1}, 0),
    ],
    ids=["closed year", "open profit", "open loss", "deep loss", "recovery"],
)
def test_a_dividend_stops_at_the_distributable_profit(balances, paid):
    balances = {"101": -100_000} | balances
    balances["512"] = -sum(balances.values())
    books = books_of(balances, number=5)
    year_end.allocate_result(books)
    plan = read_plan(books.setup, {"dividend": euros(100_000)})
    funding.raise_funds(books, company(balances), plan, {})
    assert figure("dividend_flow", books) == figure("cash_change", books) == -euros(paid)


def test_the_intermediate_balances_of_a_small_year():
    charges = {"601": 300, "604": 20, "613": 80, "623": 50, "635": 10, "6411": 200, "645": 80}
    charges |= {"658": 15, "6811": 60, "6611": 25, "695": 55}
    income = {"701": -1_000, "7135": -40, "7587": -12, "764": -8}
    year = Accounts(charges | income, {})
    expected = {"output": 1_040, "value_added": 590, "ebe": 300, "operating_result": 237}
    expected |= {"current_result": 220, "net_income": 165, "caf": 225, "contribution": 720}
    assert {key: FIGURES[key].amount(year) for key in expected} == expected
