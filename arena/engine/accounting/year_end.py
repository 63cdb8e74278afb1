"""Corporate tax, the closing of the year, and the allocation of its result."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.dues import Due
from arena.engine.accounting.ledger import (
    ALLOCATION_JOURNAL,
    CLOSING_JOURNAL,
    GENERAL_JOURNAL,
    Balances,
    Line,
    total,
)
from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.parameters import Tax


def corporate_tax(tax: Tax, profit: Cents, revenue: Cents) -> Cents:
    """A small company's first euros of profit bear the reduced rate (CGI, article 219)."""
    reduced = min(profit, tax.reduced_profit) if revenue <= tax.reduced_revenue else 0
    return whole(reduced * min(tax.reduced_rate, tax.rate) + (profit - reduced) * tax.rate)


def tax_so_far(books: Bookkeeper, losses: Cents) -> Cents:
    """On the year's profit up to now, whether or not it has been charged."""
    revenue = -total(books.balances, ("70",))
    return corporate_tax(books.setup.economy.tax, max(0, _pre_tax_profit(books) - losses), revenue)


def _pre_tax_profit(books: Bookkeeper) -> Cents:
    return books.balance(accounts.INCOME_TAX) - total(books.balances, accounts.INCOME_AND_CHARGES)


def charge_tax(books: Bookkeeper, losses: Cents) -> Cents:
    """Bring the tax charge up to date for the year so far; return the losses to carry forward.

    Each round bears its own share, so the last of the year is not charged for all of them.
    """
    accrued, owed = books.balance(accounts.INCOME_TAX), tax_so_far(books, losses)
    books.post(
        books.end,
        GENERAL_JOURNAL,
        "corporate_tax",
        (accounts.INCOME_TAX, owed - accrued),
        (accounts.TAX_PAYABLE, accrued - owed),
    )
    if books.end % YEAR:
        return losses
    if owed:
        day = books.end + books.setup.economy.tax.payment_days
        books.dues.append(Due(accounts.TAX_PAYABLE, "corporate_tax", -owed, day, day))
    profit = _pre_tax_profit(books)
    _close_year(books)
    return max(0, losses - profit)


def allocate_result(books: Bookkeeper) -> None:
    if lines := allocation(books.setup.economy.tax, books.balances):
        books.post(books.start + 1, ALLOCATION_JOURNAL, "allocation", *lines)


def distributable(tax: Tax, balances: Balances) -> Cents:
    """Retained earnings once the legal reserve and all losses, this year's too, are covered."""
    allocated = dict(allocation(tax, balances)).get(accounts.RETAINED_EARNINGS, 0)
    running_loss = max(0, total(balances, accounts.INCOME_AND_CHARGES))
    return max(0, -balances.get(accounts.RETAINED_EARNINGS, 0) - allocated - running_loss)


def _close_year(books: Bookkeeper) -> None:
    cleared = [
        (account, -amount)
        for account, amount in sorted(books.balances.items())
        if account.startswith(accounts.INCOME_AND_CHARGES)
    ]
    profit = sum(amount for _, amount in cleared)
    result = accounts.YEAR_PROFIT if profit >= 0 else accounts.YEAR_LOSS
    books.post(books.end, CLOSING_JOURNAL, "year_closing", *cleared, (result, -profit))


def allocation(tax: Tax, balances: Balances) -> list[Line]:
    if loss := balances.get(accounts.YEAR_LOSS, 0):
        absorbed = min(loss, -balances.get(accounts.RETAINED_EARNINGS, 0))
        return [
            (accounts.RETAINED_EARNINGS, absorbed),
            (accounts.RETAINED_LOSSES, loss - absorbed),
            (accounts.YEAR_LOSS, -loss),
        ]
    if profit := -balances.get(accounts.YEAR_PROFIT, 0):
        made_good = min(profit, balances.get(accounts.RETAINED_LOSSES, 0))
        ceiling = whole(-balances.get(accounts.CAPITAL, 0) * tax.legal_reserve_ceiling)
        room = max(0, ceiling + balances.get(accounts.LEGAL_RESERVE, 0))
        reserve = min(room, whole((profit - made_good) * tax.legal_reserve_rate))
        return [
            (accounts.YEAR_PROFIT, profit),
            (accounts.RETAINED_LOSSES, -made_good),
            (accounts.LEGAL_RESERVE, -reserve),
            (accounts.RETAINED_EARNINGS, made_good + reserve - profit),
        ]
    return []
