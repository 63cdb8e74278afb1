"""Gains and losses on a foreign currency, and its forward sale.

The rate moves once, after teams have decided, and then holds until the close. The round's invoices
therefore stand at the closing rate, and no difference is ever left unrealised.
"""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import BANK_JOURNAL, GENERAL_JOURNAL
from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.plan import Plan
from arena.engine.market.outlets import open_markets, rate_of
from arena.engine.records import Exchange
from arena.engine.state import Company


def settle_currencies(
    books: Bookkeeper, company: Company, plan: Plan, index: float
) -> dict[str, Exchange]:
    """Once the round is invoiced. `index` is the company's new `exchange`."""
    settled = {}
    for key in open_markets(books.setup, company):
        territory = books.setup.economy.markets[key]
        if not territory.currency:
            continue
        before, rate = rate_of(territory, company.exchange), rate_of(territory, index)
        owed, gain = _revalue(books, company, key, rate / before)
        _book(books, GENERAL_JOURNAL, f"exchange.{key}", accounts.CUSTOMERS, gain)
        exposed = owed + sum([each.revenue for each in books.invoices if each.market == key])
        hedged = whole(exposed / rate * plan.part("hedge", key) / 100)
        forward = round(before * (1 - territory.currency.hedge_fee), 4)
        on_hedge = whole(hedged * (forward - rate))
        _book(books, BANK_JOURNAL, f"hedge.{key}", accounts.BANK, on_hedge)
        settled[key] = Exchange(before, rate, forward, gain, hedged, on_hedge)
    return settled


def _revalue(books: Bookkeeper, company: Company, market: str, move: float) -> tuple[Cents, Cents]:
    """The opening invoices at the new rate, and the gain. A discounted bill is the bank's risk."""
    owed = gain = 0
    # The opening dues still stand first in the schedule.
    for place, due in enumerate(company.dues):
        if not due.discounted and books.setup.exports.get(due.party) == market:
            amount = whole(due.amount * move)
            books.dues[place] = due._replace(amount=amount)
            owed, gain = owed + amount, gain + amount - due.amount
    return owed, gain


def _book(books: Bookkeeper, journal: str, label: str, account: str, gain: Cents) -> None:
    """On trade, these are operating items, and a hedge follows what it covers (ANC 2015-05)."""
    result = accounts.EXCHANGE_GAINS if gain > 0 else accounts.EXCHANGE_LOSSES
    books.post(books.end, journal, label, (account, gain), (result, -gain))
