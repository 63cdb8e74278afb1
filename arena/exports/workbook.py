"""The statements, the journal and the trial balance as one spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from arena.engine.accounting.accounts import account_name
from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.money import Cents, in_euros
from arena.engine.accounting.statements import STATEMENTS, Accounts, Statement
from arena.exports.dates import entry_date
from arena.exports.journal import financial_years, game_journal, year_journal
from common.documents.sheets import Row, Sheet, write_sheets

AMOUNT_WIDTH = 16


def write_workbook(
    company: str,
    periods: Sequence[tuple[str, Accounts]],
    entries: Iterable[Entry],
    first_year: int,
) -> bytes:
    """`periods` gives each column its heading; `entries` starts with the opening ones."""
    entries = list(entries)
    sheets = [_statement(statement, periods) for statement in STATEMENTS]
    sheets += [_journal(entries, first_year), _trial_balance(entries, first_year)]
    return write_sheets(company, sheets)


def _statement(statement: Statement, periods: Sequence[tuple[str, Accounts]]) -> Sheet:
    rows = []
    for section in statement.sections:
        if section.title:
            rows.append(Row([section.title, *[None] * len(periods)], "section"))
        for figure in section.figures:
            amounts = [in_euros(figure.amount(accounts)) for _, accounts in periods]
            if figure.emphasis or any(amounts):  # As on the pages: a shop buys no raw materials.
                rows.append(Row([figure.label, *amounts], figure.emphasis))
    columns = [("En euros", 56), *[(heading, AMOUNT_WIDTH) for heading, _ in periods]]
    note = statement.note_for(accounts for _, accounts in periods)
    return Sheet(statement.title, columns, rows, note)


def _journal(entries: Sequence[Entry], first_year: int) -> Sheet:
    rows = []
    for number, entry in enumerate(game_journal(entries), 1):
        heading = (number, entry_date(entry.day, first_year), entry.journal, entry.label)
        rows += [
            Row([*heading, account, account_name(account), *_sides(amount)])
            for account, amount in entry.debits_first()
        ]
    columns = [
        ("Écriture", 11),
        ("Date", 12),
        ("Journal", 11),
        ("Libellé", 46),
        ("Compte", 11),
        ("Intitulé du compte", 56),
        ("Débit", AMOUNT_WIDTH),
        ("Crédit", AMOUNT_WIDTH),
    ]
    return Sheet("Journal", columns, rows, filtered=True)


def _trial_balance(entries: Sequence[Entry], first_year: int) -> Sheet:
    rows = []
    for year in financial_years(entries, first_year):
        debits, credits = Counter[str](), Counter[str]()
        for entry in year_journal(entries, first_year, year):
            for account, amount in entry.lines:
                (debits if amount > 0 else credits)[account] += abs(amount)
        table = {}
        for account in sorted(debits | credits):
            debit, credit = debits[account], credits[account]
            table[account] = (debit, credit, max(debit - credit, 0), max(credit - debit, 0))
        rows += [
            Row([year, account, account_name(account), *map(_unless_zero, amounts)])
            for account, amounts in table.items()
        ]
        totals = [in_euros(sum(column)) for column in zip(*table.values(), strict=True)]
        rows.append(Row([year, None, "Totaux", *totals], "total"))
    headings = ("Total des débits", "Total des crédits", "Solde débiteur", "Solde créditeur")
    columns = [("Exercice", 11), ("Compte", 11), ("Intitulé du compte", 56)]
    columns += [(heading, AMOUNT_WIDTH + 2) for heading in headings]
    note = "Une balance par exercice, à-nouveaux compris, avant l’écriture de clôture."
    return Sheet("Balance", columns, rows, note)


def _sides(amount: Cents) -> tuple[Decimal | None, Decimal | None]:
    return _unless_zero(max(amount, 0)), _unless_zero(max(-amount, 0))


def _unless_zero(amount: Cents) -> Decimal | None:
    return in_euros(amount) if amount else None
