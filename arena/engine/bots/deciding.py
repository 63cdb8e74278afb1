"""Computer-run companies. They know an `Outlook` and rivals' last prices, as a team does.

Neither holds the seed or what the world drew. A gentle bot keeps the habits of its temperament. A
strong one buys studies, and works its prices and budgets out from them.
"""

from collections.abc import Mapping, Sequence
from math import ceil

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import total
from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.budgets import reckoned_budgets
from arena.engine.bots.financing import funds_for
from arena.engine.bots.market import MARKET_STUDY, PRICE_STUDY, MarketPicture, RivalPrices
from arena.engine.bots.negotiating import FUNDING_KINDS, answer_to
from arena.engine.bots.portfolio.deciding import decide_portfolio
from arena.engine.bots.pricing import habitual_price, reckoned_price, shelf_price
from arena.engine.bots.selling import Sale, rationing_price, selling_levers
from arena.engine.company_round import Offer
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.dilemmas import ACCEPT, ANSWER, REFUSE
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.inputs.plan import admitted
from arena.engine.inputs.setup import Setup
from arena.engine.operations.strengths import maintenance_need
from arena.engine.planning.estimate import Demand, DemandCurve
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.suggestion import volumes_for

STRONG_FROM_LEVEL = 3
STRONG_STRETCH = 1.5  # Short of goods, a strong bot goes up to this many times its price.
DEEP_CUT = 0.88
PEAK_STOCK, CUT_STOCK = 0.4, 0.5
YEARLY_CUT = 0.92
PEAK_STAFF = 0.1
PAYBACK_QUARTERS = 8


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
    if setup.economy.markets:
        return decide_portfolio(
            outlook, temperament, rival_prices, is_strong, imposed, is_financed=is_financed
        )
    decision = setup.written_levers(temperament.levers)
    decision["maintenance"] = maintenance_need(setup, outlook.company)
    offer = outlook.offer(decision | imposed)
    picture = MarketPicture(outlook, offer, rival_prices) if is_strong else None
    curve: Demand = picture or DemandCurve(outlook, offer)
    informed = picture if PRICE_STUDY in outlook.company.findings else None
    wished = {
        product: reckoned_price(outlook, offer, temperament, informed, product)
        if informed
        else habitual_price(outlook, offer, temperament, product, rival_prices)
        for product in setup.economy.products
    }
    if setup.scale > 1:  # A whole year at a price that rivals match would ruin it.
        for product, last in outlook.company.prices.items():
            if wished[product] < YEARLY_CUT * last:
                wished[product] = shelf_price(YEARLY_CUT * last)
    sales, demand = _sales(outlook, offer, temperament, curve, wished, imposed, bool(informed))
    for sale in sales:
        decision |= selling_levers(outlook, offer, curve, sale)
    if is_strong:
        decision |= {PRICE_STUDY: int(not informed), MARKET_STUDY: 1}
    if informed:
        decision |= reckoned_budgets(outlook, offer, informed, sales, wished)
        if temperament.workload or temperament.expands:
            demand = _demand_worth_growing_for(outlook, offer, temperament, informed)
    decision |= _size_workshop(outlook, temperament, demand) | imposed
    offer = offer._replace(plan=outlook.plan(decision))  # What it can make has not changed.
    spare_stock = _spare_stock(outlook, temperament, sales)
    decision |= volumes_for(outlook, offer, curve, spare_stock) | imposed
    if (deal := offer.plan.deal) and ANSWER not in imposed:
        decision[ANSWER] = REFUSE
        if is_financed or setup.economy.dilemmas[deal.key].kind not in FUNDING_KINDS:
            decision[ANSWER] = answer_to(outlook, offer, curve, decision, may_counter=is_strong)
        if deal.units:
            offer = offer._replace(plan=outlook.plan(decision))
            decision |= volumes_for(outlook, offer, curve, spare_stock) | imposed
    if is_financed:
        # It does not count on a counter, which may come to nothing.
        sure = decision if decision.get(ANSWER) == ACCEPT else decision | {ANSWER: REFUSE}
        decision |= funds_for(outlook, temperament, sure, sales, picture)
    return admitted(setup, decision | imposed)


def _sales(
    outlook: Outlook,
    offer: Offer,
    temperament: Temperament,
    curve: Demand,
    wished: Mapping[str, Cents],
    imposed: Decision,
    is_informed: bool,
) -> tuple[list[Sale], float]:
    """Products share the workshop as they share demand. Also gives that demand, before any rise."""
    setup, sales = outlook.setup, []
    names = {product: setup.name_of("price", product) for product in wished}
    prices = {key: int(imposed.get(names[key], price)) for key, price in wished.items()}
    demands = {product: curve.units(product, price) for product, price in prices.items()}
    demand = sum(demands.values())
    good = offer.supply.capacity * (1 - offer.supply.scrap_rate) * (temperament.workload or 1)
    for product, price in prices.items():
        room = good * (demands[product] / demand if demand else 1)
        available = outlook.company.stock[product].units + room
        sale = Sale(product, price, available, demands[product] > available)
        if sale.is_short and names[product] not in imposed:
            # With no study, it cannot tell how far past a price that it has tried customers go.
            tried = min(price, outlook.company.prices.get(product, price))
            dearest = max(price, tried * (1 + temperament.stretch))
            if is_informed:
                dearest = STRONG_STRETCH * max(
                    price, setup.economy.products[product].suggested_price
                )
            sale = sale._replace(price=rationing_price(curve, sale, dearest))
        sales.append(sale)
    return sales, demand


def _spare_stock(outlook: Outlook, temperament: Temperament, sales: Sequence[Sale]) -> float:
    """As a part of this round's demand. For a peak or after a deep cut, what it can pay for."""
    setup, company = outlook.setup, outlook.company
    means = total(company.balances, (accounts.BANK, accounts.PLACEMENTS, accounts.CUSTOMERS))
    cost = max(each.materials + each.supplies for each in setup.economy.products.values())
    affordable = max(0, means) / max(1, setup.flow(company.capacity) * cost)
    if any(sale.price < DEEP_CUT * company.prices.get(sale.product, 0) for sale in sales):
        # Rivals may answer the cut and leave it with the goods, or not and leave it short.
        usual = min(CUT_STOCK, affordable / 2) if setup.scale <= 1 else 0
    else:
        # A long round ties up more cash for the same part, so it keeps a smaller one.
        usual = temperament.spare_stock / max(1, setup.scale) if means >= 0 else 0
    return max(usual, min(PEAK_STOCK, affordable)) if _peak_ahead(outlook) else usual


def _peak_ahead(outlook: Outlook) -> bool:
    story, number = outlook.setup.economy.story, outlook.round_number
    return number <= len(story) and story[number - 1].peak_ahead


def _demand_worth_growing_for(
    outlook: Outlook, offer: Offer, temperament: Temperament, picture: MarketPicture
) -> float:
    """At the prices that would earn most if each unit had to pay for its people and machines."""
    staff, machine = outlook.setup.economy.staff, outlook.setup.economy.workshop.machine
    cost = staff.wage * (1 + staff.social_rate) / (staff.output * (temperament.workload or 1))
    if temperament.expands:
        cost += machine.cost / (machine.capacity * PAYBACK_QUARTERS)
    return sum(
        picture.units(key, reckoned_price(outlook, offer, temperament, picture, key, cost))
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
