"""The statements, the journal and the trial balance as one spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.money import Cents, in_euros
from arena.engine.accounting.statements import STATEMENTS, Accounts, Statement
from arena.exports.dates import entry_date
from arena.exports.journal import financial_years, game_journal, year_journal
from arena.scenarios.contract import Rules
from arena.words.accounts import account_name
from arena.words.entries import entry_label, labels_of
from arena.words.statements import caption, reading_note
from common.documents.sheets import Sheet, SheetRow, write_sheets

AMOUNT_WIDTH = 16


def write_workbook(
    company: str,
    periods: Sequence[tuple[str, Accounts]],
    entries: Iterable[Entry],
    rules: Rules,
) -> bytes:
    """`periods` gives each column its heading; `entries` starts with the opening ones."""
    entries = list(entries)
    sheets = [_statement(statement, periods) for statement in STATEMENTS]
    sheets += [_journal(entries, rules), _trial_balance(entries, rules.first_year)]
    return write_sheets(company, sheets)


def _statement(statement: Statement, periods: Sequence[tuple[str, Accounts]]) -> Sheet:
    rows = []
    for section in statement.sections:
        if section.key:
            rows.append(SheetRow([caption(section), *[None] * len(periods)], "section"))
        for figure in section.figures:
            amounts = [in_euros(figure.amount(accounts)) for _heading, accounts in periods]
            if figure.emphasis or any(amounts):  # As on the pages: a shop buys no raw materials.
                rows.append(SheetRow([caption(figure), *amounts], figure.emphasis))
    columns = [(_("En euros"), 56), *[(heading, AMOUNT_WIDTH) for heading, _accounts in periods]]
    note = reading_note(statement, dict(periods).values())
    return Sheet(caption(statement), columns, rows, note)


def _journal(entries: Sequence[Entry], rules: Rules) -> Sheet:
    rows, labels = [], labels_of(rules)
    for number, entry in enumerate(game_journal(entries), 1):
        label = entry_label(entry.label, labels)
        heading = (number, entry_date(entry.day, rules.first_year), entry.journal, label)
        rows += [
            SheetRow([*heading, account, account_name(account), *_sides(amount)])
            for account, amount in entry.debits_first()
        ]
    columns = [
        (_("Écriture"), 11),
        (_("Date"), 12),
        (_("Journal"), 11),
        (_("Libellé"), 46),
        (_("Compte"), 11),
        (_("Intitulé du compte"), 56),
        (_("Débit"), AMOUNT_WIDTH),
        (_("Crédit"), AMOUNT_WIDTH),
    ]
    return Sheet(_("Journal"), columns, rows, filtered=True)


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
            SheetRow([year, account, account_name(account), *map(_unless_zero, amounts)])
            for account, amounts in table.items()
        ]
        totals = [in_euros(sum(column)) for column in zip(*table.values(), strict=True)]
        rows.append(SheetRow([year, None, _("Totaux"), *totals], "total"))
    headings = (
        _("Total des débits"),
        _("Total des crédits"),
        _("Solde débiteur"),
        _("Solde créditeur"),
    )
    columns = [(_("Exercice"), 11), (_("Compte"), 11), (_("Intitulé du compte"), 56)]
    columns += [(heading, AMOUNT_WIDTH + 2) for heading in headings]
    note = _("Une balance par exercice, à-nouveaux compris, avant l’écriture de clôture.")
    return Sheet(_("Balance"), columns, rows, note)


def _sides(amount: Cents) -> tuple[Decimal | None, Decimal | None]:
    return _unless_zero(max(amount, 0)), _unless_zero(max(-amount, 0))


def _unless_zero(amount: Cents) -> Decimal | None:
    return in_euros(amount) if amount else None
