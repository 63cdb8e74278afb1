"""Demand: each segment's potential, shared out by attraction."""

from collections.abc import Mapping
from math import fsum, log1p, prod
from typing import NamedTuple, TypeVar

from arena.engine.accounting.money import Cents, whole
from arena.engine.draws import noise
from arena.engine.inputs.parameters import Economy, Market, Segment
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.market.outlets import Outlets
from arena.engine.market.positioning import eased, fit, ideal
from arena.engine.state import Company

Key = TypeVar("Key")


class Attraction(NamedTuple):
    """The factors whose product draws a segment's customers to a company.

    With several markets, `marketing` includes the channels' reach, and `quality` the product's
    fit, less what the company's other products take from it.
    """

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
        appeal *= (1 - eased(2 * (1 - price / segment.floor))) ** market.distrust
    for threshold in segment.thresholds:
        if price >= threshold.price:
            passed = eased((price / threshold.price - 1) / threshold.span) if threshold.span else 1
            appeal *= 1 - (1 - threshold.factor) * passed
    if price > segment.fade_from:
        appeal *= 1 - eased((price - segment.fade_from) / (segment.ceiling - segment.fade_from))
    return appeal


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


def fits_of(
    setup: Setup, company: Company, outlets: Outlets, round_number: int
) -> dict[str, float]:
    """By line on offer: how well its product suits its segment, which a team can work out."""
    fits: dict[str, float] = {}
    for key, segment in setup.economy.segments.items():
        if segment.market not in outlets:
            continue
        if segment.product:
            if segment.product in company.models or not setup.economy.positioning:
                fits[key] = 1
            continue
        wanted = ideal(setup, segment, round_number)
        for product, model in company.models.items():
            if suits := fit(setup, segment, wanted, model):
                fits[f"{key}.{product}"] = round(suits, 4)
    return fits


def attractions_by_line(
    setup: Setup,
    company: Company,
    plan: Plan,
    quality: float,
    effects: Effects,
    outlets: Outlets,
    fits: Mapping[str, float],
) -> dict[str, Attraction]:
    market, prices, drawn = setup.economy.market, plan.prices, {}
    scale, power = market.marketing_scale * setup.scale, 2 * market.intensity
    for key, lines in setup.lines_of.items():
        if (segment := setup.economy.segments[key]).market not in outlets:
            continue
        offered = [
            (name, appeal, fits[name])
            for name, line in lines.items()
            if fits.get(name) and line.listing in prices
            if (appeal := price_appeal(market, segment, prices[line.listing]))
        ]
        if not offered:
            continue
        marketing = 1 + segment.marketing * log1p(plan.part("marketing", segment.market) / scale)
        marketing *= sum([each.reach for each in outlets[segment.market]])
        liked = quality**segment.quality
        loyalty = 1 + segment.loyalty * company.loyalty.get(key, 0)
        image = 1 + segment.image * company.strengths.rse
        events = effects.get("attraction", 1) * effects.get(f"attraction.{key}", 1)
        # A company's products eat each other's sales: together they pull as the root of the sum
        # of their squares, and share the customers by those squares.
        squares = sum([(appeal * suits) ** power for _, appeal, suits in offered]) or 1
        for name, appeal, suits in offered:
            alone = suits * appeal * suits / squares ** (1 / power)
            drawn[name] = Attraction(appeal, marketing, liked * alone, loyalty, image, events)
    return drawn


def outside_offer(economy: Economy, key: str) -> float:
    """For the reference number of companies."""
    if territory := economy.segments[key].market:
        return economy.market.outside_offer * economy.markets[territory].local_rivals
    return economy.market.outside_offer


def ordinary_attraction(economy: Economy, key: str) -> float:
    """That of a company at the suggested price and marketing, or at the segment's normal price."""
    market, segment = economy.market, economy.segments[key]
    price = segment.reference
    if not segment.market:
        price = economy.products[segment.product].suggested_price
    budget = 100 * float(economy.suggested.get("marketing", 0))
    reach = log1p(budget / market.marketing_scale)
    return price_appeal(market, segment, price) * (1 + segment.marketing * reach)


def ordinary_share(economy: Economy, key: str, attraction: float) -> float:
    """A company's share of a segment among rivals at the suggested price and marketing."""
    market, ordinary = economy.market, ordinary_attraction(economy, key)
    own: float = attraction**market.intensity
    rivals: float = (market.reference_companies - 1) * ordinary**market.intensity
    return own / (own + rivals + outside_offer(economy, key))


def share_out(market: Market, units: int, offers: Mapping[str, Attraction]) -> dict[str, int]:
    """Each company's demand, in a plain market."""
    pulls = {key: prod(offer) ** market.intensity for key, offer in offers.items()}
    return by_pull(units, pulls, market.outside_offer * crowding(market, len(offers)))


def by_pull(units: int, pulls: Mapping[Key, float], outside: float) -> dict[Key, int]:
    """Rounding down keeps it independent of the companies' order."""
    everyone = fsum(pulls.values()) + outside
    return {key: int(units * pull / everyone) for key, pull in pulls.items()}
