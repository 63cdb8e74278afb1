"""An economy as one game plays it: at a level, with a length of round, with or without VAT."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor

from arena.engine.accounting.calendar import MONTH, PERIOD_DAYS, QUARTER, Period
from arena.engine.inputs.dilemmas import ANSWER, ANSWERS, UNANSWERED
from arena.engine.inputs.families import DrawnWorld
from arena.engine.inputs.levers import (
    PRODUCT_LEVERS,
    Control,
    Lever,
    Value,
    control_name,
    engine_value,
)
from arena.engine.inputs.parameters import Economy, Level, LeverKey, SpecialOrder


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

    def flow(self, quarterly: float) -> int:
        return floor(quarterly * self.scale + 0.5)  # As `whole`, less a call: rounds make many.

    def special_order(self, round_number: int) -> SpecialOrder:
        orders = self.economy.special_orders
        return orders[(round_number - 1) % len(orders)]

    def name_of(self, key: str, product: str) -> str:
        return control_name(key, product, len(self.economy.products))

    def written_levers(self, written: Mapping[LeverKey, float | str]) -> dict[str, Value]:
        """Lever values as a scenario's data gives them, in this game's units."""
        levers = self.economy.levers
        return {
            key: value if isinstance(value, str) else engine_value(levers[key], value, self.scale)
            for key, value in written.items()
        }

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
            for product in products:
                yield Control(
                    name=control_name(key, product, len(economy.products)),
                    key=key,
                    product=product,
                    lever=lever,
                    minimum=engine_value(lever, lever.minimum, self.scale),
                    maximum=engine_value(lever, lever.maximum, self.scale),
                    neutral=neutral[key],
                    options=options.get(key, {}),
                    is_open=lever.level <= self.level,
                )
        if economy.dilemmas:
            # One lever answers every offer. Its words are the offer's own.
            level = min(each.from_level for each in economy.dilemmas.values())
            lever = Lever(label="", help="", group="", kind="choice", level=level)
            answers = {answer: answer for answer in ANSWERS}
            yield Control(
                ANSWER, ANSWER, None, lever, 0, 0, UNANSWERED, answers, level <= self.level
            )
