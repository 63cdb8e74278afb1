"""The quantity behind each sale and purchase of a forecast."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from arena.engine.accounting.ledger import Label
from arena.engine.accounting.money import Cents, whole
from arena.engine.company_round import Result
from arena.engine.inputs.setup import Setup
from arena.engine.planning.flows import Flow, party_of


class Driver(NamedTuple):
    product: str
    kind: Literal["sold", "launched", "subcontracted"]
    units: int


def drivers_of(setup: Setup, result: Result, flows: Iterable[Flow]) -> list[Driver | None]:
    """One for each flow. None where its amount follows no volume."""
    purchases, drivers = list(_purchases(setup, result)), list[Driver | None]()
    for flow in flows:
        bought = next((each for each in purchases if each[:2] == (flow.label, flow.amount)), None)
        if bought:
            purchases.remove(bought)
        drivers.append(bought[2] if bought else _sale(setup, result, flow))
    return drivers


def _sale(setup: Setup, result: Result, flow: Flow) -> Driver | None:
    key = party_of(flow.label).removeprefix("segment.")
    if flow.label != ("sales", f"segment.{key}"):
        return None
    product = setup.economy.segments[key].product
    planned = result.plan.products[product]
    # Those who took a markdown are on another invoice.
    units = -flow.amount // planned.price if planned.markdown else result.trace.sales.sold[key]
    return Driver(product, "sold", units)


def _purchases(setup: Setup, result: Result) -> Iterator[tuple[Label, Cents, Driver]]:
    economy = setup.economy
    label = economy.chart.purchases.label
    for product, batch in result.trace.supply.batches.items():
        launched = Driver(product, "launched", batch.launched)
        food = whole(batch.materials * economy.tax.food_share) if setup.vat else 0
        yield label, batch.materials - food, launched
        yield f"{label}.food", food, launched
        yield "supplies", batch.supplies, launched
        subcontracted = Driver(product, "subcontracted", batch.subcontracted)
        yield economy.chart.subcontracting.label, batch.subcontracting, subcontracted
