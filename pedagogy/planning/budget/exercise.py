"""What a student is given to work from, and the budget that follows from it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import Label, total
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import REVENUE, Accounts, Figure
from arena.engine.inputs.levers import Decision
from arena.engine.planning.cash_budget import (
    PAYMENTS,
    cash_budget,
    cash_total,
    is_bank_s_doing,
    line_of,
)
from arena.engine.planning.drivers import drivers_of, stock_left
from arena.engine.planning.flows import Flow, kind_of
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma, pro_forma
from pedagogy.planning.options import Kind
from pedagogy.planning.tables import INCOME_STATEMENT, line_emphasis, opening_bank

_INCOME, CHARGES, _RESULTS = (section.figures for section in INCOME_STATEMENT.sections)
# Each total of the income statement, as the lines that it adds and those that it takes away.
_TOTALS = {
    "operating_income": ([each.key for each in _INCOME if not each.emphasis], []),
    "operating_charges": ([each.key for each in CHARGES if not each.emphasis], []),
    "operating_result": (["operating_income"], ["operating_charges"]),
    "financial_result": (["financial_income"], ["financial_charges"]),
    "current_result": (["operating_result", "financial_result"], []),
    "net_income": (["current_result", "exceptional_result"], ["income_tax"]),
}
ROUNDING = 5  # Cents. Sharing an entry between its flows can leave as much to settle.
INCOME_FIGURES = (*_INCOME, *CHARGES, *_RESULTS)


class Given(NamedTuple):
    """One assumption. Its amount has the sign that it takes on its line."""

    line: str
    label: Label
    account: str
    amount: Cents
    units: int = 0  # If it is given as a quantity and a unit price.
    product: str = ""
    vat_rate: float = 0
    first_day: int = 0
    last_day: int = 0
    is_brought_forward: bool = False


class TaxBase(NamedTuple):
    """Where the year's tax stands as the round opens."""

    rate: float
    reduced_rate: float
    reduced_profit: Cents  # The part of a year's profit that bears the reduced rate.
    profit: Cents  # So far, before tax, less the losses of earlier years.
    booked: Cents

    def charge(self, result: Cents) -> Cents:
        taxed = max(0, self.profit + result)
        reduced = min(taxed, self.reduced_profit)
        return whole(reduced * self.reduced_rate + (taxed - reduced) * self.rate) - self.booked


class Exercise(BaseModel):
    kind: Kind
    givens: list[Given]
    answers: dict[str, list[Cents]]  # Each line in its order, with an amount for each column.
    tax: TaxBase | None = None

    @property
    def columns(self) -> int:
        return len(next(iter(self.answers.values())))

    def is_given(self, line: str, column: int) -> bool:
        return line == "opening_bank" and not column

    def follows(self, line: str, column: int, cells: Mapping[str, Sequence[Cents]]) -> Cents | None:
        """What this cell is, given the cells before it. None if it comes from assumptions alone."""
        if self.kind == "cash":
            return cash_total(line, column, cells)

        def sum_of(*lines: str) -> Cents:
            return sum(cells[each][0] for each in lines if each in cells)

        if line == "income_tax" and self.tax:
            return self.tax.charge(sum_of("current_result", "exceptional_result"))
        return sum_of(*_TOTALS[line][0]) - sum_of(*_TOTALS[line][1]) if line in _TOTALS else None


def exercise_of(kind: Kind, outlook: Outlook, decision: Decision) -> Exercise:
    """It stops short of overdraft interest and of any rescue, which follow from the answer."""
    planned = pro_forma(outlook, decision)
    planned = planned._replace(flows=[flow for flow in planned.flows if not is_bank_s_doing(flow)])
    return (_cash_exercise if kind == "cash" else _income_exercise)(outlook, planned)


def _cash_exercise(outlook: Outlook, planned: ProForma) -> Exercise:
    givens, days = list[Given](), outlook.setup.days
    for flow, given in _givens(outlook, planned):
        line = line_of(flow)
        given = given._replace(line=line, amount=flow.amount * (1 if line in PAYMENTS else -1))
        if flow.label == "vat_return" and givens and givens[-1].label == flow.label:
            given = given._replace(account="", amount=given.amount + givens.pop().amount)
        is_later = flow.is_brought_forward and flow.first_day >= days
        if flow.through and not is_later and abs(flow.amount) > ROUNDING:
            givens.append(given)
    answers = cash_budget(planned.flows, outlook.setup.months, opening_bank(outlook))
    return Exercise(kind="cash", givens=givens, answers=_asked(answers, givens, "opening_bank"))


def _income_exercise(outlook: Outlook, planned: ProForma) -> Exercise:
    givens = []
    for flow, given in _givens(outlook, planned):
        figure = _figure_of(flow.account)
        if figure and kind_of(flow.label) not in ("corporate_tax", "stock_change"):
            givens.append(given._replace(line=figure.key, amount=figure.sign * flow.amount))
    givens += _stocks(outlook, planned)
    answers = {
        figure.key: [sum(given.amount for given in givens if given.line == figure.key)]
        for figure in INCOME_FIGURES
    }
    exercise = Exercise(
        kind="income",
        givens=givens,
        answers=_asked(answers, givens, "income_tax"),
        tax=tax_base(outlook, planned),
    )
    for line, cells in exercise.answers.items():
        if (amount := exercise.follows(line, 0, exercise.answers)) is not None:
            cells[0] = amount
    return exercise


def tax_base(outlook: Outlook, planned: ProForma) -> TaxBase:
    tax, balances = outlook.setup.economy.tax, outlook.company.balances
    booked = balances.get(accounts.INCOME_TAX, 0)
    profit = booked - total(balances, accounts.INCOME_AND_CHARGES) - outlook.company.tax_losses
    revenue = REVENUE.amount(planned.accounts) - total(balances, REVENUE.prefixes)
    reduced_profit = tax.reduced_profit if revenue <= tax.reduced_revenue else 0
    return TaxBase(tax.rate, min(tax.rate, tax.reduced_rate), reduced_profit, profit, booked)


def _givens(outlook: Outlook, planned: ProForma) -> Iterator[tuple[Flow, Given]]:
    drivers = drivers_of(outlook.setup, planned.result, planned.flows)
    for flow, driver in zip(planned.flows, drivers, strict=True):
        units, product = (driver.units, driver.product) if driver else (0, "")
        timing = flow.first_day, flow.last_day, flow.is_brought_forward
        yield flow, Given("", flow.label, flow.account, 0, units, product, flow.vat_rate, *timing)


def _stocks(outlook: Outlook, planned: ProForma) -> Iterator[Given]:
    chart = outlook.setup.economy.chart
    if figure := _figure_of(chart.stock_change):
        for product, opening in outlook.company.stock.items():
            closing = stock_left(planned.result, product)
            for label, stock, sign in (
                ("opening_stock", opening, 1),
                ("closing_stock", closing, -1),
            ):
                if stock.value:
                    amount = sign * figure.sign * stock.value
                    yield Given(figure.key, label, chart.stock, amount, stock.units, product)


def _figure_of(account: str) -> Figure | None:
    lines = (figure for figure in INCOME_FIGURES if not figure.emphasis)
    return next((figure for figure in lines if figure.counts(account, Accounts({}, {}))), None)


def _asked(
    answers: dict[str, list[Cents]], givens: list[Given], always: str
) -> dict[str, list[Cents]]:
    lines = {always} | {given.line for given in givens}
    return {line: cells for line, cells in answers.items() if line in lines or line_emphasis(line)}
