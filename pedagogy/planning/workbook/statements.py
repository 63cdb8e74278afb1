"""The workbook's cash budget, trial balance and statements, all summed from its operations."""

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import Balances
from arena.engine.accounting.money import in_euros
from arena.engine.accounting.statements import Accounts, Figure, Statement
from arena.engine.planning.cash_budget import BANK_LINE, LINES, PAYMENTS, RECEIPTS, line_of
from arena.words.accounts import account_name
from arena.words.statements import caption
from common.documents.sheets import Formula, Sheet, SheetRow
from pedagogy.planning.tables import line_caption, line_emphasis, month_names
from pedagogy.planning.workbook import addresses as at
from pedagogy.planning.workbook.addresses import FIRST_ROW
from pedagogy.planning.workbook.operations import Operations

_OPENING, _MOVED, _CLOSING = "CDE"  # The trial balance's columns.


class Statements:
    def __init__(self, operations: Operations, opening: Balances) -> None:
        self._operations, self._opening = operations, opening
        used = {accounts.BANK, *opening}
        for flow in operations.flows:
            used |= {flow.account, flow.vat_account, flow.through}
        if accounts.VAT_PAYABLE in used:
            used.add(accounts.VAT_CREDIT)
        self._rows = {account: row for row, account in enumerate(sorted(used - {""}), FIRST_ROW)}

    def trial_balance(self) -> Sheet:
        column, rows = self._operations.column, []
        for account, row in self._rows.items():
            moved = (
                f"SUMIF({column(at.THROUGH)},B{row},{column(at.OWING)})"
                f"-SUMIF({column(at.OF_ACCOUNT)},B{row},{column(at.AMOUNT)})"
                f"-SUMIF({column(at.VAT_ACCOUNT)},B{row},{column(at.VAT)})"
            )
            if account == accounts.BANK:
                moved += f"+SUM({column(at.PAID)})"
            opening, closing = (
                in_euros(self._opening.get(account, 0)),
                f"{_OPENING}{row}+{_MOVED}{row}",
            )
            rows.append(
                SheetRow(
                    [account_name(account), int(account), opening, Formula(moved), Formula(closing)]
                )
            )
        last = max(self._rows.values())
        totals = [Formula(f"ROUND(SUM({at.column_to(each, last)}),2)") for each in "CDE"]
        rows.append(SheetRow([_("Écart, qui doit rester nul"), None, *totals], "total"))
        columns = [(_("Intitulé du compte"), 56), (_("Compte"), 9)]
        columns += [(name, 16) for name in (_("Solde initial"), _("Mouvements"), _("Solde final"))]
        note = _("Un solde débiteur est positif\u00a0; un solde créditeur, négatif.")
        return Sheet(at.sheet_title("accounts"), columns, rows, note)

    def statement(self, statement: Statement) -> Sheet:
        columns = {_OPENING: _("Ouverture"), _CLOSING: _("Prévision")}
        if statement.sections[0].figures[0].basis == "movements":
            columns = {_MOVED: _("Prévision")}
        rows = []
        for section in statement.sections:
            rows.append(SheetRow([caption(section), *[None] * len(columns)], "section"))
            for figure in section.figures:
                if figure.emphasis or figure.with_bank or self._rows_of(figure):
                    sums = [self._sum(figure, column) for column in columns]
                    rows.append(SheetRow([caption(figure), *sums], figure.emphasis))
        headings = [(_("En euros"), 56), *((name, 16) for name in columns.values())]
        return Sheet(caption(statement), headings, rows)

    def cash_budget(self, months: int) -> Sheet:
        column = self._operations.column
        used = {line_of(flow) for flow in self._operations.flows if flow.through}
        used |= {"sales_collected", "opening_bank"}
        lines = [line for line in LINES if line in used or line_emphasis(line)]
        lines += [BANK_LINE, "final_bank"]
        row_of = {line: row for row, line in enumerate(lines, FIRST_ROW)}

        def formula(line: str, month: int) -> str:
            here = {key: f"{at.letter(month + 1)}{row}" for key, row in row_of.items()}
            if line in ("receipts", "payments"):
                parts = [
                    here[key]
                    for key in (RECEIPTS if line == "receipts" else PAYMENTS)
                    if key in here
                ]
                return f"SUM({parts[0]}:{parts[-1]})"
            if line == "opening_bank" and month:
                return f"{at.letter(month)}{row_of['closing_bank']}"
            if line == "opening_bank":
                return at.on("accounts", f"{_OPENING}{self._rows[accounts.BANK]}")
            if line == "closing_bank":
                return "{opening_bank}+{receipts}-{payments}".format_map(here)
            if line == "final_bank":
                return f"{here['closing_bank']}+{here[BANK_LINE]}"
            paid = f"SUMIF({column(at.LINE)},$A{row_of[line]},{column(at.month_column(month))})"
            return f"-{paid}" if line in PAYMENTS else paid

        rows = []
        for line in lines:
            first = months - 1 if line in (BANK_LINE, "final_bank") else 0
            cells = [Formula(formula(line, month)) for month in range(first, months)]
            rows.append(
                SheetRow([line_caption(line), *[None] * first, *cells], line_emphasis(line))
            )
        headings = [(_("En euros"), 40), *((name, 15) for name in month_names(months))]
        return Sheet(_("Budget de trésorerie"), headings, rows)

    def _rows_of(self, figure: Figure) -> list[int]:
        no_books = Accounts({}, {})
        return [row for account, row in self._rows.items() if figure.counts(account, no_books)]

    def _sum(self, figure: Figure, column: str) -> Formula:
        cells = [at.on("accounts", f"{column}{row}") for row in self._rows_of(figure)]
        if figure.with_bank:
            bank = at.on("accounts", f"{column}{self._rows[accounts.BANK]}")
            cells.append(f"{'MAX' if figure.sign > 0 else 'MIN'}(0,{bank})")
        return Formula(f"{'' if figure.sign > 0 else '-'}SUM({','.join(cells) or 0})")
