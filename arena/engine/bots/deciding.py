"""Computer-run companies. They see their own books, the news and their rivals' last prices."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import median

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents, price_rounding, rough_price, whole
from arena.engine.bots.financing import finance
from arena.engine.company_round import Offer
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.levers import Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.inputs.plan import admitted
from arena.engine.market.customers import trend
from arena.engine.operations.strengths import maintenance_need
from arena.engine.operations.supply import subcontracting_cost, unit_costs
from arena.engine.planning.estimate import DemandCurve
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import plan_volumes

EURO = 100
# A shopkeeper's habits: prices end in 90 cents, and 60,90 € is better asked as 59,90 €.
PRICE_ENDING = 10
ROUND_PRICE = 10 * EURO
JUST_ABOVE = 2 * EURO
FEE_FROM = 300 * EURO  # Above this a price is a fee, quoted in round figures.
# Whatever rivals do, a price stays this far above the variable cost, and this near its own line.
LEAST_MARKUP = 1.3
WIDEST_DRIFT = 0.15
# A price follows perceived quality to this power.
QUALITY_PREMIUM = 0.15
# The part of a rise in materials that is passed on to customers.
PASSED_ON = 0.75
PEAK_STOCK = 0.4
PEAK_STAFF = 0.1
# With this many rounds of demand in stock, it takes this many per cent off.
GLUT, MARKDOWN = 1.3, 20

RivalPrices = Sequence[Mapping[str, Cents]]


def decide(
    outlook: Outlook, temperament: Temperament, rival_prices: RivalPrices
) -> dict[str, Value]:
    return finance(outlook, temperament, operate(outlook, temperament, rival_prices))


def operate(
    outlook: Outlook, temperament: Temperament, rival_prices: RivalPrices
) -> dict[str, Value]:
    """Every decision but how to pay for them."""
    setup = outlook.setup
    decision = setup.written_levers(temperament.levers)
    decision["maintenance"] = maintenance_need(setup, outlook.company)
    offer = outlook.offer(decision)
    curve = DemandCurve(outlook, offer)
    prices = {
        product: _usual_price(outlook, offer, temperament, product, rival_prices)
        for product in setup.economy.products
    }
    demands = {product: curve.units(product, price) for product, price in prices.items()}
    demand = sum(demands.values())
    for product, price in prices.items():
        room = offer.supply.capacity * (demands[product] / demand if demand else 1)
        decision |= _sell(outlook, offer, temperament, curve, product, price, room)
    decision |= _size_workshop(outlook, temperament, demand)
    spare = spare_stock(outlook, temperament)
    return admitted(setup, decision | plan_volumes(outlook, decision, spare))


def spare_stock(outlook: Outlook, temperament: Temperament) -> float:
    """As a part of this round's demand. Ahead of an announced peak, what cash can pay for."""
    setup, company = outlook.setup, outlook.company
    # A long round ties up more cash for the same part, so it keeps a smaller one.
    usual = temperament.spare_stock / max(1, setup.scale)
    if not _peak_ahead(outlook):
        return usual
    cost = max(each.materials + each.supplies for each in setup.economy.products.values())
    cash = total(company.balances, (accounts.BANK, accounts.PLACEMENTS))
    affordable = cash / max(1, setup.flow(company.capacity) * cost)
    return max(usual, min(PEAK_STOCK, affordable))


def _peak_ahead(outlook: Outlook) -> bool:
    story, number = outlook.setup.economy.story, outlook.round_number
    return number <= len(story) and story[number - 1].peak_ahead


def _usual_price(
    outlook: Outlook, offer: Offer, temperament: Temperament, product: str, rivals: RivalPrices
) -> Cents:
    costs = outlook.setup.economy.products[product]
    drift = 0.0
    if seen := [prices[product] for prices in rivals if prices]:
        drift = temperament.follows * (median(seen) / costs.suggested_price - 1)
    drift = min(max(drift, -WIDEST_DRIFT), WIDEST_DRIFT)
    surcharge = costs.materials * (offer.effects.get("materials_cost", 1) - 1)
    standing = temperament.price * offer.strengths.quality**QUALITY_PREMIUM
    price = costs.suggested_price * standing * (1 + drift) + PASSED_ON * surcharge
    return _shelf_price(max(price, LEAST_MARKUP * _variable_cost(outlook, offer, product)))


def _sell(
    outlook: Outlook,
    offer: Offer,
    temperament: Temperament,
    curve: DemandCurve,
    product: str,
    price: Cents,
    room: float,
) -> dict[str, Value]:
    """Short of goods, raise the price, then subcontract. With room to spare, take the order."""
    setup = outlook.setup
    stock = outlook.company.stock[product].units
    available = stock + room * (1 - offer.supply.scrap_rate) * (temperament.workload or 1)
    dearest = price * (1 + temperament.stretch)
    step = ROUND_PRICE if price > FEE_FROM else price_rounding(price)
    while curve.units(product, price) > available and price + step <= dearest:
        price += step
    price = _shelf_price(price)
    spare = available - curve.units(product, price)
    decision: dict[str, Value] = {setup.name_of("price", product): price}
    if spare < 0 and price > subcontracting_cost(setup, product, offer.effects):
        decision[setup.name_of("subcontracting", product)] = whole(-spare)
    if stock > GLUT * curve.units(product, price):
        decision[setup.name_of("markdown", product)] = MARKDOWN
    order = setup.special_order(outlook.round_number)
    if order.product == product:
        has_room = spare >= setup.flow(order.units)
        pays = order.price > (_variable_cost(outlook, offer, product) if has_room else price)
        decision["special_order"] = int(pays)
    return decision


def _size_workshop(outlook: Outlook, temperament: Temperament, demand: float) -> dict[str, Value]:
    """Buy a machine when demand fills the workshop two rounds running, and staff what there is."""
    setup, company = outlook.setup, outlook.company
    economy = setup.economy
    last_demand = sum(
        share * trend(setup, key, outlook.round_number - 1, {})
        for key, share in company.demand_share.items()
    )
    if temperament.workload:
        lasting = demand * (1 + PEAK_STAFF) if _peak_ahead(outlook) else min(demand, last_demand)
        needed = whole(lasting / (economy.staff.output * setup.scale * temperament.workload))
        return {"hiring": max(0, needed - company.headcount)}
    full = setup.flow(company.capacity) * economy.workshop.strain_from
    may_buy = temperament.expands and not in_recovery(company.balances)
    machines = int(may_buy and min(demand, last_demand) > full)
    capacity = company.capacity + machines * economy.workshop.machine.capacity
    missing = ceil(capacity / economy.staff.output) - company.headcount
    return {"machines": machines, "hiring": max(0, missing), "dismissals": max(0, -missing)}


def _variable_cost(outlook: Outlook, offer: Offer, product: str) -> float:
    supplier = offer.plan.supplier
    return sum(unit_costs(outlook.setup, outlook.company, supplier, product, offer.effects))


def _shelf_price(price: float) -> Cents:
    if price_rounding(price) < EURO:
        return rough_price(price)
    if price > FEE_FROM:
        return whole(price / ROUND_PRICE) * ROUND_PRICE
    euros = whole(price / EURO) * EURO
    if euros % ROUND_PRICE <= JUST_ABOVE and euros >= 3 * ROUND_PRICE:  # 22 € is not nearly 20 €.
        euros -= euros % ROUND_PRICE
    return euros - PRICE_ENDING
