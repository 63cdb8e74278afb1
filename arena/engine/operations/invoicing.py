"""Sales by product, market and channel, and what being in each market and channel costs."""

from collections.abc import Mapping

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.money import apportion, whole
from arena.engine.inputs.plan import Plan
from arena.engine.market.outlets import Outlets
from arena.engine.records import Invoice
from arena.engine.state import Company


def invoice_outlets(
    books: Bookkeeper, plan: Plan, outlets: Outlets, sold: Mapping[str, int]
) -> None:
    """`sold` is by line. A market's channels share its units by their reach."""
    setup, prices = books.setup, plan.prices
    for key, units in setup.by_listing(sold).items():
        if not units:
            continue
        product, market, _ = setup.listings[key]
        channels = outlets[market]
        parts = apportion(units, [each.reach for each in channels])
        for (channel, _, kept, transport, days), part in zip(channels, parts, strict=True):
            if part:
                revenue = part * whole(prices[key] * kept)
                books.sell(f"sale.{key}.{channel}", revenue, days)
                books.invoices.append(
                    Invoice(product, market, channel, part, revenue, part * transport)
                )


def pay_for_outlets(
    books: Bookkeeper, company: Company, plan: Plan, outlets: Outlets
) -> dict[str, int]:
    """Returns the markets abroad, each with the rounds left before it opens."""
    setup, economy = books.setup, books.setup.economy
    carriage: dict[str, int] = {}
    for each in books.invoices:
        label = f"transport.{each.market}.{each.channel}"
        carriage[label] = carriage.get(label, 0) + each.transport
    for label, amount in carriage.items():
        books.buy(label, accounts.TRANSPORT, amount)
    for key in outlets:
        books.buy(f"marketing.{key}", accounts.ADVERTISING, plan.part("marketing", key))
        books.buy(f"office.{key}", accounts.OVERHEADS, setup.flow(economy.markets[key].overheads))
    for key in economy.channels:
        books.buy(f"distribution.{key}", accounts.ADVERTISING, plan.part("distribution", key))
    waits = dict(company.markets)
    for key in plan.split["entry"]:
        books.buy(f"entry.{key}", accounts.CONSULTANTS, economy.markets[key].entry_cost)
        waits[key] = economy.markets[key].entry_rounds
    return {key: max(0, wait - 1) for key, wait in waits.items()}
