"""The suggested plan: a safe, unambitious decision that a beginner can start from."""

from collections.abc import Mapping

from arena.engine.accounting.money import price_rounding
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Value
from arena.engine.inputs.plan import admitted
from arena.engine.inputs.setup import Setup
from arena.engine.operations.development import ending
from arena.engine.operations.feasibility import on_sale
from arena.engine.operations.strengths import maintenance_need
from arena.engine.operations.supply import uptime
from arena.engine.operations.workshops import units_at_mix
from arena.engine.planning.estimate import Demand, DemandCurve
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.prospects import Prospects
from arena.engine.planning.renewal import habitual_renewals


def suggested_plan(outlook: Outlook) -> dict[str, Value]:
    """It keeps its markup when materials rise. It never borrows: that is for a team to foresee."""
    setup = outlook.setup
    decision = setup.written_decision(setup.economy.suggested)
    decision["maintenance"] = maintenance_need(setup, outlook.company)
    if any(event.departures for event in setup.economy.events.values()):  # It replaces leavers.
        decision["hiring"] = max(0, setup.economy.staff.headcount - outlook.company.headcount)
    for key, (name, _, usual) in setup.listings.items():
        product = setup.economy.products[name]
        surcharge = product.materials * (outlook.effects.get("materials_cost", 1) - 1)
        markup = usual / max(1, product.materials + product.supplies)
        step = price_rounding(usual)
        rise = step * round(surcharge * markup / step)
        decision[setup.name_of("price", key)] = usual + rise
    decision |= habitual_renewals(outlook, outlook.company.models)
    return admitted(setup, decision | plan_volumes(outlook, decision))


def plan_volumes(
    outlook: Outlook, decision: Mapping[str, Value], spare_stock: float = 0
) -> dict[str, Value]:
    offer = outlook.offer(decision)
    return volumes_for(outlook, offer, demand_of(outlook, offer), spare_stock)


def demand_of(outlook: Outlook, offer: Offer) -> Demand:
    return Prospects(outlook, offer) if offer.outlets else DemandCurve(outlook, offer)


def volumes_for(
    outlook: Outlook, offer: Offer, curve: Demand, spare_stock: float
) -> dict[str, Value]:
    """A sales estimate for each listing, and the production that covers it, scrap included."""
    setup, company, products = outlook.setup, outlook.company, outlook.setup.economy.products
    order = setup.special_order(outlook.round_number)
    good = 1 - offer.supply.scrap_rate
    volumes: dict[str, Value] = {}
    demand = dict.fromkeys(products, 0.0)
    for key, price in offer.plan.prices.items():
        product, expected = setup.listings[key].product, curve.units(key, price)
        demand[product] += expected
        volumes[setup.name_of("expected_sales", key)] = _rough(expected, products[product].lot)
    launches, last_round = {}, ending(setup, company, offer.plan) if company.models else ()
    for product in on_sale(setup, company):
        expected, planned = demand[product], offer.plan.products[product]
        needed = expected * (1 + (spare_stock / 2 if product in last_round else spare_stock))
        needed -= company.stock[product].units
        needed += offer.plan.lot(product) - planned.subcontracting
        if offer.plan.special_order and order.product == product:
            needed += setup.flow(order.units)
        if not setup.economy.holds_stock:  # A quota: the room that the other products leave.
            needed = offer.supply.capacity - (sum(demand.values()) - expected)
        launches[product] = _rough(max(0, needed) / good, products[product].lot) if good else 0
    for product, units in within_reach(setup, offer, launches).items():
        volumes[setup.name_of("production", product)] = units
    return volumes


def within_reach(setup: Setup, offer: Offer, launches: Mapping[str, int]) -> dict[str, int]:
    """Cut down to what the company can make. Workshops cut every product in proportion."""
    supply, total = offer.supply, sum(launches.values())
    if not offer.company.shops:
        return {key: min(units, supply.capacity) for key, units in launches.items()}
    machines = units_at_mix(setup, offer.company, launches, uptime(offer.strengths, offer.effects))
    room = min(machines, supply.labour_capacity)
    if total <= room:
        return dict(launches)
    lots = {key: setup.economy.products[key].lot for key in launches}
    # A lot short of the limit, since rounding shifts the mix.
    room = max(0, room - max(lots.values()))
    return {key: units * room // total // lots[key] * lots[key] for key, units in launches.items()}


def _rough(units: float, lot: int) -> int:
    return round(units / lot) * lot
