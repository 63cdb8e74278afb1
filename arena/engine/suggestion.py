"""The suggested plan: a safe, unambitious decision that a beginner can start from."""

from collections.abc import Mapping

from arena.engine.forecast import Outlook, ordinary_demand
from arena.engine.levers import Value
from arena.engine.plan import admitted

# Estimates are rounded so that they read as the rough figures that they are.
ROUNDING = 100


def suggested_plan(outlook: Outlook) -> dict[str, Value]:
    setup = outlook.setup
    decision = setup.written_levers(setup.economy.suggested)
    for key, product in setup.economy.products.items():
        decision[setup.name_of("price", key)] = product.suggested_price
    return admitted(setup, decision | plan_volumes(outlook, decision))


def plan_volumes(
    outlook: Outlook, decision: Mapping[str, Value], spare_stock: float = 0
) -> dict[str, Value]:
    """A sales estimate for each product, and the production that covers it."""
    setup, company = outlook.setup, outlook.company
    offer = outlook.offer(decision)
    demand = ordinary_demand(outlook, offer)
    correction = _experience(outlook, decision)
    order = setup.special_order(outlook.round_number)
    volumes: dict[str, Value] = {}
    for product in setup.economy.products:
        expected = correction * sum(
            demand[key]
            for key, segment in setup.economy.segments.items()
            if segment.product == product
        )
        needed = expected * (1 + spare_stock) - company.stock[product].units
        if offer.plan.special_order and order.product == product:
            needed += setup.flow(order.units)
        production = min(_rough(max(0, needed)), offer.supply.capacity)
        volumes[setup.name_of("expected_sales", product)] = _rough(expected)
        volumes[setup.name_of("production", product)] = production
    return volumes


def _experience(outlook: Outlook, decision: Mapping[str, Value]) -> float:
    """How last round's demand compared with an ordinary market's, at last round's prices."""
    setup, company = outlook.setup, outlook.company
    last_prices = {setup.name_of("price", key): price for key, price in company.prices.items()}
    ordinary = ordinary_demand(outlook, outlook.offer({**decision, **last_prices}))
    trends = outlook.trends()
    expected = sum(ordinary[key] for key in company.demand_share)
    seen = sum(trends[key] * share for key, share in company.demand_share.items())
    return seen / expected if seen and expected else 1


def _rough(units: float) -> int:
    return round(units / ROUNDING) * ROUNDING
