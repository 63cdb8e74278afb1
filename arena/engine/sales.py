"""From demand to invoices: sales stop at the stock."""

from dataclasses import dataclass

from arena.engine import accounts
from arena.engine.bookkeeper import Bookkeeper
from arena.engine.events import Effects
from arena.engine.ledger import GENERAL_JOURNAL
from arena.engine.money import apportion, whole
from arena.engine.plan import Plan
from arena.engine.state import Company
from arena.engine.stock import Stock, issue, receive
from arena.engine.supply import Supply


@dataclass(frozen=True, slots=True)
class Sales:
    demand: dict[str, int]  # By segment.
    sold: dict[str, int]
    special_order: int  # Units delivered.


def deliver(
    books: Bookkeeper,
    company: Company,
    plan: Plan,
    supply: Supply,
    demand: dict[str, int],
    effects: Effects,
) -> tuple[Sales, dict[str, Stock]]:
    """Serve the special order first, then segments under contract, then the others pro rata."""
    segments = books.setup.economy.segments
    delay = effects.get("payment_days", 1)
    sold: dict[str, int] = {}
    closing = {}
    special = 0
    for product, batch in supply.batches.items():
        opening = company.stock[product]
        stock = receive(opening, batch.units, batch.cost) if batch.units else opening
        ordered = _deliver_special_order(books, plan, product, stock.units, delay)
        special += ordered
        wanted = {key: units for key, units in demand.items() if segments[key].product == product}
        first = {key: units for key, units in wanted.items() if segments[key].served_first}
        others = {key: units for key, units in wanted.items() if key not in first}
        served = _ration(first, stock.units - ordered)
        served |= _ration(others, stock.units - ordered - sum(served.values()))
        for key, units in served.items():
            segment = segments[key]
            amount = units * plan.products[product].price
            books.sell(segment.name, amount, whole(segment.payment_days * delay))
        sold |= served
        _, closing[product] = issue(stock, ordered + sum(served.values()))
        change = closing[product].value - opening.value
        books.post(
            books.end,
            GENERAL_JOURNAL,
            "Variation du stock, au coût moyen pondéré",
            (accounts.FINISHED_GOODS, change),
            (accounts.STOCK_CHANGE, -change),
        )
    return Sales(demand, sold, special), closing


def _ration(wanted: dict[str, int], available: int) -> dict[str, int]:
    if sum(wanted.values()) <= available:
        return wanted
    return dict(zip(wanted, apportion(available, list(wanted.values())), strict=True))


def _deliver_special_order(
    books: Bookkeeper, plan: Plan, product: str, available: int, delay: float
) -> int:
    setup = books.setup
    if not plan.special_order:
        return 0
    order = setup.special_order(books.end // setup.days)
    if order.product != product:
        return 0
    promised = setup.flow(order.units)
    delivered = min(promised, available)
    books.sell(order.customer, delivered * order.price, whole(order.payment_days * delay))
    if missing := promised - delivered:
        penalty = whole(missing * order.price * order.penalty)
        books.pay("Pénalité de livraison incomplète", accounts.CONTRACT_PENALTIES, penalty)
        books.notice("order_short", missing)
    return delivered
