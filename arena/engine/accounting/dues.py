"""Receivables and payables, by due date.

Trade is spread evenly over a round, so what it leaves owing falls due evenly over a span of days.
"""

from typing import NamedTuple

from arena.engine.accounting.accounts import CUSTOMERS
from arena.engine.accounting.money import Cents, prorate


class Due(NamedTuple):
    account: str
    party: str  # The key of a label.
    amount: Cents  # Positive when it is owed to the company.
    first_day: int
    last_day: int
    discounted: bool = False


def split_at(due: Due, day: int) -> tuple[Cents, Due | None]:
    """What has fallen due by `day`, and what is left."""
    if day >= due.last_day:
        return due.amount, None
    if day <= due.first_day:
        return 0, due
    paid = prorate(due.amount, day - due.first_day, due.last_day - due.first_day)
    return paid, Due(due.account, due.party, due.amount - paid, day, due.last_day, due.discounted)


def take_receivables(dues: list[Due], wanted: Cents) -> tuple[list[Due], list[Due]]:
    """Take up to `wanted` from the invoices that no bank holds yet: (taken, left)."""
    taken, left = [], []
    for due in dues:
        if wanted <= 0 or due.account != CUSTOMERS or due.discounted:
            left.append(due)
            continue
        part = min(wanted, due.amount)
        wanted -= part
        taken.append(due._replace(amount=part))
        if part < due.amount:
            left.append(due._replace(amount=due.amount - part))
    return taken, left
