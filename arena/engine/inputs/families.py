"""The ranges inside which a game draws its world, and the record of what it drew."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from arena.engine.inputs.schema import Data, Positive

FamilyKey = Literal["volume", "premium", "quality", "loyalty", "export"]
Trait = Literal[
    # A company reads these in its own books.
    "price_level",  # Prices, unit costs, pay and rent together: the break-even volume stays.
    "variable_costs",
    "overheads",
    "wages",
    "headcount",
    "capacity",
    "machine_cost",
    "economies",
    "payment_days",
    # It has to find these out.
    "size",
    "abroad",  # The size of every market but the first.
    "peak",
    "willingness",
    "price_sensitivity",
    "marketing",
    "quality",
    "loyalty",
    "image",
]
Multiplier = Annotated[float, Field(ge=0.1, le=10)]
Range = tuple[Multiplier, Multiplier]


class Family(Data):
    """Worlds that share a right answer. A figure with no range keeps its reference value."""

    weight: Annotated[float, Field(ge=0)] = 1  # How often it is drawn, against the others.
    ranges: dict[Trait, Range] = {}
    segments: dict[str, Range] = {}  # Each one's size, on top of `size`.

    @model_validator(mode="after")
    def _ranges_rise(self) -> Self:
        if any(low > high for low, high in (*self.ranges.values(), *self.segments.values())):
            raise ValueError("a range goes from its low end to its high end")
        return self


class DrawnWorld(Data):
    """All that a game keeps of its draw. The seed cannot be worked out from it."""

    family: FamilyKey
    figures: dict[Trait, Multiplier]
    segments: dict[str, Multiplier]
    looming: tuple[str, ...]  # Random events that are likelier here.

    def figure(self, trait: Trait) -> float:
        return self.figures.get(trait, 1)

    @property
    def company_size(self) -> float:
        """Against the reference world's. It rests on public figures only, so pages may show it."""
        return round(
            self.figure("price_level") * self.figure("capacity") * self.figure("headcount"), 2
        )


class Clue(Data):
    """What somebody says about a trait. It is only ever heard in a world where it is true."""

    name: str  # The speaker's.
    words: str
    round: Positive
    trait: Trait
    threshold: Multiplier  # Above 1, the trait's multiplier is at least this; below 1, at most.

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.threshold == 1:
            raise ValueError("a clue's threshold is above or below 1")
        return self

    def is_true_of(self, world: DrawnWorld) -> bool:
        figure = world.figure(self.trait)
        return figure >= self.threshold if self.threshold > 1 else figure <= self.threshold
