"""Double-entry books. A debit is positive and a credit negative, so an entry sums to zero."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from arena.engine.accounting.money import Cents

Balances = Mapping[str, Cents]
Line = tuple[str, Cents]
Label = str | tuple[str, str]  # A key, alone or with the key of its subject.

OPENING_JOURNAL = "AN"
SALES_JOURNAL = "VE"
PURCHASES_JOURNAL = "AC"
BANK_JOURNAL = "BQ"
GENERAL_JOURNAL = "OD"
ALLOCATION_JOURNAL = "AF"
CLOSING_JOURNAL = "CL"

# These only carry balances from one year to the next: they are no part of a period's activity.
CARRYING_JOURNALS = frozenset({OPENING_JOURNAL, ALLOCATION_JOURNAL, CLOSING_JOURNAL})


class UnbalancedBooksError(Exception):
    """Debits and credits differ. Nothing that raises this may be published."""


class Entry(NamedTuple):
    day: int
    journal: str
    label: Label
    lines: tuple[Line, ...]

    def debits_first(self) -> list[Line]:
        """The lines in the order in which a journal shows them."""
        return sorted(self.lines, key=lambda line: line[1] < 0)


class Books:
    """One company's ledger while a round is being posted."""

    __slots__ = ("balances", "entries", "movements")

    def __init__(self, opening: Balances) -> None:
        self.balances = dict(opening)
        self.movements: dict[str, Cents] = {}
        self.entries: list[Entry] = []

    def post(self, day: int, journal: str, label: Label, *lines: Line) -> None:
        """Record an entry without its zero lines; an entry of zeros is not recorded."""
        kept = []
        gap = 0
        for line in lines:
            if line[1]:
                kept.append(line)
                gap += line[1]
        if gap:
            raise UnbalancedBooksError(f"{label}: debits exceed credits by {gap} cents")
        if not kept:
            return
        self.entries.append(Entry(day, journal, label, tuple(kept)))
        balances, movements = self.balances, self.movements
        is_activity = journal not in CARRYING_JOURNALS
        for account, amount in kept:
            balances[account] = balances.get(account, 0) + amount
            if is_activity:
                movements[account] = movements.get(account, 0) + amount

    def transfer(
        self, day: int, journal: str, label: Label, debit: str, credit: str, amount: Cents
    ) -> None:
        """`post` for two lines of the period's activity, which most entries are."""
        if amount:
            self.entries.append(Entry(day, journal, label, ((debit, amount), (credit, -amount))))
            balances, movements = self.balances, self.movements
            balances[debit] = balances.get(debit, 0) + amount
            balances[credit] = balances.get(credit, 0) - amount
            movements[debit] = movements.get(debit, 0) + amount
            movements[credit] = movements.get(credit, 0) - amount

    def balance(self, account: str) -> Cents:
        return self.balances.get(account, 0)

    def closing_balances(self) -> dict[str, Cents]:
        return {account: amount for account, amount in self.balances.items() if amount}


def total(balances: Balances, prefixes: tuple[str, ...]) -> Cents:
    """Debits less credits over the accounts that start with one of `prefixes`."""
    return sum(map(balances.__getitem__, _starting_with(tuple(balances), prefixes)))


@lru_cache(maxsize=4096)  # Companies keep much the same accounts.
def _starting_with(accounts: tuple[str, ...], prefixes: tuple[str, ...]) -> list[str]:
    return [account for account in accounts if account.startswith(prefixes)]


def replay_entries(opening: Balances, entries: Iterable[Entry]) -> Books:
    """Post `entries` afresh, which proves that each one balances."""
    books = Books(opening)
    for entry in entries:
        books.post(entry.day, entry.journal, entry.label, *entry.lines)
    return books
