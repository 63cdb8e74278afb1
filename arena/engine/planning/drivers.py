"""The quantity behind each sale and purchase of a forecast."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from arena.engine.accounting.ledger import Label
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.stock import Stock
from arena.engine.company_round import Result
from arena.engine.inputs.markets import joined
from arena.engine.inputs.setup import Setup
from arena.engine.planning.flows import Flow


class Driver(NamedTuple):
    kind: Literal["sold", "carried", "launched", "subcontracted"]
    units: int
    product: str = ""
    market: str = ""
    channel: str = ""
    used: Mapping[str, int] = {}  # For what products share, such as hours: each one's units.


# An entry's label, its amount where several entries have that label, and its driver.
_Known = tuple[Label, Cents | None, Driver]


def drivers_of(setup: Setup, result: Result, flows: Iterable[Flow]) -> list[Driver | None]:
    """One for each flow. None where its amount follows no volume."""
    known = [*_sales(setup, result), *_purchases(setup, result)]
    drivers: list[Driver | None] = []
    for flow in flows:
        matches = (k for k in known if k[0] == flow.label and k[1] in (None, flow.amount))
        if found := None if flow.is_brought_forward else next(matches, None):
            known.remove(found)
        drivers.append(_at_full_price(result, flow, found[2]) if found else None)
    return drivers


def stock_left(result: Result, product: str) -> Stock:
    """At variable cost, with what has become obsolete."""
    if result.trace.plant and (goods := result.trace.plant.goods.get(product)):
        return Stock(goods.closing.units, goods.closing.variable)
    return result.closing.stock[product]


def _at_full_price(result: Result, flow: Flow, driver: Driver) -> Driver:
    """Customers who took a markdown are on another invoice."""
    if driver.kind == "sold" and (planned := result.plan.products[driver.product]).markdown:
        return driver._replace(units=-flow.amount // planned.price)
    return driver


def _sales(setup: Setup, result: Result) -> Iterator[_Known]:
    if not setup.economy.markets:
        for key, units in result.trace.sales.sold.items():
            yield ("sales", f"segment.{key}"), None, Driver("sold", units, setup.lines[key].product)
    carried = Counter[tuple[str, str]]()
    for product, market, channel, units, *_ in result.trace.invoices:
        party = joined("sale", product, market, channel)
        yield ("sales", party), None, Driver("sold", units, product, market, channel)
        carried[market, channel] += units
    for outlet, units in carried.items():
        yield joined("transport", *outlet), None, Driver("carried", units, "", *outlet)


def _purchases(setup: Setup, result: Result) -> Iterator[_Known]:
    economy, plant = setup.economy, result.trace.plant
    label = economy.chart.purchases.label
    for product, batch in result.trace.supply.batches.items():
        launched = Driver("launched", batch.launched, product)
        subcontracted = Driver("subcontracted", batch.subcontracted, product)
        if plant:
            yield f"supplies.{product}", None, launched
            yield f"subcontracting.{product}", None, subcontracted
            continue
        food = whole(batch.materials * economy.tax.food_share) if setup.vat else 0
        yield label, batch.materials - food, launched
        yield f"{label}.food", food, launched
        yield "supplies", batch.supplies, launched
        yield economy.chart.subcontracting.label, batch.subcontracting, subcontracted
    if plant:
        used = {product: each.units for product, each in plant.store.used.items()}
        yield label, None, Driver("launched", plant.store.bought.units, used=used)
        for key, centre in plant.centres.items():
            hours = sum(centre.hours.values())
            yield f"operators.{key}", None, Driver("launched", hours, used=centre.hours)
