"""A strong bot's picture of its market, from its own demand, rivals' prices and its studies."""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from statistics import fmean
from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.company_round import Offer
from arena.engine.inputs.parameters import Segment
from arena.engine.market.customers import crowding, price_appeal
from arena.engine.market.studies import Finding
from arena.engine.planning.forecast import Outlook
from arena.engine.state import Findings

RivalPrices = Sequence[Mapping[str, Cents]]

PRICE_STUDY, MARKET_STUDY = "study_prices", "study_market"
STUDIED = ("elasticity", "quality", "loyalty", "marketing")
# Rivals face the same season and the same costs, so they may make up to this part of its move.
RIVALS_FOLLOW = 0.85
# Until its price is about this far from the suggested one, it cannot tell whether they do.
TELLING_GAP = 0.05
# One strange round cannot move its idea of a segment's size further than this factor.
WIDEST_CORRECTION = 4
TINY = 1e-9


def remembered(earlier: Findings, studies: Mapping[str, Iterable[Finding]]) -> Findings:
    """The studies just delivered. Of the earlier ones, only customers' tastes are still true."""
    kept = {key: figures for key, figures in earlier.items() if key == PRICE_STUDY}
    for key, findings in studies.items():
        kept[key] = {}
        for each in findings:
            kept[key].setdefault(each.subject, {})[each.figure] = each.value
    return kept


class Clientele(NamedTuple):
    """A segment. Pulls leave out all but the price, as if every company did the rest alike."""

    key: str
    segment: Segment
    size: float
    own_pull: float  # At the last price.
    rivals_pull: float
    outside_pull: float


class MarketPicture:
    def __init__(self, outlook: Outlook, offer: Offer, rival_prices: RivalPrices) -> None:
        economy, company = outlook.setup.economy, outlook.company
        self._market = market = economy.market
        self._segments = economy.segments
        self._demands: dict[tuple[str, Cents], dict[str, float]] = {}
        crowd, trends = crowding(market, len(rival_prices) + 1), outlook.trends()
        profile, sizes = (company.findings.get(key, {}) for key in (PRICE_STUDY, MARKET_STUDY))
        self._followed = {
            key: _followed(key, product.suggested_price, company.prices, rival_prices)
            for key, product in economy.products.items()
        }
        seen, corrections = {}, {}
        for key, presumed in economy.segments.items():
            segment = as_studied(presumed, profile.get(key))
            usual = economy.products[segment.product].suggested_price
            own, *rivals = (
                self._pull(segment, prices.get(segment.product, usual))
                for prices in (company.prices, *rival_prices)
            )
            rest = prod(offer.attraction[key]._replace(price=1, loyalty=1)) ** market.intensity
            outside, others = market.outside_offer * crowd / max(TINY, rest), sum(rivals)
            share = own / (own + others + outside)
            if key in sizes and 0 < company.demand.get(key, 0) < sizes[key]["last_size"] and own:
                # The study gives its true share, and so how much more or less its rivals draw.
                true_share = company.demand[key] / sizes[key]["last_size"]
                factor = (1 / true_share - 1) / (1 / share - 1)
                others, outside = others * factor, outside * factor
            elif company.demand_share.get(key) and share:
                correction = company.demand_share[key] / share / crowd
                corrections[key] = min(max(correction, 1 / WIDEST_CORRECTION), WIDEST_CORRECTION)
            seen[key] = Clientele(key, segment, trends[key] * crowd, own, others, outside)
        # A segment that was closed, or priced away, is taken to be like the others.
        usual_correction = fmean(corrections.values()) if corrections else 1
        self.by_product: dict[str, list[Clientele]] = {key: [] for key in economy.products}
        for key, each in seen.items():
            size = each.size * corrections.get(key, usual_correction)
            if size := sizes[key]["next_size"] if key in sizes else size:
                self.by_product[each.segment.product].append(each._replace(size=size))

    def units(self, product: str, price: Cents) -> float:
        return sum(self._demand(product, price).values())

    def mix(self, prices: Mapping[str, Cents]) -> dict[str, float]:
        mix = dict.fromkeys(self._segments, 0.0)
        for product, price in prices.items():
            mix |= self._demand(product, price)
        return mix

    def _demand(self, product: str, price: Cents) -> dict[str, float]:
        """The demand to plan for, by segment. Every step of a plan asks for it again."""
        if (product, price) not in self._demands:
            self._demands[product, price] = {
                each.key: each.size * self.share(each, price, self._followed[product])
                for each in self.by_product[product]
            }
        return self._demands[product, price]

    def units_alone(self, product: str, price: Cents) -> float:
        """The demand if rivals keep their prices."""
        return sum([each.size * self.share(each, price) for each in self.by_product[product]])

    def worth_when_sold_out(self, product: str, price: Cents) -> float:
        """One more customer then brings only the rise in price that turns another one away."""
        step = max(1, price // 50)
        units = self.units_alone(product, price)
        lost = units - self.units_alone(product, price + step)
        return step * units / lost if lost > 0 else 0

    def share(self, clientele: Clientele, price: Cents, followed: float = 0) -> float:
        pull, rivals = self._pull(clientele.segment, price), clientele.rivals_pull
        if followed and clientele.own_pull:
            rivals *= min(pull / clientele.own_pull, WIDEST_CORRECTION) ** followed
        return pull / (pull + rivals + clientele.outside_pull) if pull else 0

    def _pull(self, segment: Segment, price: Cents) -> float:
        pull: float = price_appeal(self._market, segment, price) ** self._market.intensity
        return pull


def _followed(product: str, usual: Cents, own: Mapping[str, Cents], rivals: RivalPrices) -> float:
    """The part of its moves that rivals make, judged by how far they have come along so far."""
    if not own or not rivals:
        return RIVALS_FOLLOW
    gap, doubt = own[product] / usual - 1, TELLING_GAP**2
    parts = [
        ((prices.get(product, usual) / usual - 1) * gap + RIVALS_FOLLOW * doubt) / (gap**2 + doubt)
        for prices in rivals
    ]
    return sum([min(max(part, 0), RIVALS_FOLLOW) for part in parts]) / len(parts)


def as_studied(presumed: Segment, figures: Mapping[str, float] | None) -> Segment:
    if not figures:
        return presumed
    prices = {name: whole(figures[name]) for name in ("floor", "reference", "ceiling")}
    fade_from = presumed.fade_from * prices["ceiling"] // presumed.ceiling
    return presumed.model_copy(
        update={name: figures[name] for name in STUDIED} | prices | {"fade_from": fade_from}
    )
