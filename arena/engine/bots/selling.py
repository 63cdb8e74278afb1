"""How a bot puts one product on sale, given what it can deliver."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.pricing import shelf_price, variable_cost
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Value
from arena.engine.operations.supply import subcontracting_cost
from arena.engine.planning.estimate import Demand
from arena.engine.planning.forecast import Outlook

RISE = 1.025  # Short of goods, it raises its price by such steps.
# With this many rounds of demand in stock, it takes this many per cent off.
GLUT, MARKDOWN = 1.3, 20


class Sale(NamedTuple):
    product: str
    price: Cents
    available: float
    is_short: bool  # At the price that it first had in mind.


def rationing_price(curve: Demand, sale: Sale, dearest: float) -> Cents:
    """The price at which demand comes down to what is available."""
    asked = float(sale.price)
    while (
        asked * RISE <= dearest and curve.units(sale.product, whole(asked * RISE)) > sale.available
    ):
        asked *= RISE
    return shelf_price(min(asked * RISE**0.5, dearest))


def selling_levers(outlook: Outlook, offer: Offer, curve: Demand, sale: Sale) -> dict[str, Value]:
    """Short of goods, subcontract. With room to spare, take the order."""
    setup, (product, price, available, _) = outlook.setup, sale
    expected = curve.units(product, price)
    spare = available - expected
    decision: dict[str, Value] = {setup.name_of("price", product): price}
    if spare < 0 and price > subcontracting_cost(setup, product, offer.effects):
        decision[setup.name_of("subcontracting", product)] = whole(-spare)
    if outlook.company.stock[product].units > GLUT * expected:
        decision[setup.name_of("markdown", product)] = MARKDOWN
    order = setup.special_order(outlook.round_number)
    if order.product == product:
        has_room = spare >= setup.flow(order.units)
        pays = order.price > (variable_cost(outlook, offer, product) if has_room else price)
        decision["special_order"] = int(pays)
    return decision
