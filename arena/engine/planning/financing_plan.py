"""A three-year financing plan: the team's decision, carried on round after round."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import CAF, FIGURES, NET_CASH, Accounts
from arena.engine.company_round import Result
from arena.engine.dilemmas.sequels import running_sequels
from arena.engine.finance.loans import Loan
from arena.engine.inputs.levers import Value, recurring
from arena.engine.planning.forecast import Outlook, forecast
from arena.engine.planning.pro_forma import never_rescued, with_demand
from arena.engine.planning.renewal import habitual_renewals
from arena.engine.planning.suggestion import plan_volumes

YEARS = 3
FROM_LEVEL = 4


class PlanYear(NamedTuple):
    """Twelve months, counted from the start of the open round."""

    resources: dict[str, Cents]  # caf, new_capital, new_loans, bfr_fall
    uses: dict[str, Cents]  # investments, bfr_rise, repayments, dividends
    opening_cash: Cents  # Net cash.
    accounts: Accounts  # Any figure of the statements can be read on these.

    @property
    def total_resources(self) -> Cents:
        return sum(self.resources.values())

    @property
    def total_uses(self) -> Cents:
        return sum(self.uses.values())

    @property
    def balance(self) -> Cents:
        return self.total_resources - self.total_uses

    @property
    def closing_cash(self) -> Cents:
        return self.opening_cash + self.balance


def financing_plan(
    outlook: Outlook, decision: Mapping[str, Value], change: float = 0, loan: Loan | None = None
) -> list[PlanYear]:
    """The team keeps its prices, its budgets and the share of the market that it expects now. It
    makes what it sells, and renews a product that ages.
    One-off acts are not repeated, and the bank never steps in.

    `change` moves demand, as in a low case. `loan` is a further one, received on the first day.
    """
    outlook = never_rescued(outlook)
    cash, received = total(outlook.company.balances, ("5",)), Counter[str]()
    if loan:
        received.update({accounts.BANK: loan.balance, accounts.BANK_LOANS: -loan.balance})
        balances, loans = Counter(outlook.company.balances), (*outlook.company.loans, loan)
        balances.update(received)
        company = replace(outlook.company, balances=dict(balances), loans=loans)
        outlook = outlook._replace(company=company)
    rounds = _rounds(outlook, with_demand(outlook.setup, decision, change))
    years: list[PlanYear] = []
    for _ in range(YEARS):
        results = [next(rounds) for _ in range(YEAR // outlook.setup.days)]
        years.append(_year(results, cash, Counter() if years else received))
        cash = NET_CASH.amount(years[-1].accounts)
    return years


def _rounds(outlook: Outlook, decision: Mapping[str, Value]) -> Iterator[Result]:
    """Each forecast is the next one's last round, so the team's estimate carries on as a share."""
    # A sequel that has yet to come is kept from the team.
    known = running_sequels(outlook.setup, outlook.company, outlook.round_number)
    standing = recurring(outlook.setup.open_controls, decision)
    while True:
        yield (result := forecast(outlook, decision))
        deals = tuple(deal._replace(has_sequel=deal.key in known) for deal in result.closing.deals)
        company = replace(result.closing, deals=deals)
        outlook = outlook._replace(round_number=outlook.round_number + 1, company=company)
        decision = standing | habitual_renewals(outlook, company.models)
        decision |= plan_volumes(outlook, decision)


def _year(results: list[Result], opening_cash: Cents, received: Counter[str]) -> PlanYear:
    movements = received.copy()
    for result in results:
        movements.update(result.movements)
    books = Accounts(movements, results[-1].closing.balances)
    lines = [line for result in results for entry in result.entries for line in entry.lines]
    repaid = sum(amount for account, amount in lines if account.startswith("16") and amount > 0)

    def flow(key: str) -> Cents:
        return FIGURES[key].amount(books)

    bfr_change = CAF.amount(books) - flow("operating_flow")
    resources = {
        "caf": CAF.amount(books),
        "new_capital": flow("capital_flow"),
        "new_loans": flow("debt_flow") + repaid,
        "bfr_fall": max(0, -bfr_change),
    }
    uses = {
        "investments": -flow("investment_flow"),
        "bfr_rise": max(0, bfr_change),
        "repayments": repaid,
        "dividends": -flow("dividend_flow"),
    }
    return PlanYear(resources, uses, opening_cash, books)
