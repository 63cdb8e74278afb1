"""Statements and cash budgets as rows, ready for a page or a sheet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import FIGURES, STATEMENTS, Accounts, Emphasis, Statement
from arena.engine.planning.cash_budget import BANK_LINE, bank_s_total, cash_budget
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.pro_forma import ProForma
from arena.words.planning import CASH_LINES
from arena.words.statements import caption

INCOME_STATEMENT, BALANCE_SHEET = (
    next(each for each in STATEMENTS if each.key == key) for key in ("resultat", "bilan")
)
_CASH_EMPHASIS: dict[str, Emphasis] = {
    "receipts": "subtotal",
    "payments": "subtotal",
    "closing_bank": "total",
    "final_bank": "total",
}


class Row(NamedTuple):
    line: str
    amounts: Sequence[Cents | None]


def line_caption(line: str) -> str:
    return str(CASH_LINES[line]) if line in CASH_LINES else caption(FIGURES[line])


def line_emphasis(line: str) -> Emphasis:
    return _CASH_EMPHASIS.get(line, "") if line in CASH_LINES else FIGURES[line].emphasis


def month_names(months: int) -> list[str]:
    return [_("Mois %(number)s") % {"number": number} for number in range(1, months + 1)]


def shown_rows(cells: Mapping[str, Sequence[Cents | None]]) -> list[Row]:
    """A line that is nil all along is left out: a shop buys no raw materials."""
    return [
        Row(line, amounts)
        for line, amounts in cells.items()
        if any(amounts) or line_emphasis(line) or line == "opening_bank"
    ]


def statement_sections(
    statement: Statement, columns: Sequence[Accounts]
) -> list[tuple[str, list[Row]]]:
    return [
        (caption(part), shown_rows({f.key: list(map(f.amount, columns)) for f in part.figures}))
        for part in statement.sections
    ]


def opening_bank(outlook: Outlook) -> Cents:
    return outlook.company.balances.get(accounts.BANK, 0)


def cash_cells(outlook: Outlook, planned: ProForma) -> dict[str, Sequence[Cents | None]]:
    months = outlook.setup.months
    cells = cash_budget(planned.flows, months, opening_bank(outlook))
    if not (bank := bank_s_total(planned.flows)):
        return dict(cells)
    before: list[Cents | None] = [None] * (months - 1)
    final = cells["closing_bank"][-1] + bank
    return {**cells, BANK_LINE: [*before, bank], "final_bank": [*before, final]}
