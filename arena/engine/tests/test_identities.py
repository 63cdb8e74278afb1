"""What holds to the cent after every round, whatever a team decides."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.accounting.statements import FIGURES, Accounts
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.planning.forecast import forecast
from arena.engine.tests.random_games import (
    ROUNDS,
    SETUPS,
    Turn,
    economy_with,
    play,
    seeded,
    setup_of,
    turns,
)

SEEDS = st.integers(0, 2**128)
JUNK = st.one_of(
    st.none(),
    st.booleans(),
    st.floats(),
    st.decimals(),
    st.text(max_size=5),
    st.integers(),
    st.sampled_from([float("nan"), float("inf"), -1, 10**400, "59,90", [], {}, [1], b"1"]),
)
# As a pupil adds up each statement by hand, from the lines above the total.
SUMS = """
operating_income = revenue + stored_output + reversals + other_income
operating_charges = materials + other_purchases + marketing_costs + external_costs + taxes \
    + materials_change + temporary_staff + transport_costs \
    + wages + social_charges + depreciation + write_downs + other_costs
operating_result = operating_income - operating_charges
financial_result = financial_income - financial_charges
current_result = operating_result + financial_result
net_income = current_result + exceptional_result - income_tax
contribution = revenue - variable_costs
operating_result = contribution - fixed_costs
output = revenue + stored_output
value_added = output - consumption
ebe = value_added + subsidies - taxes - staff_costs
operating_result = ebe + other_operating + reversals - depreciation - write_downs
caf = ebe + other_operating + financial_result + exceptional_result - income_tax
caf = net_income + depreciation + write_downs - reversals
fixed_assets = gross_assets + accumulated_depreciation
current_assets = stock_value + receivables + vat_credit + placements + cash
total_assets = fixed_assets + current_assets
equity = capital + share_premium + reserves + retained_earnings + year_result
total_debts = debt + bank_credit + payables + tax_debts
total_liabilities = equity + total_debts
total_assets = total_liabilities
stable_funds = own_funds + depreciation_funds + write_down_funds + financial_debts
frng = stable_funds - stable_uses
bfre = operating_assets - operating_debts
bfr = bfre + bfrhe
bfr = bfre - other_debts
net_cash = frng - bfr
net_cash = cash_assets - cash_debts
operating_flow = caf_flow + stock_flow + receivables_flow + payables_flow + tax_flow
financing_flow = debt_flow + capital_flow + dividend_flow
cash_change = operating_flow + investment_flow + financing_flow
closing_cash = net_cash
""".strip().splitlines()
NEVER_NEGATIVE = (
    *("revenue", "stock_value", "receivables", "vat_credit", "placements", "cash"),
    *("fixed_assets", "debt", "bank_credit", "payables", "tax_debts", "reserves"),
)


def figures(movements, balances):
    return {key: figure.amount(Accounts(movements, balances)) for key, figure in FIGURES.items()}


def check_ledger(outlook, result):
    end = outlook.round_number * outlook.setup.days
    summed = Counter(outlook.company.balances)
    for entry in result.entries:
        assert sum(amount for _, amount in entry.lines) == 0
        assert end - outlook.setup.days < entry.day <= end
        for account, amount in entry.lines:
            assert type(amount) is int
            assert account != "512" or entry.journal == "BQ"
            summed[account] += amount
    assert {key: amount for key, amount in summed.items() if amount} == result.closing.balances
    if end % 360 == 0:
        assert not [account for account in result.closing.balances if account[0] in "67"]


def check_statements(before, now):
    for line in SUMS:
        total, _, *terms = line.split()
        signs = [1, *(1 if sign == "+" else -1 for sign in terms[1::2])]
        summed = sum(sign * now[key] for sign, key in zip(signs, terms[::2], strict=True))
        assert now[total] == summed, line
    assert [key for key in NEVER_NEGATIVE if now[key] < 0] == []
    assert now["net_cash"] - before["net_cash"] == now["cash_change"]
    brought_in = now["net_income"] + now["capital_flow"] + now["dividend_flow"]
    assert now["equity"] - before["equity"] == brought_in


def check_stock(opening, result, now):
    sales, batches = result.trace.sales, result.trace.supply.batches.values()
    units = sum(s.units for s in opening.stock.values()) + sum(b.units for b in batches)
    value = sum(s.value for s in opening.stock.values()) + sum(b.cost for b in batches)
    sold = sum(sales.sold.values()) + sales.special_order
    left = result.closing.stock.values()
    assert 0 <= sold <= units
    assert all(0 <= sales.sold[key] <= wanted for key, wanted in sales.demand.items())
    assert sum(stock.units for stock in left) == units - sold
    assert sum(stock.value for stock in left) == now["stock_value"]
    assert now["stock_value"] == value - now["variable_costs"]
    # The cost of sales is the weighted average cost, to within half a cent.
    assert 2 * abs(now["variable_costs"] * units - value * sold) <= units


def check_schedules(closing, end):
    """The ledger agrees with the invoices, loans and machines that are kept beside it."""
    balances = Counter(closing.balances)
    for account in ("411", "401", "44551", "44564", "44567", "44574"):
        assert balances[account] == sum(d.amount for d in closing.dues if d.account == account)
    assert -balances["519"] == sum(due.amount for due in closing.dues if due.discounted)
    assert all(due.last_day > end for due in closing.dues)
    assert -balances["164"] == sum(loan.balance for loan in closing.loans)
    assert balances["2154"] + balances["28154"] == sum(a.net_value for a in closing.assets)
    assert not any(balances[account] for account in ("44562", "44571", "457"))


def check_game(setup, game, seed):
    for outlook, _, result in play(setup, game, seed):
        now = figures(result.movements, result.closing.balances)
        check_ledger(outlook, result)
        check_statements(figures({}, outlook.company.balances), now)
        check_stock(outlook.company, result, now)
        check_schedules(result.closing, outlook.round_number * setup.days)
        # Only the VAT on the last day's factoring is left for the next return.
        left = result.closing.balances.get("44566", 0)
        assert abs(left - setup.purchase_vat_rate * result.movements.get("6225", 0)) <= 1
        assert result.closing.balances.get("512", 0) >= -result.trace.cash.overdraft_limit


@pytest.mark.parametrize(
    ("level", "period", "vat"), list(product(range(1, 7), ROUNDS, [False, True]))
)
def test_the_books_hold_for_any_decision(level, period, vat):
    setup = setup_of(level, period, vat)

    @seeded(2 * level + 1)
    @given(turns(setup), SEEDS)
    def holds(game, seed):
        check_game(setup, game, seed)

    holds()


@seeded(60)
@given(SETUPS, SEEDS, st.data())
def test_junk_never_crashes_a_round_or_unbalances_it(setup, seed, data):
    names = st.sampled_from([control.name for control in setup.controls] + ["", "unknown"])
    game = data.draw(st.lists(st.dictionaries(names, JUNK).map(Turn), min_size=2, max_size=5))
    check_game(setup, game, seed)


@pytest.mark.parametrize("level", range(1, 6))
def test_a_closed_lever_is_ignored(level):
    setup = setup_of(level, "quarter", False)
    closed = {
        control.name: list(control.options)[-1] if control.options else control.maximum
        for control in setup.controls
        if not control.is_open
    }
    assert read_plan(setup, closed) == read_plan(setup, {})
    assert read_plan(setup_of(6, "quarter", False), closed) != read_plan(setup, {})


@seeded(30)
@given(st.integers(1, 6), st.sampled_from(list(ROUNDS)), SEEDS, st.data())
def test_vat_moves_operating_income_only_through_the_invoices_factored(level, period, seed, data):
    plain, taxed = setup_of(level, period, False), setup_of(level, period, True)
    game = data.draw(turns(plain))
    # The same decisions on both sides, even if the suggested plan looks at the cash.
    played = list(play(plain, game, seed))
    same = [Turn(each.decision, turn.event) for each, turn in zip(played, game, strict=True)]
    for (*_, one), (*_, other) in zip(played, play(taxed, same, seed), strict=True):
        if one.plan != other.plan:
            break  # Dearer interest has left one of the two with less to spend.
        operating = [
            FIGURES["operating_result"].amount(Accounts(each.movements, {}))
            + each.movements.get("6225", 0)
            for each in (one, other)
        ]
        assert operating[0] == operating[1]
        if in_recovery(one.closing.balances) != in_recovery(other.closing.balances):
            break  # Cash alone has now barred one of the two from investing.


def test_vat_moves_the_working_capital():
    plain, taxed = (next(play(setup_of(1, "quarter", vat), [Turn({})])) for vat in (False, True))
    needs = {figures({}, each.result.closing.balances)["bfr"] for each in (plain, taxed)}
    assert len(needs) == 2


def without_surprises(data):
    for level in data["levels"]:
        level["event_rate"] = 0


def with_cash_customers(data):
    without_surprises(data)
    for segment in data["segments"].values():
        segment["payment_days"] = 0


CALM, CALM_AND_CASH = economy_with(without_surprises), economy_with(with_cash_customers)


def foreseen_and_real(setup, seed, data):
    highest = next(each.maximum for each in setup.controls if each.name == "expected_sales")
    for outlook, decision, real in play(setup, data.draw(turns(setup, events=False)), seed):
        demand = sum(real.trace.sales.demand.values())
        if (deal := real.plan.deal) and not deal.is_struck:  # A forecast trusts a counter.
            decision = decision | {"offer": "refuse"}
        if demand <= highest:
            foreseen = forecast(outlook, decision | {"expected_sales": demand})
            yield [
                figures(each.movements, each.closing.balances)
                | {"factoring": each.movements.get("6225", 0)}
                for each in (foreseen, real)
            ]


@seeded(20)
@given(SETUPS, SEEDS, st.data())
def test_a_right_estimate_forecasts_the_operating_result(options, seed, data):
    setup = Setup(CALM, options.level, options.period, options.vat)
    for foreseen, real in foreseen_and_real(setup, seed, data):
        for key in ("revenue", "variable_costs", "stock_value"):
            assert foreseen[key] == real[key], key
        # How much is factored depends on who pays when, which a forecast cannot know.
        surprise = real["factoring"] - foreseen["factoring"]
        assert real["operating_result"] == foreseen["operating_result"] - surprise


@seeded(20)
@given(SETUPS, SEEDS, st.data())
def test_it_forecasts_every_figure_when_customers_pay_alike(options, seed, data):
    """The split between segments is all that a forecast cannot know."""
    setup = Setup(CALM_AND_CASH, options.level, options.period)
    for foreseen, real in foreseen_and_real(setup, seed, data):
        assert foreseen == real
