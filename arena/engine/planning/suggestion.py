"""The suggested plan: a safe, unambitious decision that a beginner can start from."""

from collections.abc import Mapping

from arena.engine.accounting.money import price_rounding
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Value
from arena.engine.inputs.plan import admitted
from arena.engine.operations.strengths import maintenance_need
from arena.engine.planning.estimate import Demand, DemandCurve
from arena.engine.planning.forecast import Outlook


def suggested_plan(outlook: Outlook) -> dict[str, Value]:
    """It keeps its markup when materials rise. It never borrows: that is for a team to foresee."""
    setup = outlook.setup
    decision = setup.written_levers(setup.economy.suggested)
    decision["maintenance"] = maintenance_need(setup, outlook.company)
    if any(event.departures for event in setup.economy.events.values()):  # It replaces leavers.
        decision["hiring"] = max(0, setup.economy.staff.headcount - outlook.company.headcount)
    for key, product in setup.economy.products.items():
        surcharge = product.materials * (outlook.effects.get("materials_cost", 1) - 1)
        markup = product.suggested_price / max(1, product.materials + product.supplies)
        step = price_rounding(product.suggested_price)
        rise = step * round(surcharge * markup / step)
        decision[setup.name_of("price", key)] = product.suggested_price + rise
    return admitted(setup, decision | plan_volumes(outlook, decision))


def plan_volumes(
    outlook: Outlook, decision: Mapping[str, Value], spare_stock: float = 0
) -> dict[str, Value]:
    offer = outlook.offer(decision)
    return volumes_for(outlook, offer, DemandCurve(outlook, offer), spare_stock)


def volumes_for(
    outlook: Outlook, offer: Offer, curve: Demand, spare_stock: float
) -> dict[str, Value]:
    """A sales estimate for each product, and the production that covers it, scrap included."""
    setup, company = outlook.setup, outlook.company
    order = setup.special_order(outlook.round_number)
    good = 1 - offer.supply.scrap_rate
    volumes: dict[str, Value] = {}
    demand = {key: curve.units(key, planned.price) for key, planned in offer.plan.products.items()}
    for product, planned in offer.plan.products.items():
        expected, lot = demand[product], setup.economy.products[product].lot
        needed = expected * (1 + spare_stock) - company.stock[product].units
        needed += offer.plan.lot(product) - planned.subcontracting
        if offer.plan.special_order and order.product == product:
            needed += setup.flow(order.units)
        if not setup.economy.holds_stock:  # A quota: the room that the other products leave.
            needed = offer.supply.capacity - (sum(demand.values()) - expected)
        production = _rough(max(0, needed) / good, lot) if good else 0
        volumes[setup.name_of("expected_sales", product)] = _rough(expected, lot)
        volumes[setup.name_of("production", product)] = min(production, offer.supply.capacity)
    return volumes


def _rough(units: float, lot: int) -> int:
    return round(units / lot) * lot
