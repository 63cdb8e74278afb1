"""The optional part of the contract that a debrief needs: replays of a closed round.

Every amount is the company's own, in cents. None tells the seed or a rival's private figure.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol, runtime_checkable

from arena.engine.inputs.levers import Decision, Value
from arena.engine.market.events import EventCard
from arena.scenarios.contract import Position

Driver = Literal["levers", "position", "rivals", "market"]


class Played(NamedTuple):
    """A closed round, as it is stored. `position` is the one that it started from."""

    position: Position
    decisions: Mapping[str, Decision]
    seed: int
    cards: Sequence[EventCard] = ()
    # Each company's facts, if another version of the engine played the round.
    published: Mapping[str, Mapping[str, float]] | None = None


class Attribution(NamedTuple):
    """`start` and the parts sum to `end`, the round's net income."""

    start: int
    parts: Mapping[Driver, int]
    end: int
    is_cut: bool = False  # The bank cut this plan or the last: "levers" is not the team's alone.


class Alternative(NamedTuple):
    levers: Mapping[str, Value]  # Only those that were searched.
    facts: Mapping[str, float]


class Analysis(Protocol):
    """One company's closed round."""

    @property
    def units(self) -> str:
        """What it sells, as the plural that follows a quantity. An analysis may also have
        `one_unit`, for a singular that is not this word without its s."""

    def facts(self) -> Mapping[str, float]: ...

    def forecast(self) -> Mapping[str, float] | None:
        """The facts that the team expected, or None if it gave no estimate."""

    def attribution(self, previous: Played | None) -> Attribution:
        """With no previous round, starts from all on the suggested plan in a luckless market."""

    def best_nearby(self) -> Alternative:
        """Never worse than what was played."""

    def other_draws(self, count: int) -> Sequence[int]:
        """The net income of the same decisions under other luck."""

    def replay(self, decision: Decision) -> Mapping[str, float]:
        """The facts had the team changed these levers, and its rivals nothing."""


@runtime_checkable
class Analyst(Protocol):
    """The rules of a scenario that has the what-if capability."""

    def analyse(self, played: Played, key: str) -> Analysis: ...
