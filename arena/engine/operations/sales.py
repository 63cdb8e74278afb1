"""From demand to invoices: sales stop at the stock."""

from dataclasses import dataclass

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.engine.accounting.money import whole
from arena.engine.accounting.stock import Stock, issue, receive
from arena.engine.inputs.plan import Plan, ProductPlan
from arena.engine.market.events import Effects
from arena.engine.market.outlets import Outlets
from arena.engine.operations.invoicing import invoice_outlets
from arena.engine.operations.rationing import grouped, ration, ration_by_contract
from arena.engine.operations.supply import Supply
from arena.engine.records import Invoice
from arena.engine.state import Company


@dataclass(frozen=True, slots=True)
class Sales:
    demand: dict[str, int]  # By line.
    sold: dict[str, int]
    special_order: int  # Units delivered, with those of an offer's lot.
    cleared: int = 0  # Units that only a markdown sold.


def deliver(
    books: Bookkeeper,
    company: Company,
    plan: Plan,
    supply: Supply,
    demand: dict[str, int],
    effects: Effects,
    outlets: Outlets,
) -> tuple[Sales, dict[str, Stock]]:
    """Serve the special order and a lot, then segments under contract, then the rest pro rata."""
    economy = books.setup.economy
    segments, lines, chart = economy.segments, books.setup.lines, economy.chart
    delay = effects.get("payment_days", 1)
    sold: dict[str, int] = {}
    closing = {}
    special = cleared = 0
    asked_for = grouped(lines, demand)
    for product, batch in supply.batches.items():
        opening = company.stock[product]
        stock = receive(opening, batch.units, batch.cost) if batch.units else opening
        ordered = _deliver_special_order(books, plan, product, stock.units, delay)
        lot = _deliver_lot(books, plan, product, stock.units - ordered) if plan.deal else 0
        ordered += lot
        special += ordered
        wanted = asked_for.get(product, {})
        served = ration_by_contract(lines, wanted, stock.units - ordered)
        planned, gone = plan.products[product], ordered + sum(served.values())
        bargains, at_full_price = 0, served
        if planned.markdown:
            bargains, at_full_price = _mark_down(
                books, planned, served, max(0, opening.units - lot), stock.units - gone
            )
        if outlets and at_full_price:
            invoice_outlets(books, plan, outlets, at_full_price)
        for key, units in () if outlets else at_full_price.items():
            segment = segments[key]
            amount, term = units * planned.price, whole(segment.payment_days * delay)
            books.sell(f"segment.{key}", amount, term)
            if rate := economy.products[product].commission:
                books.buy(f"commissions.{key}", accounts.COMMISSIONS, whole(amount * rate), term)
        sold |= served
        cleared += bargains
        closing[product] = issue(stock, gone + bargains)[1] if economy.holds_stock else Stock()
        change = closing[product].value - opening.value
        label = f"stock_change.{product}" if outlets else "stock_change"
        books.transfer(books.end, GENERAL_JOURNAL, label, chart.stock, chart.stock_change, change)
    return Sales(demand, sold, special, cleared), closing


def _mark_down(
    books: Bookkeeper, planned: ProductPlan, served: dict[str, int], old: int, left: int
) -> tuple[int, dict[str, int]]:
    """Sell `old` units at a discount: how many more that sells, and who still pays in full."""
    market, discount = books.setup.economy.market, planned.markdown / 100
    customers = sum(served.values())
    windfall = min(old, int(customers * market.markdown_windfall))
    bargains = min(old - windfall, left, int(customers * market.bargain_hunting * discount))
    books.sell("markdowns", (bargains + windfall) * whole(planned.price * (1 - discount)), 0)
    return bargains, ration(served, customers - windfall)


def _deliver_lot(books: Bookkeeper, plan: Plan, product: str, available: int) -> int:
    if not (plan.deal and (promised := plan.lot(product))):
        return 0
    delivered = min(promised, available)
    books.sell(plan.deal.label, delivered * plan.deal.price, 0)
    books.invoices.append(Invoice(product, "", "", delivered, delivered * plan.deal.price))
    if delivered < promised:
        books.notice("lot_short", promised - delivered)
    return delivered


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
    party = setup.customer_labels[(books.start // setup.days) % len(setup.customer_labels)]
    books.sell(party, delivered * order.price, whole(order.payment_days * delay))
    books.invoices.append(Invoice(product, "", "", delivered, delivered * order.price))
    if missing := promised - delivered:
        penalty = whole(missing * order.price * order.penalty)
        books.pay("delivery_penalty", accounts.CONTRACT_PENALTIES, penalty)
        books.notice("order_short", missing)
    return delivered
