"""The price that a bot would ask if it could serve everyone: by habit, or by calculation."""

from math import log
from statistics import fmean, median

from arena.engine.accounting.money import Cents, price_rounding, rough_price, whole
from arena.engine.bots.market import MarketPicture, RivalPrices
from arena.engine.company_round import Offer
from arena.engine.inputs.parameters import Temperament
from arena.engine.market.customers import ordinary_attraction, ordinary_share
from arena.engine.operations.supply import unit_costs
from arena.engine.planning.forecast import Outlook

EURO = 100
# A shopkeeper's habits: prices end in 90 cents, and 60,90 € is better asked as 59,90 €.
PRICE_ENDING = 10
ROUND_PRICE = 10 * EURO
JUST_ABOVE = 1 * EURO
FEE_FROM = 300 * EURO  # Above this a price is a fee, quoted in round figures.
# Whatever rivals do, a price stays this far above the variable cost, and this near its own line.
LEAST_MARKUP = 1.3
WIDEST_DRIFT = 0.2
# Before it has seen its market, a bot goes only this part of the way to its own line.
FIRST_STEP = 0.35
# Half the usual customers take about a tenth off its price.
HEED, LEAST_TURNOUT = 0.15, 0.3
LEAST_RECKONED_MARKUP = 1.15
# A price follows perceived quality to this power.
QUALITY_PREMIUM = 0.15
# The part of a rise in materials that is passed on to customers.
PASSED_ON = 0.75
# The search for the best price: its step, and the most that it takes in a round.
STRIDE, MOST_STRIDES = 1.06, 3
# What a gain in the next round is worth against one in this round.
PATIENCE = 0.8
LOYAL_ROUNDS = 1.4  # A customer who comes back once may come back again.


def habitual_price(
    outlook: Outlook, offer: Offer, temperament: Temperament, product: str, rivals: RivalPrices
) -> Cents:
    """It goes some way with its rivals, and gives ground where its customers have been few."""
    costs = outlook.setup.economy.products[product]
    standing = temperament.price * offer.strengths.quality**QUALITY_PREMIUM
    if seen := [prices[product] for prices in rivals if prices]:
        drift = temperament.follows * (median(seen) / costs.suggested_price - 1)
        drift += HEED * log(max(LEAST_TURNOUT, _turnout(outlook, product)))
        standing *= 1 + min(max(drift, -WIDEST_DRIFT), WIDEST_DRIFT)
    else:
        standing **= FIRST_STEP
    surcharge = costs.materials * (offer.effects.get("materials_cost", 1) - 1)
    price = costs.suggested_price * standing + PASSED_ON * surcharge
    return shelf_price(max(price, LEAST_MARKUP * variable_cost(outlook, offer, product)))


def _turnout(outlook: Outlook, product: str) -> float:
    """Last round's demand, against what the suggested plan would be expected to draw."""
    economy, company = outlook.setup.economy, outlook.company
    seen = expected = 0.0
    for key, share in company.demand_share.items():
        if (segment := economy.segments[key]).product == product:
            seen += segment.base * share
            expected += segment.base * ordinary_share(
                economy, key, ordinary_attraction(economy, key)
            )
    return seen / expected if expected else 1


def reckoned_price(
    outlook: Outlook,
    offer: Offer,
    temperament: Temperament,
    picture: MarketPicture,
    product: str,
    extra_cost: float = 0,
) -> Cents:
    """The price that earns most, leaning the way that its temperament does."""
    economy = outlook.setup.economy
    usual, kept = (
        economy.products[product].suggested_price,
        1 - economy.products[product].commission,
    )
    last = outlook.company.prices.get(product, usual)
    cost = variable_cost(outlook, offer, product)
    lean = temperament.price / (fmean([each.price for each in economy.bots.values()]) or 1) - 1
    later = _later_gain(outlook, picture, product, last, cost)
    weighed = cost + extra_cost + lean * usual - PATIENCE * later

    def margin(price: float) -> float:
        return (price * kept - weighed) * picture.units_alone(product, whole(price))

    price = float(last)
    below, here, above = margin(price / STRIDE), margin(price), margin(price * STRIDE)
    for _ in range(MOST_STRIDES):
        if above > here:
            price *= STRIDE
            below, here, above = here, above, margin(price * STRIDE)
        elif below > here or not here:
            price /= STRIDE
            below, here, above = margin(price / STRIDE), below, here
        elif bend := 2 * here - below - above:  # The top of the parabola through the three.
            price *= STRIDE ** ((above - below) / bend / 2)
            break
    return shelf_price(max(price, LEAST_RECKONED_MARKUP * cost / max(kept, 0.5)))


def _later_gain(
    outlook: Outlook, picture: MarketPicture, product: str, price: Cents, cost: float
) -> float:
    """What one more sale earns in later rounds, through loyalty and lower unit costs."""
    economy, clienteles = outlook.setup.economy, picture.by_product[product]
    demand = returning = 0.0
    for each in clienteles:
        share, loyalty = picture.share(each, price), each.segment.loyalty
        bond = loyalty * share / (1 + loyalty * share)
        demand += each.size * share
        returning += each.size * share * economy.market.intensity * (1 - share) * bond
    costs, rates = economy.products[product], economy.economies
    # A round adds less to its experience than to its scale, which starts afresh each time.
    saving = (costs.materials * rates.scale + cost * rates.experience / 2) / log(2)
    return saving + (LOYAL_ROUNDS * max(0, price - cost) * returning / demand if demand else 0)


def variable_cost(outlook: Outlook, offer: Offer, product: str) -> float:
    supplier = offer.plan.supplier
    return sum(unit_costs(outlook.setup, outlook.company, supplier, product, offer.effects))


def shelf_price(price: float) -> Cents:
    if price_rounding(price) < EURO:
        return rough_price(price)
    if price > FEE_FROM:
        return whole(price / ROUND_PRICE) * ROUND_PRICE
    euros = whole(price / EURO) * EURO
    if euros % ROUND_PRICE <= JUST_ABOVE and euros >= 3 * ROUND_PRICE:  # 21 € is not nearly 20 €.
        euros -= euros % ROUND_PRICE
    return euros - PRICE_ENDING
