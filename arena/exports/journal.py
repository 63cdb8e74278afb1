"""The entries that an export holds: those of a whole game, or of one financial year."""

from collections.abc import Iterable
from operator import attrgetter

from arena.engine.accounting.calendar import YEAR, financial_year
from arena.engine.accounting.ledger import CLOSING_JOURNAL, OPENING_JOURNAL, Entry, replay_entries


def financial_years(entries: Iterable[Entry], first_year: int) -> list[int]:
    return sorted({first_year - 1 + financial_year(entry.day) for entry in entries})


def game_journal(entries: Iterable[Entry]) -> list[Entry]:
    """By date, and short of a final closing entry, which would blank the income statement."""
    journal = sorted(entries, key=attrgetter("day"))
    if journal and journal[-1].journal == CLOSING_JOURNAL:
        journal.pop()
    return journal


def year_journal(entries: Iterable[Entry], first_year: int, year: int) -> list[Entry]:
    """One year before its closing, led by the balances that the earlier years leave."""
    number = year - first_year + 1
    earlier, own = [], []
    for entry in entries:
        if financial_year(entry.day) < number:
            earlier.append(entry)
        elif financial_year(entry.day) == number:
            own.append(entry)
    if not own:
        raise ValueError(f"the books have no entry in {year}")
    if lines := tuple(sorted(replay_entries({}, earlier).closing_balances().items())):
        own.insert(0, Entry((number - 1) * YEAR + 1, OPENING_JOURNAL, "brought_forward", lines))
    return game_journal(own)
