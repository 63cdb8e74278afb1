"""An exercise as it is stored: keys and figures, and no sentence."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from arena.engine.inputs.schema import Data

Unit = Literal["euros", "price", "percent", "count"]
# By a blank's or a pick's key: the number as it was typed (12.5 for 12.5 %), or an option's place.
Reply = Mapping[str, float]


class Amount(NamedTuple):
    value: float  # In euros, not cents. A rate is a fraction.
    unit: Unit


Token = Amount | str  # A number, or an operator or a bracket.


class Row(Data):
    key: str
    amount: Amount | None = None


class Supposition(Data):
    """What is added to the books, so that no page and no teammate has the answers."""

    key: str
    amounts: dict[str, Amount] = {}


class Blank(Data):
    key: str
    answer: Amount
    tolerance: float  # In the answer's unit.
    working: tuple[Token, ...]


class Pick(Data):
    subject: Row
    options: tuple[Row, ...]
    right: int


class Plane(Data):
    """A chart of euros against units sold, with the line of the revenue."""

    across: tuple[float, ...]  # The ticks, from zero.
    up: tuple[float, ...]
    price: float


class Exercise(Data):
    version: int = 1
    key: str
    round_number: int  # That of the books.
    rows: tuple[Row, ...]
    suppositions: tuple[Supposition, ...]
    picks: tuple[Pick, ...] = ()
    blanks: tuple[Blank, ...]
    slip: str = ""  # In a note, the mistake that its author made.
    plane: Plane | None = None  # The two blanks are then a point's place on it.
