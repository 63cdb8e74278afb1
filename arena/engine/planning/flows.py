"""A round's entries as the rows of a budget: what each is for, and when it reaches the bank.

The ledger dates a round's trade on its last day, though it is spread evenly over the round. A flow
keeps that spread, which is all that a monthly budget or a spreadsheet needs.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.calendar import MONTH
from arena.engine.accounting.dues import Due, split_at
from arena.engine.accounting.ledger import CLOSING_JOURNAL, Entry, Label
from arena.engine.accounting.money import Cents
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company

Terms = Mapping[tuple[str, str], int]  # In days, by account and party.

INVOICED_VAT = (
    accounts.VAT_COLLECTED,
    accounts.VAT_TO_COLLECT,
    accounts.VAT_ON_PURCHASES,
    accounts.VAT_ON_ASSETS,
    accounts.VAT_TO_DEDUCT,
)
_OWING = (accounts.CUSTOMERS, accounts.SUPPLIERS, accounts.VAT_PAYABLE, accounts.VAT_CREDIT)
_SETTLEMENTS = ("collection", "payment")
_TRADE = ("60", "61", "62", "63", "64", "70")


class Flow(NamedTuple):
    """Days count from the start of the round. Amounts are debits: a sale's is negative."""

    label: Label
    account: str
    amount: Cents
    vat: Cents = 0
    vat_account: str = ""
    # The bank, or the account in which it waits to be paid. Empty if it is never paid.
    through: str = ""
    first_day: int = 0  # It falls due evenly between these two.
    last_day: int = 0

    @property
    def is_brought_forward(self) -> bool:
        """Left owing by an earlier round, so this one only settles it."""
        return self.account == self.through

    @property
    def vat_rate(self) -> float:
        return round(self.vat / self.amount, 3) if self.vat else 0

    def cash_by(self, day: int) -> Cents:
        """What it has brought to the bank, or taken from it, by the end of that day."""
        due = Due(self.through, "", -self.amount - self.vat, self.first_day, self.last_day)
        return split_at(due, day)[0] if self.through and day else 0

    def cash_in(self, month: int) -> Cents:
        return self.cash_by(month * MONTH) - self.cash_by((month - 1) * MONTH)


def terms_of(dues: Iterable[Due], end: int) -> Terms:
    """From what a round leaves owing, where its own invoices come last."""
    return {(due.account, due.party): due.last_day - end for due in dues}


def flows_of(
    setup: Setup, opening: Company, round_number: int, entries: Iterable[Entry], terms: Terms
) -> list[Flow]:
    """Over the round, they move the bank and every other account exactly as `entries` do."""
    start = (round_number - 1) * setup.days
    flows = [
        Flow(party, account, -amount, 0, "", account, first_day - start, last_day - start)
        for account, party, amount, first_day, last_day, discounted, *_ in opening.dues
        if account not in INVOICED_VAT and not discounted
    ]
    settled = Counter[tuple[str, str]]()
    for entry in entries:
        if isinstance(entry.label, tuple) and entry.label[0] in _SETTLEMENTS:
            for account, amount in entry.lines:
                if account != accounts.BANK:
                    settled[account, entry.label[1]] -= amount
        elif entry.journal != CLOSING_JOURNAL:
            flows += _flows_in(entry, start, setup.days, terms)
    for flow in flows:
        if flow.through not in ("", accounts.BANK):
            settled[flow.through, party_of(flow.label)] -= flow.cash_by(setup.days)
    # What was settled off its schedule, as when customers are offered a discount to pay early.
    return flows + [
        Flow(party, account, -amount, 0, "", accounts.BANK, setup.days, setup.days)
        for (account, party), amount in settled.items()
        if amount
    ]


def kind_of(label: Label) -> str:
    """A label's key, without its subject."""
    return label.partition(".")[0] if isinstance(label, str) else label[0]


def party_of(label: Label) -> str:
    return "vat" if label == "vat_return" else label if isinstance(label, str) else label[1]


def _flows_in(entry: Entry, start: int, days: int, terms: Terms) -> Iterator[Flow]:
    label, used = entry.label, [account for account, _ in entry.lines]
    through = next((each for each in (accounts.BANK, *_OWING) if each in used), "")
    is_invoice = through and label != "vat_return"
    vat_account = next((each for each in used if is_invoice and each in INVOICED_VAT), "")
    vat = sum(amount for account, amount in entry.lines if account == vat_account)
    if through in _OWING:
        term = terms.get((through, party_of(label)), days)
        first, last = term, term + days
    elif entry.day <= start + 1:
        first, last = 0, 0
    elif _is_spread(label, used):
        first, last = 0, days
    else:
        first, last = days, days
    for account, amount in [line for line in entry.lines if line[0] not in (through, vat_account)]:
        yield Flow(label, account, amount, vat, vat_account, through, first, last)
        vat, vat_account = 0, ""


def _is_spread(label: Label, used: list[str]) -> bool:
    if accounts.FACTORING_FEES in used:
        return False
    return label in ("instalments", "vat_return") or any(each.startswith(_TRADE) for each in used)
