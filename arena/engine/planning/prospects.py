"""The demand that a company can expect in several markets, its products competing together."""

from collections.abc import Mapping
from math import prod, sqrt
from typing import NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.company_round import Offer
from arena.engine.inputs.parameters import Segment
from arena.engine.market.customers import ordinary_attraction, outside_offer, price_appeal
from arena.engine.planning.forecast import Outlook

# One strange round cannot move its idea of a segment further than this factor.
WIDEST_CORRECTION = 4
TELLING_FIT = 0.3  # A product further than this from a segment says little about it.


class Survey(NamedTuple):
    """What studies have told of a segment. Sizes are for all companies together."""

    segment: Segment
    last_size: float = 0
    next_size: float = 0
    rivals: float | None = None  # How many sell to it.


class Prospect(NamedTuple):
    segment: Segment
    size: float
    others: float  # Rivals' pull and the outside offer's, against its own but for price and fit.
    squares: dict[str, float]  # By line, at the offer's prices.


class Prospects:
    """The presumed market, corrected by last round's demand and by any `surveys`."""

    def __init__(
        self,
        outlook: Outlook,
        offer: Offer,
        surveys: Mapping[str, Survey] | None = None,
        crowd: float = 1,
    ) -> None:
        self._setup = setup = outlook.setup
        self._market, self._fits = setup.economy.market, offer.fits
        company, prices, intensity = outlook.company, offer.plan.prices, self._market.intensity
        asked, trends = setup.by_segment(company.demand), outlook.trends()
        self.segments: dict[str, Prospect] = {}
        self._lines: dict[str, list[tuple[str, Prospect, float]]] = {key: [] for key in prices}
        for key, presumed in setup.economy.segments.items():
            segment, last_size, next_size, rivals = (surveys or {}).get(key) or Survey(presumed)
            drawn = [offer.attraction[x] for x in setup.lines_of[key] if x in offer.attraction]
            ordinary = ordinary_attraction(setup.economy, key)
            rest = ordinary  # Where it has no offer yet, it expects to do as anybody would.
            if drawn:
                rest = prod(drawn[0]._replace(price=1, quality=1))
                rest *= offer.strengths.quality**segment.quality
            if rivals is None:
                rivals = self._market.reference_companies * crowd - 1
            others = rivals * ordinary**intensity + outside_offer(setup.economy, key) * crowd
            others /= max(1e-9, rest) ** intensity
            size = next_size or trends[key] * crowd
            last = sqrt(sum(self._squares(key, segment, company.prices, company.fits).values()))
            suited = sum([company.fits.get(line, 0) for line in setup.lines_of[key]])
            trust = min(1, suited / TELLING_FIT)
            if last and 0 < asked[key] < last_size:
                others *= _bounded(last * (last_size / asked[key] - 1) / others) ** trust
            elif last and company.demand_share.get(key) and not next_size:
                size *= _bounded(company.demand_share[key] / crowd * (1 + others / last)) ** trust
            squares = self._squares(key, segment, prices, offer.fits)
            self.segments[key] = prospect = Prospect(segment, size, others, squares)
            total = sum(squares.values())
            for line, square in squares.items():
                self._lines[setup.lines[line].listing].append((line, prospect, total - square))

    def units(self, listing: str, price: Cents) -> float:
        """Its other prices stay as they are in the offer."""
        return sum([units for _, units, _ in self.custom(listing, price)])

    def custom(self, listing: str, price: Cents) -> list[tuple[Segment, float, float]]:
        """Each segment that it sells to, with the units and the company's share there."""
        found = []
        for line, (segment, size, others, _), siblings in self._lines[listing]:
            if square := self._square(segment, price, self._fits[line]):
                pull = sqrt(square + max(0, siblings))
                share = pull / (pull + others)
                found.append((segment, size * share * square / pull**2, share))
        return found

    def gain(self, key: str, fit: float) -> float:
        """The units that a segment would add, with one more product at its normal price."""
        segment, size, others, squares = self.segments[key]
        now = sum(squares.values())
        later = sqrt(now + self._square(segment, segment.reference, fit))
        return size * (later / (later + others) - sqrt(now) / (sqrt(now) + others))

    def _squares(
        self, key: str, segment: Segment, prices: Mapping[str, Cents], fits: Mapping[str, float]
    ) -> dict[str, float]:
        return {
            name: self._square(segment, prices[line.listing], fits[name])
            for name, line in self._setup.lines_of[key].items()
            if name in fits and line.listing in prices
        }

    def _square(self, segment: Segment, price: Cents, fit: float) -> float:
        appeal = price_appeal(self._market, segment, price) * fit
        square: float = appeal ** (2 * self._market.intensity)
        return square


def _bounded(correction: float) -> float:
    return min(max(correction, 1 / WIDEST_CORRECTION), WIDEST_CORRECTION)
