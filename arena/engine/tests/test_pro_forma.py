"""The pro-forma statements and the financing plan, on cases that can be checked on paper."""

from collections import Counter
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from arena.engine.accounting.opening import open_company
from arena.engine.accounting.statements import NET_CASH, NET_INCOME, REVENUE
from arena.engine.finance.loans import take_loan
from arena.engine.planning.cash_budget import cash_lines
from arena.engine.planning.financing_plan import financing_plan
from arena.engine.planning.forecast import look_ahead
from arena.engine.planning.pro_forma import pro_forma
from arena.engine.state import World
from arena.engine.tests.paper_economy import PLAIN, paper
from arena.engine.tests.random_games import SETUPS, play, seeded, turns

PLAN = PLAIN | {"expected_sales": 3000, "maintenance": 400_000}


def opening(setup):
    return look_ahead(setup, World(), open_company(setup.economy)[0], 1)


def months_in_euros(outlook, decision, change=0):
    lines = cash_lines(pro_forma(outlook, decision, change).flows, outlook.setup.months)
    return {key: [round(each / 100) for each in row] for key, row in lines.items() if any(row)}


def test_customers_who_pay_at_45_days_bring_half_a_month_in_the_second():
    # 150,000 € of sales and 60,000 € of purchases in the quarter, a third each month.
    lines = months_in_euros(opening(paper(shops={"payment_days": 45})), PLAN)
    assert lines == {
        "sales_collected": [0, 25_000, 50_000],
        "purchases_paid": [20_000] * 3,
        "expenses_paid": [4667] * 3,
        "staff_paid": [10_000] * 3,
    }


def test_the_next_quarter_collects_what_was_left_owing():
    outlook = opening(paper(shops={"payment_days": 45}))
    company = pro_forma(outlook, PLAN).result.closing
    lines = months_in_euros(outlook._replace(round_number=2, company=company), PLAN)
    assert lines["receivables_collected"] == [50_000, 25_000, 0]


def test_a_month_s_vat_is_paid_in_the_next():
    # 20 % of 150,000 € collected, less 20 % of 60,000 € and of 14,000 €: 15,200 € a quarter.
    lines = months_in_euros(opening(replace(paper(), vat=True)), PLAN)
    assert lines["sales_collected"] == [60_000] * 3
    assert lines["vat_paid"] == [0, 5067, 5067]


def test_a_loan_comes_first_and_a_machine_is_paid_last():
    lines = months_in_euros(opening(paper()), PLAN | {"borrowing": 3_000_000, "machines": 1})
    assert lines["funds_raised"] == [30_000, 0, 0]
    assert lines["investments_paid"] == [0, 0, 20_000]


def test_invoices_that_the_bank_takes_keep_their_months():
    setup = paper(shops={"payment_days": 80})
    lines = months_in_euros(opening(setup), PLAN | {"marketing": 5_000_000})
    assert lines["sales_collected"] == [0, 0, 16_667]
    assert lines["bank_steps_in"][:2] == [0, 0]
    assert lines["bank_steps_in"][2] > 0


def test_the_low_case_leaves_a_stock_and_the_high_case_stops_at_it():
    outlook = opening(paper())
    low, high = (pro_forma(outlook, PLAN, change) for change in (-0.2, 0.2))
    assert REVENUE.amount(low.accounts) == 2400 * 5000
    assert low.result.closing.stock["speaker"].units == 600
    assert REVENUE.amount(high.accounts) == 3000 * 5000


@seeded(6)
@given(st.data())
def test_flows_move_every_account_as_the_entries_do(data):
    setup = data.draw(SETUPS)
    for outlook, decision, _ in play(setup, data.draw(turns(setup))):
        planned, moved = pro_forma(outlook, decision), Counter()
        for flow in planned.flows:
            cash = flow.cash_by(setup.days)
            moved[flow.account] += flow.amount
            moved[flow.vat_account] += flow.vat
            moved[flow.through] -= flow.amount + flow.vat + cash
            moved["512"] += cash
        posted = Counter()
        for entry in planned.result.entries:
            for account, amount in entry.lines if entry.journal != "CL" else ():
                posted[account] += amount
        assert {key: cents for key, cents in moved.items() if key and cents} == {
            key: cents for key, cents in posted.items() if cents
        }


def test_a_steady_company_s_financing_plan():
    # A quarter brings 46,000 € before depreciation. Half of a quarter's sales stay owing.
    setup = paper(shops={"payment_days": 45})
    untaxed = {"tax": setup.economy.tax.model_copy(update={"rate": 0})}
    setup = replace(setup, economy=setup.economy.model_copy(update=untaxed))
    years = financing_plan(opening(setup), PLAN | {"machines": 1}, loan=take_loan(6_000_000, 0, 60))
    first, second, _ = years
    assert first.resources == {
        "caf": 18_400_000,
        "new_capital": 0,
        "new_loans": 6_000_000,
        "bfr_fall": 0,
    }
    assert first.uses == {
        "investments": 2_000_000,
        "bfr_rise": 7_500_000,
        "repayments": 1_200_000,
        "dividends": 0,
    }
    assert first.closing_cash == 1_000_000 + 24_400_000 - 10_700_000
    assert second.balance == 18_400_000 - 1_200_000
    assert all(year.closing_cash == NET_CASH.amount(year.accounts) for year in years)


def test_a_losing_plan_shows_all_that_it_lacks():
    years = financing_plan(opening(paper()), PLAN | {"price": 3000})
    assert NET_INCOME.amount(years[0].accounts) < 0
    # 14,000 € leave each quarter, far past an overdraft of 30,000 €.
    assert [year.closing_cash for year in years] == [-4_600_000, -10_200_000, -15_800_000]
