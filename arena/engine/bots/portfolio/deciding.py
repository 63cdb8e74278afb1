"""A gentle bot keeps its temperament's prices and budgets. A strong one works them out."""

from statistics import median

from arena.engine.accounting.money import whole
from arena.engine.bots.financing import funds_for
from arena.engine.bots.market import MARKET_STUDY, PRICE_STUDY, RivalPrices, as_studied
from arena.engine.bots.negotiating import FUNDING_KINDS, answer_to
from arena.engine.bots.portfolio import pricing
from arena.engine.bots.portfolio.growing import Growth
from arena.engine.bots.pricing import WIDEST_DRIFT, shelf_price, variable_cost
from arena.engine.company_round import Offer
from arena.engine.inputs.dilemmas import ACCEPT, ANSWER, REFUSE
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.parameters import Temperament
from arena.engine.inputs.plan import admitted
from arena.engine.market.customers import crowding
from arena.engine.operations.strengths import maintenance_need
from arena.engine.planning.forecast import Outlook
from arena.engine.planning.prospects import Prospects, Survey
from arena.engine.planning.renewal import made_for
from arena.engine.planning.suggestion import volumes_for

STRONG_STRETCH = 12  # The steps by which a strong bot raises a price when it is short.


def decide_portfolio(
    outlook: Outlook,
    temperament: Temperament,
    rival_prices: RivalPrices,
    is_strong: bool,
    imposed: Decision,
    *,
    is_financed: bool,
) -> dict[str, Value]:
    setup, company = outlook.setup, outlook.company
    is_informed = is_strong and PRICE_STUDY in company.findings
    decision = setup.written_decision(temperament.levers)
    decision["maintenance"] = maintenance_need(setup, company)
    decision |= _first_prices(outlook, temperament, rival_prices, is_informed)
    offer = outlook.offer({**decision, **imposed})
    surveys = _surveys(outlook, rival_prices) if is_informed else {}
    crowd = crowding(setup.economy.market, len(rival_prices) + 1)
    prospects = Prospects(outlook, offer, surveys, crowd)
    ladders = pricing.ladders_of(outlook, offer, prospects)
    for each in ladders:
        if setup.name_of("price", each.key) not in imposed:
            if is_informed:
                saving = pricing.volume_saving(outlook, each)
                each.climb(temperament.price - 1, saving, pricing.growth_cost(outlook, each))
            stretch = whole(temperament.stretch / (pricing.STEP - 1))
            each.highest = each.step + (STRONG_STRETCH if is_informed else stretch)
    load = pricing.loads(ladders, lasting=True)
    worth = pricing.ration(outlook, offer, ladders)
    decision |= pricing.price_levers(outlook, ladders)
    if is_strong:
        decision |= {PRICE_STUDY: int(not is_informed), MARKET_STUDY: 1}
    if is_informed:
        decision |= pricing.reckoned_budgets(outlook, offer, prospects, ladders, worth)
    decision["special_order"] = int(not worth and _order_pays(outlook, offer))
    growth = Growth(outlook, offer, prospects, temperament)
    decision |= growth.range_levers(ladders, is_informed) | growth.next_move(is_informed)
    for key in company.models:
        if imposed.get(f"withdraw.{key}"):  # A new version would put it back on sale.
            decision |= {f"performance.{key}": 0, f"convenience.{key}": 0}
    decision |= imposed
    decision = {**decision, **growth.plant_levers(load, decision), **imposed}

    def with_volumes() -> Offer:
        planned = offer._replace(plan=outlook.plan(decision))
        decision.update(
            volumes_for(outlook, planned, prospects, temperament.spare_stock), **imposed
        )
        return planned

    offer = with_volumes()
    if (deal := offer.plan.deal) and ANSWER not in imposed:
        decision[ANSWER] = REFUSE
        if is_financed or setup.economy.dilemmas[deal.key].kind not in FUNDING_KINDS:
            decision[ANSWER] = answer_to(outlook, offer, prospects, decision, may_counter=is_strong)
        with_volumes()
    if is_financed:
        sure = decision if decision.get(ANSWER) == ACCEPT else decision | {ANSWER: REFUSE}
        decision |= funds_for(outlook, temperament, sure, (), None)
    return admitted(setup, {**decision, **imposed})


def _first_prices(
    outlook: Outlook, temperament: Temperament, rivals: RivalPrices, is_informed: bool
) -> dict[str, Value]:
    """Where a strong bot starts its search, and a gentle one's habit."""
    prices: dict[str, Value] = {}
    for key, listing in outlook.setup.listings.items():
        price = listing.usual_price * temperament.price
        if is_informed and key in outlook.company.prices:
            price = outlook.company.prices[key]
        elif seen := [each[key] for each in rivals if key in each]:
            drift = temperament.follows * (median(seen) / listing.usual_price - 1)
            price *= 1 + min(max(drift, -WIDEST_DRIFT), WIDEST_DRIFT)
        prices[outlook.setup.name_of("price", key)] = shelf_price(price)
    return prices


def _surveys(outlook: Outlook, rivals: RivalPrices) -> dict[str, Survey]:
    setup, surveys = outlook.setup, {}
    tastes, sizes = (outlook.company.findings.get(key, {}) for key in (PRICE_STUDY, MARKET_STUDY))
    for key, segment in setup.economy.segments.items():
        listing, size = f"{made_for(setup, segment)}.{segment.market}", sizes.get(key, {})
        selling = sum([listing in prices for prices in rivals])
        surveys[key] = Survey(
            as_studied(segment, tastes.get(key)),
            size.get("last_size", 0),
            size.get("next_size", 0),
            (2 * selling + len(rivals)) / 3,  # Of those who are not there yet, some will come.
        )
    return surveys


def _order_pays(outlook: Outlook, offer: Offer) -> bool:
    order = outlook.setup.special_order(outlook.round_number)
    is_made = f"{order.product}.{outlook.setup.home}" in offer.plan.prices
    return is_made and order.price > variable_cost(outlook, offer, order.product)
