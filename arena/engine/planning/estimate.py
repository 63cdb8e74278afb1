"""The demand that a company can expect, from the market's trend and from its own last round."""

from math import log, prod
from typing import Protocol

from arena.engine.accounting.money import Cents
from arena.engine.company_round import Offer
from arena.engine.market.customers import ordinary_share, price_appeal
from arena.engine.planning.forecast import Outlook

# What a round taught counts half at a price this far from the one that was asked.
LESSON_REACH = 0.3


class Demand(Protocol):
    def units(self, listing: str, price: Cents, /) -> float: ...


class DemandCurve:
    """The presumed market's demand, corrected by how far last round's share stood from it."""

    def __init__(self, outlook: Outlook, offer: Offer) -> None:
        self._economy = economy = outlook.setup.economy
        company = outlook.company
        self._pull = {key: prod(each._replace(price=1)) for key, each in offer.attraction.items()}
        corrections = {}
        for key, seen in company.demand_share.items():
            ordinary = self._share(key, company.prices[economy.segments[key].product])
            if seen and ordinary:
                corrections[key] = seen / ordinary
        # A segment that was closed, or priced away, is taken to be like the others.
        usual = sum(corrections.values()) / len(corrections) if corrections else 1
        self._corrections = {key: corrections.get(key, usual) for key in economy.segments}
        self._potential, self._last_prices = outlook.trends(), company.prices

    def units(self, product: str, price: Cents) -> float:
        distance = log(max(1, price) / max(1, self._last_prices.get(product, price))) / LESSON_REACH
        weight = 1 / (1 + distance**2)
        return sum(
            self._potential[key] * self._corrections[key] ** weight * self._share(key, price)
            for key, segment in self._economy.segments.items()
            if segment.product == product
        )

    def _share(self, key: str, price: Cents) -> float:
        economy = self._economy
        appeal = price_appeal(economy.market, economy.segments[key], price)
        return ordinary_share(economy, key, appeal * self._pull[key])
