"""Contribution by product, market and channel, then the margin on each one's own fixed costs."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from arena.engine.accounting.money import Cents, apportion
from arena.engine.costing.filing import FIXED, OFF_MARKET, Filing
from arena.engine.records import Invoice, PlantRound

Axis = Literal["product", "market", "channel"]

# The fixed costs that would go with a product, a market or a channel.
SPECIFIC: dict[Axis, tuple[str, ...]] = {
    "product": ("development", "write_down", "reversal"),
    "market": ("marketing", "offices", "exchange"),
    "channel": ("channels",),
}


class Sale(NamedTuple):
    product: str
    market: str
    channel: str
    units: int
    revenue: Cents
    transport: Cents
    cost: Cents  # The variable part of its production cost.

    @property
    def contribution(self) -> Cents:
        return self.revenue - self.cost - self.transport


class Margin(NamedTuple):
    units: int
    revenue: Cents
    transport: Cents
    cost: Cents
    specific: dict[str, Cents]  # By nature.

    @property
    def contribution(self) -> Cents:
        return self.revenue - self.cost - self.transport

    @property
    def margin(self) -> Cents:
        return self.contribution - sum(self.specific.values())


def sales_of(plant: PlantRound, invoices: Sequence[Invoice]) -> list[Sale]:
    """A product costs the same wherever it is sold. Its sales off the markets make one line."""
    sales = []
    for product, card in plant.goods.items():
        listed = [each for each in invoices if each.product == product and each.market]
        apart = [each for each in invoices if each.product == product and not each.market]
        units = [each.units for each in listed]
        costs = apportion(card.sold.variable, [*units, card.sold.units - sum(units)])[:-1]
        sales += [Sale(*each, cost) for each, cost in zip(listed, costs, strict=True)]
        rest = card.sold.variable - sum(costs) + card.cleared.variable
        if apart or rest:
            sold, revenue = sum(x.units for x in apart), sum(x.revenue for x in apart)
            sales.append(Sale(product, OFF_MARKET, OFF_MARKET, sold, revenue, 0, rest))
    return sales


def margins_by(
    axis: Axis, keys: Iterable[str], sales: Sequence[Sale], filing: Filing
) -> dict[str, Margin]:
    """Of those that sold or cost anything."""
    margins = {}
    for key in (*keys, OFF_MARKET):
        own = [sale for sale in sales if getattr(sale, axis) == key]
        specific = {nature: filing.total(nature, of=[key]) for nature in SPECIFIC[axis]}
        if own or any(specific.values()):
            margins[key] = Margin(
                sum(sale.units for sale in own),
                sum(sale.revenue for sale in own),
                sum(sale.transport for sale in own),
                sum(sale.cost for sale in own),
                specific,
            )
    return margins


def common_natures(axis: Axis) -> tuple[str, ...]:
    return tuple(nature for nature in FIXED if nature not in SPECIFIC[axis])


def operating_result(axis: Axis, margins: Iterable[Margin], filing: Filing) -> Cents:
    return sum(each.margin for each in margins) - filing.total(*common_natures(axis))


def contribution_by_hour(
    plant: PlantRound, product: str, margin: Margin, good_units: int
) -> dict[str, float]:
    """What an hour of each workshop earns on this product. `good_units` came out of them."""
    return {
        key: margin.contribution / margin.units * good_units / hours
        for key, centre in plant.centres.items()
        if margin.units and (hours := centre.hours.get(product))
    }
