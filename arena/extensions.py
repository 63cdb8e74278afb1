"""How the apps above `arena` reach into it. Each registers what it adds in its `ready()`."""

from bisect import insort
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any, Generic, NamedTuple, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from arena.models import Game, Seat, Team, Turn
from common.languages import Text

T = TypeVar("T")


class Registry(Generic[T]):
    """Things in a stated order, whichever app loads first."""

    def __init__(self) -> None:
        self._ranked: list[tuple[int, T]] = []

    def add(self, order: int, item: T) -> None:
        insort(self._ranked, (order, item), key=lambda ranked: ranked[0])

    def __iter__(self) -> Iterator[T]:
        return (item for _, item in self._ranked)


@dataclass(frozen=True, eq=False)  # Comparing labels would translate them.
class Tab:
    label: Text
    url_name: str  # Takes the game's `slug`.
    is_shown: Callable[[Game], bool] = lambda game: True
    icon: str = "circle-dot"  # Its name in Lucide.


class Panel(NamedTuple):
    """A block in the page that has `{{ panels("slot") }}`. `context` gets that page's own context,
    and returns None to show nothing. A panel without one never changes, and is drawn once."""

    slot: str
    template: str
    context: Callable[[Any], dict[str, Any] | None] | None = None
    is_fragment: bool = False  # It sees only what `context` gives, and is drawn once for that.


@dataclass(frozen=True, eq=False)
class Activity:
    """Something that a teacher may add to a game. It has a card on the teacher's page, where the
    panels of the slot "activity-KEY" are drawn while it is on."""

    key: str  # Its switch, in the game's `teacher_options`.
    title: Text
    summary: Text  # What it is, for the teacher.
    icon: str
    teacher_page: str = ""  # URL names, which take the game's `slug`.
    pupil_page: str = ""
    pupil_note: Text = ""
    is_offered: Callable[[Game], bool] = lambda game: True
    # Runs under the game's lock, before the switch changes to the given value. It may refuse.
    switching: Callable[[Game, bool], None] = lambda game, is_on: None

    def is_on(self, game: Game) -> bool:
        return bool(game.teacher_options.get(self.key))


class Lock(NamedTuple):
    """Why a pupil may not change a lever, and the link to what they can do about it."""

    reason: str
    remedy: str
    address: str


@dataclass(frozen=True, eq=False)
class MarkPart:
    """Something to which a teacher may give a share of the mark."""

    key: str  # It is stored, so it never changes.
    label: Text
    method: Text  # A sentence that tells a pupil how it is scored.
    # Out of 20, by seat. A seat left out has nothing to count, and its other parts make up for it.
    scores: Callable[[Game], Mapping[int, Decimal | float]]
    is_offered: Callable[[Game], bool]
    is_collective: bool = False  # A team earns it together, so the peer factor applies to it.


class ClosedRound(NamedTuple):
    game: Game
    number: int
    teams: Sequence[Team]
    turns: Sequence[Turn]  # In the order of `teams`, with their results.
    afterwards: list[Callable[[], None]]  # A step adds here what need not hold the lock.
    was_reopened: bool = False
    held_since: datetime | None = None  # The deadline, if its results then had to wait.


TABS: Registry[Tab] = Registry()
PANELS: Registry[Panel] = Registry()
ACTIVITIES: Registry[Activity] = Registry()
# Each gives the levers that this pupil may not change, by control. The first lock on one is shown.
LEVER_LOCKS: Registry[Callable[[Game, Seat], dict[str, Lock]]] = Registry()
MARK_PARTS: Registry[MarkPart] = Registry()
# URL names. Opening one of these pages, like a scenario's play screen, is attending the round.
WORK_PAGES: set[str] = set()
# URL names. A sealed game has these pages and no other, so a new page is closed until it is listed.
SEALED_GAME_PAGES: set[str] = set()
# Before any page of a pupil's game, the busy ones too. Each may answer in the page's place.
SEAT_GUARDS: Registry[Callable[[HttpRequest, Seat], HttpResponse | None]] = Registry()

# Each gets a normalised code from /join, and answers if the code is one of its own.
CODE_KINDS: Registry[Callable[[HttpRequest, str], HttpResponse | None]] = Registry()
# Each gives the games or championships that a code, of whatever kind, leads into.
GATES: Registry[Callable[[str], QuerySet[Any]]] = Registry()

# Each says how long after its deadline a competitive game's open round must stay unpublished.
CLOSING_DELAYS: Registry[Callable[[Game], timedelta]] = Registry()
# For deadlines other than a round's. The ticker calls each, about once a second.
TICKER_STEPS: Registry[Callable[[], None]] = Registry()

# Steps run inside the change's transaction: if one fails, nothing has happened.
CLOSING_STEPS: Registry[Callable[[ClosedRound], None]] = Registry()
REOPENING_STEPS: Registry[Callable[[Game, int], None]] = Registry()
# After a practice round, once any closed round has been through the reopening steps.
RESETTING_STEPS: Registry[Callable[[Game], None]] = Registry()
# When a teacher ends a game on its last closed round, before the open one is given up.
ENDING_STEPS: Registry[Callable[[Game], None]] = Registry()
ERASING_STEPS: Registry[Callable[[Game], None]] = Registry()
# Once a game's published marks have changed: the first time, for a correction, or by withdrawal.
PUBLISHING_STEPS: Registry[Callable[[Game], None]] = Registry()
