"""Computer-run companies. They know an `Outlook` and rivals' last prices, as a team does.

Neither holds the seed or what the world drew. A gentle bot keeps the habits of its temperament. A
strong one buys studies, and works its prices and budgets out from them.
"""

from math import ceil

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.budgets import reckoned_budgets
from arena.engine.bots.financing import funds_for
from arena.engine.bots.market import MARKET_STUDY, PRICE_STUDY, MarketPicture, RivalPrices
from arena.engine.bots.pricing import habitual_price, reckoned_price, shelf_price, variable_cost
from arena.engine.company_round import Offer
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.inputs.plan import admitted
from arena.engine.inputs.setup import Setup
from arena.engine.operations.strengths import maintenance_need
from arena.engine.operations.supply import subcontracting_cost
from arena.engine.planning.estimate import Demand, DemandCurve
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import plan_volumes

STRONG_FROM_LEVEL = 3
# Short of goods, a bot raises its price by such steps; a strong one, by up to this much in all.
RISE, STRONG_STRETCH = 1.025, 0.5
# Sold out, it funds a demand this much larger: late payers may crowd out those who pay cash.
RUSH = 1.3
PEAK_STOCK = 0.4
PEAK_STAFF = 0.1
# With this many rounds of demand in stock, it takes this many per cent off.
GLUT, MARKDOWN = 1.3, 20


def strong_by_default(setup: Setup) -> bool:
    return setup.level >= STRONG_FROM_LEVEL


def decide(
    outlook: Outlook,
    temperament: Temperament,
    rival_prices: RivalPrices,
    is_strong: bool,
    imposed: Decision | None = None,
    *,
    is_financed: bool = True,
) -> dict[str, Value]:
    """It plans around any levers that are `imposed`."""
    setup, imposed = outlook.setup, dict(imposed or {})
    decision = setup.written_levers(temperament.levers)
    decision["maintenance"] = maintenance_need(setup, outlook.company)
    offer = outlook.offer(decision | imposed)
    picture = MarketPicture(outlook, offer, rival_prices) if is_strong else None
    curve: Demand = picture or DemandCurve(outlook, offer)
    informed = picture if PRICE_STUDY in outlook.company.findings else None
    prices = {
        product: reckoned_price(outlook, offer, temperament, informed, product)
        if informed
        else habitual_price(outlook, offer, temperament, product, rival_prices)
        for product in setup.economy.products
    }
    margins = {key: price - variable_cost(outlook, offer, key) for key, price in prices.items()}
    names = {product: setup.name_of("price", product) for product in prices}
    prices = {key: int(imposed.get(names[key], price)) for key, price in prices.items()}
    demands = {product: curve.units(product, price) for product, price in prices.items()}
    demand = sum(demands.values())
    stretch = STRONG_STRETCH if informed else temperament.stretch
    rush: dict[str, Value] = {}
    for product, price in prices.items():
        room = offer.supply.capacity * (demands[product] / demand if demand else 1)
        made = room * (1 - offer.supply.scrap_rate) * (temperament.workload or 1)
        available = outlook.company.stock[product].units + made
        if demands[product] > available:
            rush[setup.name_of("expected_sales", product)] = whole(RUSH * demands[product])
            if names[product] not in imposed:
                prices[product] = _rationing_price(curve, product, price, stretch, available)
        decision |= _sell(outlook, offer, curve, product, prices[product], available)
    if informed:
        decision |= reckoned_budgets(outlook, offer, informed, prices, margins)
    if is_strong:
        decision |= {PRICE_STUDY: int(not informed), MARKET_STUDY: 1}
    if informed and temperament.workload:
        demand = _demand_worth_staffing(outlook, offer, temperament, informed)
    decision |= _size_workshop(outlook, temperament, demand) | imposed
    volumes = plan_volumes(outlook, decision, _spare_stock(outlook, temperament), curve)
    decision |= volumes | imposed
    if is_financed:
        decision |= funds_for(
            outlook, temperament, decision | rush, picture and picture.mix(prices)
        )
    return admitted(setup, decision | imposed)


def _spare_stock(outlook: Outlook, temperament: Temperament) -> float:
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


def _rationing_price(
    curve: Demand, product: str, price: Cents, stretch: float, available: float
) -> Cents:
    dearest, asked = price * (1 + stretch), float(price)
    while asked * RISE <= dearest and curve.units(product, whole(asked * RISE)) > available:
        asked *= RISE
    return shelf_price(min(asked * RISE**0.5, dearest))


def _sell(
    outlook: Outlook, offer: Offer, curve: Demand, product: str, price: Cents, available: float
) -> dict[str, Value]:
    """Short of goods, subcontract. With room to spare, take the order."""
    setup, expected = outlook.setup, curve.units(product, price)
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


def _demand_worth_staffing(
    outlook: Outlook, offer: Offer, temperament: Temperament, picture: MarketPicture
) -> float:
    """At the prices that would earn most if each unit had to pay for the people who deliver it."""
    staff = outlook.setup.economy.staff
    labour = staff.wage * (1 + staff.social_rate) / (staff.output * temperament.workload)
    return sum(
        picture.units(key, reckoned_price(outlook, offer, temperament, picture, key, labour))
        for key in picture.by_product
    )


def _size_workshop(outlook: Outlook, temperament: Temperament, demand: float) -> dict[str, Value]:
    """Buy a machine when demand fills the workshop two rounds running, and staff what there is."""
    setup, company = outlook.setup, outlook.company
    economy = setup.economy
    last_demand = sum(company.demand.values())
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
