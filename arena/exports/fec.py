"""The journal as a Fichier des écritures comptables (FEC)."""

from collections.abc import Iterable

from arena.engine.accounting.ledger import Entry
from arena.engine.accounting.money import Cents, in_euros
from arena.exports.dates import entry_date
from arena.exports.journal import financial_years, game_journal, year_journal
from arena.scenarios.contract import Rules
from arena.words.accounts import JOURNALS, account_name
from arena.words.entries import entry_label, labels_of
from common.languages import speaking

__all__ = ["COLUMNS", "fec_name", "financial_years", "write_fec"]

COLUMNS = (
    "JournalCode",
    "JournalLib",
    "EcritureNum",
    "EcritureDate",
    "CompteNum",
    "CompteLib",
    "CompAuxNum",
    "CompAuxLib",
    "PieceRef",
    "PieceDate",
    "EcritureLib",
    "Debit",
    "Credit",
    "EcritureLet",
    "DateLet",
    "ValidDate",
    "Montantdevise",
    "Idevise",
)
# Accounting software expects account numbers of one length.
ACCOUNT_DIGITS = 6


def fec_name(company: int, year: int) -> str:
    """SirenFECAAAAMMJJ, with the year's closing date: the tax office's validator reads no other."""
    return f"{_fictitious_siren(company)}FEC{year}1231.txt"


@speaking("fr")  # The law defines the file in French.
def write_fec(entries: Iterable[Entry], rules: Rules, year: int | None = None) -> str:
    """The whole game, or one of its `financial_years` with the balances brought forward."""
    first_year, labels = rules.first_year, labels_of(rules)
    journal = game_journal(entries) if year is None else year_journal(entries, first_year, year)
    rows = ["\t".join(COLUMNS)]
    for number, entry in enumerate(journal, 1):
        date = f"{entry_date(entry.day, first_year):%Y%m%d}"
        shared = dict.fromkeys(COLUMNS, "") | {
            "JournalCode": entry.journal,
            "JournalLib": str(JOURNALS[entry.journal]),
            "EcritureNum": str(number),
            "EcritureDate": date,
            "PieceRef": f"{entry.journal}{number:05}",
            "PieceDate": date,
            # The format has no quoting, so a label can hold neither a tab nor a line break.
            "EcritureLib": " ".join(entry_label(entry.label, labels).split()),
            "ValidDate": date,
        }
        for account, amount in entry.debits_first():
            row = shared | {
                "CompteNum": account.ljust(ACCOUNT_DIGITS, "0"),
                "CompteLib": account_name(account),
                "Debit": _amount(max(amount, 0)),
                "Credit": _amount(max(-amount, 0)),
            }
            rows.append("\t".join(row.values()))
    return "\n".join(rows) + "\n"


def _fictitious_siren(company: int) -> str:
    """It starts with four zeros, to pass for no real company's, and ends with its Luhn key."""
    digits = f"{company % 10_000:08}"
    weighted = (int(digit) * (1 + place % 2) for place, digit in enumerate(digits))
    return f"{digits}{-sum(sum(divmod(each, 10)) for each in weighted) % 10}"


def _amount(cents: Cents) -> str:
    return str(in_euros(cents)).replace(".", ",")
