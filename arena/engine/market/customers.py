"""Demand: each segment's potential, shared out by attraction."""

from collections.abc import Mapping
from math import fsum, log1p, prod
from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.draws import noise
from arena.engine.inputs.parameters import Economy, Market, Segment
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.state import Company


class Attraction(NamedTuple):
    """The factors whose product draws a segment's customers to a company."""

    price: float
    marketing: float
    quality: float
    loyalty: float
    image: float
    events: float


def season(segment: Segment, round_number: int) -> float:
    later = round_number - 1 - len(segment.season)
    if later < 0:
        return segment.season[round_number - 1]
    return segment.later_season[later % len(segment.later_season)]


def trend(setup: Setup, key: str, round_number: int, effects: Effects) -> float:
    """A segment's potential before luck, for the reference number of companies."""
    segment = setup.economy.segments[key]
    growth: float = (1 + segment.growth) ** ((round_number - 1) * setup.scale)
    events = effects.get("demand", 1) * effects.get(f"demand.{key}", 1)
    return segment.base * setup.scale * growth * season(segment, round_number) * events


def crowding(market: Market, companies: int) -> float:
    """Potential and the outside offer both scale by this, so that class size changes nothing."""
    return companies / market.reference_companies


def potential(
    setup: Setup, key: str, round_number: int, effects: Effects, seed: int, companies: int
) -> int:
    market = setup.economy.market
    luck = noise(seed, round_number, f"demand/{key}", market.noise)
    return whole(trend(setup, key, round_number, effects) * luck * crowding(market, companies))


def price_appeal(market: Market, segment: Segment, price: Cents) -> float:
    """It bends and has no corner, so that a best price moves with costs and rivals."""
    if price >= segment.ceiling:
        return 0
    appeal: float = (max(1, price) / segment.reference) ** segment.elasticity
    if price < segment.floor:
        appeal *= (1 - _eased(2 * (1 - price / segment.floor))) ** market.distrust
    for threshold in segment.thresholds:
        if price >= threshold.price:
            passed = _eased((price / threshold.price - 1) / threshold.span) if threshold.span else 1
            appeal *= 1 - (1 - threshold.factor) * passed
    if price > segment.fade_from:
        appeal *= 1 - _eased((price - segment.fade_from) / (segment.ceiling - segment.fade_from))
    return appeal


def _eased(progress: float) -> float:
    """An S from 0 to 1, flat at both ends. Half way, it is a half."""
    return progress * progress * (3 - 2 * progress) if progress < 1 else 1


def attractions(
    setup: Setup, company: Company, plan: Plan, quality: float, effects: Effects
) -> dict[str, Attraction]:
    market = setup.economy.market
    reach = log1p(plan.marketing / (market.marketing_scale * setup.scale))
    return {
        key: Attraction(
            price_appeal(market, segment, plan.products[segment.product].price),
            1 + segment.marketing * reach,
            quality**segment.quality,
            1 + segment.loyalty * company.loyalty.get(key, 0),
            1 + segment.image * company.strengths.rse,
            effects.get("attraction", 1) * effects.get(f"attraction.{key}", 1) if effects else 1,
        )
        for key, segment in setup.economy.segments.items()
    }


def ordinary_attraction(economy: Economy, key: str) -> float:
    """That of a company at the suggested price and marketing."""
    market, segment = economy.market, economy.segments[key]
    appeal = price_appeal(market, segment, economy.products[segment.product].suggested_price)
    budget = 100 * float(economy.suggested.get("marketing", 0))
    return appeal * (1 + segment.marketing * log1p(budget / market.marketing_scale))


def ordinary_share(economy: Economy, key: str, attraction: float) -> float:
    """A company's share of a segment among rivals at the suggested price and marketing."""
    market, ordinary = economy.market, ordinary_attraction(economy, key)
    own: float = attraction**market.intensity
    rivals: float = (market.reference_companies - 1) * ordinary**market.intensity
    return own / (own + rivals + market.outside_offer)


def share_out(market: Market, units: int, offers: Mapping[str, Attraction]) -> dict[str, int]:
    """Each company's demand. Rounding down keeps it independent of the companies' order."""
    pulls = {key: prod(offer) ** market.intensity for key, offer in offers.items()}
    everyone = fsum(pulls.values()) + market.outside_offer * crowding(market, len(offers))
    return {key: int(units * pull / everyone) for key, pull in pulls.items()}
