"""The arithmetic of a trade route in a video or tabletop game."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from math import log
from statistics import fmean
from typing import NamedTuple

from arena.engine.draws import draw, noise

MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}
LUCK = {"strategy": Decimal(0), "mmo": Decimal("0.1"), "tabletop": Decimal("0.3")}
FACES = range(1, 7)


class Case(NamedTuple):
    """A ratio is None where its base is zero, or for the ROI, a net gain on costs."""

    price: Decimal
    luck: Decimal
    revenue: Decimal
    costs: Decimal
    profit: Decimal
    per_trip: Decimal
    per_hour: Decimal | None
    roi: Decimal | None
    margin: Decimal | None


class Roll(NamedTuple):
    case: Case
    dice: tuple[int, ...]  # Empty unless the game is played with dice.


@dataclass(frozen=True)
class Route:
    """Rates are fractions."""

    capacity: Decimal
    travel_time: Decimal
    time_unit: str
    buy_price: Decimal
    sell_price: Decimal
    trips: Decimal
    extra_costs: Decimal
    fluctuation: Decimal
    reputation: Decimal
    spoilage: Decimal
    game_type: str

    @property
    def hours(self) -> Decimal:
        return self.travel_time * MINUTES[self.time_unit] * 2 * self.trips / 60

    @property
    def fees(self) -> Decimal:
        """A trip's. Reputation lowers a cost, and leaves a bonus whole."""
        return self.extra_costs * (1 - self.reputation if self.extra_costs > 0 else 1)

    @property
    def costs(self) -> Decimal:
        return (self.capacity * self.buy_price + self.fees) * self.trips

    @property
    def break_even_price(self) -> Decimal | None:
        """The listed selling price at which the central case makes nothing."""
        saleable = self.capacity * self.trips * (1 - self.spoilage)
        return max(Decimal(0), self.costs / saleable) if saleable else None

    def case(self, market: Decimal, luck: Decimal) -> Case:
        price = self.sell_price * (1 - self.spoilage) * market
        revenue, costs = self.capacity * price * self.trips * luck, self.costs
        profit = revenue - costs
        per_hour, roi, margin = (
            profit / base if base > 0 else None for base in (self.hours, costs, revenue)
        )
        return Case(price, luck, revenue, costs, profit, profit / self.trips, per_hour, roi, margin)

    def cases(self) -> list[Case]:
        """Low, central and high."""
        spread = LUCK[self.game_type]
        return [self.case(1 + side * self.fluctuation, 1 + side * spread) for side in (-1, 0, 1)]

    def roll(self, seed: int, stream: int = 1) -> Roll:
        """One draw of the market and one of luck, for all the trips."""
        market = Decimal(noise(seed, stream, "market", float(self.fluctuation)))
        if self.game_type == "tabletop":
            dice = tuple(FACES[int(6 * draw(seed, stream, f"die {n}"))] for n in (1, 2))
            return Roll(self.case(market, _dice_luck(sum(dice))), dice)
        luck = Decimal(noise(seed, stream, "luck", float(LUCK[self.game_type])))
        return Roll(self.case(market, luck), ())

    def chance_of_loss(self) -> float:
        """Exact, for the draws that `roll` makes."""
        low, central, high = self.cases()
        if low.profit >= 0 or high.profit < 0:
            return float(low.profit < 0)
        needed = self.costs / central.revenue  # A loss is market × luck below this.
        if self.game_type == "mmo":
            return _product_below(float(needed), float(self.fluctuation), float(LUCK["mmo"]))
        if self.game_type == "strategy":
            return self._market_below(needed)
        totals = Counter(map(sum, product(FACES, FACES)))
        chances = [self._market_below(needed / _dice_luck(total)) for total in totals]
        return fmean(chances, list(totals.values()))

    def _market_below(self, level: Decimal) -> float:
        if not self.fluctuation:
            return float(level > 1)
        return _clamped(float((level - 1 + self.fluctuation) / (2 * self.fluctuation)), 0, 1)


def _dice_luck(total: int) -> Decimal:
    return 1 + LUCK["tabletop"] * (total - 7) / 5


def _product_below(level: float, market: float, luck: float) -> float:
    """P(X × Y < level), for X uniform on 1 ± market and Y uniform on 1 ± luck."""
    # Under `sure`, any X loses; over `safe`, none does. Between, integrate X's share, level ÷ y.
    sure = _clamped(level / (1 + market), 1 - luck, 1 + luck)
    safe = _clamped(level / (1 - market), 1 - luck, 1 + luck) if market < 1 else 1 + luck
    between = level * log(safe / sure) - (1 - market) * (safe - sure)
    share = sure - (1 - luck) + (between / (2 * market) if market else 0)
    return _clamped(share / (2 * luck), 0, 1)


def _clamped(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
