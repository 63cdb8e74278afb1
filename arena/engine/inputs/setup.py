"""An economy as one game plays it: at a level, with a length of round, with or without VAT."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor
from typing import cast

from arena.engine.accounting.calendar import MONTH, PERIOD_DAYS, QUARTER, Period
from arena.engine.accounting.money import rough_price
from arena.engine.inputs.dilemmas import ANSWER, ANSWERS, UNANSWERED
from arena.engine.inputs.families import DrawnWorld
from arena.engine.inputs.levers import (
    PER_CHANNEL,
    PER_MARKET,
    PER_WORKSHOP,
    PRODUCT_LEVERS,
    Control,
    Lever,
    Value,
    engine_value,
)
from arena.engine.inputs.markets import Line, Listing, Territory, joined
from arena.engine.inputs.parameters import Economy, Level, LeverKey, SpecialOrder
from arena.engine.inputs.plant import Plant, Positioning


@dataclass(frozen=True)
class Setup:
    economy: Economy
    level: int = 1
    period: Period = "quarter"
    vat: bool = False
    world: DrawnWorld | None = None  # None in the reference world.
    presumed: Economy | None = None  # The world's costs, with the reference world's customers.

    @cached_property
    def known(self) -> "Setup":
        """The game as a company may picture it. Whatever a team reads is worked out on this."""
        if not self.presumed:
            return self
        return replace(self, economy=self.presumed, world=None, presumed=None)

    @cached_property
    def days(self) -> int:
        return PERIOD_DAYS[self.period]

    @cached_property
    def months(self) -> int:
        return self.days // MONTH

    @cached_property
    def scale(self) -> float:
        """The length of a round, in quarters."""
        return self.days / QUARTER

    @cached_property
    def difficulty(self) -> Level:
        return self.economy.levels[self.level - 1]

    @cached_property
    def vat_rate(self) -> float:
        return self.economy.tax.vat_rate if self.vat else 0

    @cached_property
    def purchase_vat_rate(self) -> float:
        return self.economy.tax.purchase_vat_rate if self.vat else 0

    @cached_property
    def controls(self) -> tuple[Control, ...]:
        return tuple(self._controls())

    @cached_property
    def open_controls(self) -> tuple[Control, ...]:
        return tuple(control for control in self.controls if control.is_open)

    @cached_property
    def open_names(self) -> frozenset[str]:
        return frozenset(control.name for control in self.open_controls)

    @cached_property
    def dilemma_keys(self) -> dict[int, str]:
        """By round, the offers that this level meets."""
        dilemmas = self.economy.dilemmas.items()
        return {
            each.round: key
            for key, each in dilemmas
            if each.round and each.from_level <= self.level
        }

    @cached_property
    def sequel_rounds(self) -> frozenset[int]:
        made = [self.economy.dilemmas[key] for key in self.dilemma_keys.values()]
        return frozenset(number for each in made for number in each.sequel_rounds)

    @cached_property
    def suggested(self) -> Mapping[str, Value]:
        return self.written_levers(self.economy.suggested)

    @cached_property
    def base_volume(self) -> int:
        """Sales in a round above which suppliers lower their prices."""
        economy = self.economy
        return max(1, self.flow(economy.workshop.capacity * economy.economies.from_load))

    @cached_property
    def customer_labels(self) -> list[str]:
        """The key of each special order's customer, as entries name it."""
        orders = self.economy.special_orders
        return [f"customer.{orders.index(order)}" for order in orders]

    @cached_property
    def plant(self) -> Plant:
        """For the steps that only a scenario with workshops runs."""
        return cast(Plant, self.economy.plant)

    @cached_property
    def positioning(self) -> Positioning:
        """For the steps that only a scenario with a map runs."""
        return cast(Positioning, self.economy.positioning)

    @cached_property
    def has_development(self) -> bool:
        return any(control.key == "performance" for control in self.open_controls)

    @cached_property
    def home(self) -> str:
        return next(iter(self.economy.markets), "")

    @cached_property
    def listings(self) -> dict[str, Listing]:
        """With no markets, a listing has its product's key."""
        markets = self.economy.markets
        return {
            joined(key, market): Listing(
                key,
                market,
                product.suggested_price
                if market == self.home
                else rough_price(product.suggested_price * markets[market].price_level),
            )
            for key, product in self.economy.products.items()
            for market in markets or [""]
        }

    @cached_property
    def lines(self) -> dict[str, Line]:
        """For a segment that buys one product only, a line has the segment's key."""
        return {
            key if segment.product else joined(key, product): Line(
                key, product, joined(product, segment.market), segment.served_first
            )
            for key, segment in self.economy.segments.items()
            for product in ([segment.product] if segment.product else self.economy.products)
        }

    @cached_property
    def lines_of(self) -> dict[str, dict[str, Line]]:
        """By segment."""
        return {
            segment: {key: line for key, line in self.lines.items() if line.segment == segment}
            for segment in self.economy.segments
        }

    @cached_property
    def exports(self) -> dict[str, str]:
        """The market of each customer abroad, by the key under which entries name it."""
        return {
            joined("sale", key, channel): listing.market
            for key, listing in self.listings.items()
            if listing.market != self.home
            for channel in self.economy.channels
        }

    def by_segment(self, units: dict[str, int]) -> dict[str, int]:
        """From units by line."""
        if not self.economy.markets:
            return units
        sums = dict.fromkeys(self.economy.segments, 0)
        for key, each in units.items():
            sums[self.lines[key].segment] += each
        return sums

    def by_listing(self, units: Mapping[str, int]) -> dict[str, int]:
        sums: dict[str, int] = {}
        for key, each in units.items():
            listing = self.lines[key].listing
            sums[listing] = sums.get(listing, 0) + each
        return sums

    def by_product(self, units: Mapping[str, int]) -> dict[str, int]:
        sums = dict.fromkeys(self.economy.products, 0)
        for key, each in units.items():
            sums[self.lines[key].product] += each
        return sums

    def flow(self, quarterly: float) -> int:
        return floor(quarterly * self.scale + 0.5)  # As `whole`, less a call: rounds make many.

    def special_order(self, round_number: int) -> SpecialOrder:
        orders = self.economy.special_orders
        return orders[(round_number - 1) % len(orders)]

    def name_of(self, key: str, subject: str) -> str:
        """A control's, for a product, a listing, a market, a channel or a workshop."""
        return f"{key}.{subject}" if len(self.economy.products) > 1 or self.home else key

    def written_decision(self, written: Mapping[LeverKey, float | str]) -> dict[str, Value]:
        """`written_levers`, with a lever's value given to each market or channel that has it."""
        values = self.written_levers(written)
        if self.home:
            return {each.name: values[each.key] for each in self.controls if each.key in values}
        return values

    def written_levers(self, written: Mapping[LeverKey, float | str]) -> dict[str, Value]:
        """Lever values as a scenario's data gives them, in this game's units."""
        levers = self.economy.levers
        return {
            key: value if isinstance(value, str) else engine_value(levers[key], value, self.scale)
            for key, value in written.items()
        }

    def _parts(self, key: str) -> list[str]:
        economy = self.economy
        if key == "entry":
            return list(economy.markets)[1:]
        if key == "hedge":
            return [name for name, market in economy.markets.items() if market.currency]
        if key == "margin":
            return [name for name, channel in economy.channels.items() if channel.margin]
        if key in PER_CHANNEL:
            return list(economy.channels)
        if key in PER_WORKSHOP:
            return list(economy.workshops or ([""] if key == "machines" else []))
        return list(economy.markets or [""]) if key in PER_MARKET else [""]

    def _level(self, lever: Lever, product: str | None, market: Territory | None) -> int:
        """A lever opens once its market does, and once its product can be developed."""
        levers, levels = self.economy.levers, [lever.level, market.from_level if market else 1]
        if product and not self.economy.products[product].is_launched and "performance" in levers:
            levels.append(levers["performance"].level)
        return max(levels)

    def _controls(self) -> Iterator[Control]:
        economy = self.economy
        options = {
            "supplier": {key: supplier.name for key, supplier in economy.suppliers.items()},
            "insurance": {key: policy.name for key, policy in economy.insurance.items()},
        }
        neutral = self.written_levers({key: lever.neutral for key, lever in economy.levers.items()})
        for key, lever in economy.levers.items():
            products: list[str | None] = [None]
            if key in PRODUCT_LEVERS:
                products = [*(lever.products or economy.products)]
            for product, part in [(one, part) for one in products for part in self._parts(key)]:
                subject = joined(product, part)
                market = economy.markets.get(part) if key in PER_MARKET else None
                unit = lever.unit
                if key == "price" and market and market.currency:
                    unit = unit.replace("€", market.currency.symbol)
                yield Control(
                    name=self.name_of(key, subject) if subject else key,
                    key=key,
                    product=product,
                    lever=lever if unit == lever.unit else lever.model_copy(update={"unit": unit}),
                    minimum=engine_value(lever, lever.minimum, self.scale),
                    maximum=engine_value(lever, lever.maximum, self.scale),
                    neutral=neutral[key],
                    options=options.get(key, {}),
                    is_open=self._level(lever, product, market) <= self.level,
                    part=part,
                    subject=subject,
                )
        if economy.dilemmas:
            # One lever answers every offer. Its words are the offer's own.
            level = min(each.from_level for each in economy.dilemmas.values())
            lever = Lever(label="", help="", group="", kind="choice", level=level)
            answers = {answer: answer for answer in ANSWERS}
            yield Control(
                ANSWER, ANSWER, None, lever, 0, 0, UNANSWERED, answers, level <= self.level
            )
