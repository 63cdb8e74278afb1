"""Levers as data. The form, its validation and the bots' limits all derive from them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, get_args

from arena.engine.accounting.money import whole
from arena.engine.inputs.schema import Data, euros_to_cents

# Cents for an amount, a whole number for a count or a percentage, an option's key for a choice.
Value = int | str
Decision = Mapping[str, Value]

ProductLeverKey = Literal[
    "price",
    "production",
    "subcontracting",
    "expected_sales",
    "markdown",
    "performance",
    "convenience",
    "withdraw",
]
CompanyLeverKey = Literal[
    "marketing",
    "quality",
    "maintenance",
    "rse",
    "special_order",
    "study_market",
    "study_prices",
    "study_rivals",
    "study_investment",
    "borrowing",
    "discounting",
    "factoring",
    "supplier",
    "insurance",
    "hiring",
    "dismissals",
    "pay",
    "training",
    "machines",
    "research",
    "placement",
    "equity",
    "dividend",
    "entry",
    "hedge",
    "distribution",
    "margin",
    "automation",
    "lease",
    "materials_cover",
]
# In a scenario that has such parts, each one has its own lever.
PER_MARKET = ("price", "expected_sales", "marketing", "entry", "hedge")
PER_CHANNEL = ("distribution", "margin")
PER_WORKSHOP = ("machines", "automation")
PRODUCT_LEVERS = frozenset(get_args(ProductLeverKey))
Kind = Literal["money", "count", "flag", "choice"]


class Lever(Data):
    """Amounts are in euros; a flow is given for a quarter and follows the length of a round."""

    label: str
    help: str
    group: str
    kind: Kind
    level: int
    unit: str = ""
    minimum: float = 0
    maximum: float = 1
    neutral: float | str = 0
    recurs: bool = False
    flow: bool = False
    products: tuple[str, ...] = ()  # For a product's lever: the only ones that have it.


@dataclass(frozen=True, slots=True)
class Control:
    """A lever in one game: in engine units, scaled to the round, and tied to its product."""

    name: str
    key: str
    product: str | None
    lever: Lever
    minimum: int
    maximum: int
    neutral: Value
    options: Mapping[str, str]
    is_open: bool
    part: str = ""  # The key of its market, channel or workshop.
    subject: str = ""  # Its product and its part. For a price, that is its listing.

    def admit(self, value: object) -> Value:
        """The nearest value that the engine may play, whatever was sent."""
        if not self.is_open:
            return self.neutral
        if self.options:
            return value if isinstance(value, str) and value in self.options else self.neutral
        if type(value) is not int:
            return self.neutral
        if self.minimum <= value <= self.maximum:
            return value
        return min(max(value, self.minimum), self.maximum)


def engine_value(lever: Lever, written: float, scale: float) -> int:
    """A figure from the scenario's data, in engine units for a round of `scale` quarters."""
    if lever.flow:
        written = whole(written * scale)
    return euros_to_cents(written) if lever.kind == "money" else whole(written)


def recurring(controls: Iterable[Control], decision: Decision) -> dict[str, Value]:
    """`decision` without its one-off acts, which must never repeat on their own."""
    return {
        control.name: decision.get(control.name, control.neutral)
        if control.lever.recurs
        else control.neutral
        for control in controls
    }
