"""What a strong bot spends on winning customers: up to where a euro more brings a euro back."""

from collections.abc import Mapping, Sequence
from math import log1p, sqrt

from arena.engine.accounting.money import Cents, whole
from arena.engine.bots.market import MarketPicture
from arena.engine.bots.pricing import variable_cost
from arena.engine.bots.selling import Sale
from arena.engine.company_round import Offer
from arena.engine.inputs.levers import Value
from arena.engine.planning.forecast import Outlook

# A budget stays within this factor of its temperament's, and goes this part of the way there.
WIDEST_CHANGE, BOLDNESS = 6, 0.7
# A customer is worth more than this round's margin: some come back, and all count in the ranking.
CUSTOMER_WORTH = 1.2
# Its image, its staff and its bank repay this much more RSE than habit would give.
RSE_EFFORT = 2
ROUNDING = 10_000


def reckoned_budgets(
    outlook: Outlook,
    offer: Offer,
    picture: MarketPicture,
    sales: Sequence[Sale],
    best_prices: Mapping[str, Cents],
) -> dict[str, Value]:
    setup, economy, plan = outlook.setup, outlook.setup.economy, offer.plan
    reach_scale = economy.market.marketing_scale * setup.scale
    quality_scale = economy.quality.scale * setup.scale
    reach = log1p(plan.marketing / reach_scale)
    from_reach = from_quality = 0.0
    for product, price, _, is_short in sales:
        margin = best_prices[product] - variable_cost(outlook, offer, product)
        if is_short:
            margin = min(margin, picture.worth_when_sold_out(product, price))
        for each in picture.by_product[product]:
            share = picture.share(each, price)
            # What the segment would add to the margin, for each part by which attraction grew.
            drawn = each.size * share * (1 - share) * economy.market.intensity
            worth = drawn * margin * CUSTOMER_WORTH
            from_reach += worth * each.segment.marketing / (1 + each.segment.marketing * reach)
            from_quality += worth * each.segment.quality
    gain = economy.quality.gain / (1 + economy.quality.gain / 2)
    best_quality = sqrt(max(0, from_quality) * gain * quality_scale) - quality_scale
    return {
        "marketing": towards(plan.marketing, from_reach - reach_scale),
        "quality": towards(plan.quality, best_quality),
        "rse": plan.rse * RSE_EFFORT,
    }


def towards(habit: Cents, best: float) -> Cents:
    if not habit:
        return 0
    change = min(max(best / habit, 1 / WIDEST_CHANGE), WIDEST_CHANGE)
    return whole(habit * change**BOLDNESS / ROUNDING) * ROUNDING
