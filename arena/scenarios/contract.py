"""What a scenario module gives the platform. docs/developing/scenarios.md explains it.

All that crosses this boundary is stored, so it is JSON or a record of plain values.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from django.utils.translation import gettext_lazy

from arena.engine.accounting.calendar import Period
from arena.engine.accounting.ledger import Entry
from arena.engine.indicators.yardstick import Yardstick
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.scenarios.formulas import Facts
from arena.scenarios.situations import Situation
from common.languages import Text

Json = dict[str, Any]
# A game opened on a variant freezes the variant's title among its parameters, under this key.
VARIANT_TITLE = "variant_title"


class Capability(StrEnum):
    FORECAST = "forecast"
    WHAT_IF = "what_if"
    REPLAY = "replay"
    REOPEN = "reopen"
    CHAMPIONSHIP = "championship"
    TOOLBOX = "toolbox"


class Options(NamedTuple):
    level: int = 1
    period: Period = "quarter"
    vat: bool = False


class Bot(NamedTuple):
    temperament: str
    name: str


class Opening(NamedTuple):
    """Every company starts alike."""

    world: Json
    company: Json
    entries: Sequence[Entry]

    def position(self, companies: Iterable[str]) -> "Position":
        return Position(1, self.world, dict.fromkeys(companies, self.company))


class Position(NamedTuple):
    """The state that a round starts from. Only the scenario knows what is inside."""

    round_number: int
    world: Json
    companies: Mapping[str, Json]


class Report(NamedTuple):
    """One company's period."""

    entries: Sequence[Entry]  # The platform posts them, and derives every statement from them.
    facts: Mapping[str, float]  # Has at least `revenue`, `net_income` and `net_cash`, in cents.
    public: Mapping[str, float]  # The facts that rivals may see.
    measures: Mapping[str, float]  # For the IPG: a value for each yardstick.
    details: Json  # For the scenario's own pages.


class Outcome(NamedTuple):
    position: Position
    reports: Mapping[str, Report]


class PastRound(NamedTuple):
    """What a team knows of a closed round."""

    facts: Mapping[str, float]
    details: Json
    decision: Decision  # The one that was played.
    rivals: Sequence[Mapping[str, float]]  # The public facts of each other company.


class Rules(Protocol):
    """A scenario's frozen parameters, ready to play under one game's options."""

    @property
    def version(self) -> str: ...

    @property
    def first_year(self) -> int: ...

    @property
    def level_names(self) -> Sequence[str]: ...

    @property
    def situations(self) -> Mapping[str, Situation]: ...

    @property
    def hint_cap(self) -> int:
        """How many of a situation's five hints this level allows."""

    def known_facts(
        self, world: Json, company: Json, round_number: int, history: Sequence[PastRound]
    ) -> Facts:
        """What a team knows as a round opens. `history` has every earlier round, oldest first."""

    def bots(self, count: int) -> Sequence[Bot]: ...

    def opening(self) -> Opening: ...

    def standing_decision(self, position: Position, key: str, last: Decision | None) -> Decision:
        """What a team plays if it decides nothing."""

    def bot_decisions(
        self, position: Position, players: Mapping[str, str]
    ) -> Mapping[str, Decision]:
        """`players` maps a company to its temperament."""

    def resolve(
        self,
        position: Position,
        decisions: Mapping[str, Decision],
        seed: int,
        cards: Sequence[EventCard] = (),
    ) -> Outcome: ...

    def yardsticks(self, companies: int, round_number: int) -> Sequence[Yardstick]: ...


class Promise(NamedTuple):
    claim: str
    figure: str
    holds: bool


# Rounds, each with its yardsticks and every company's measures, to each company's IPG.
Scorer = Callable[
    [Sequence[tuple[Sequence[Yardstick], Mapping[str, Mapping[str, float]]]]], Mapping[str, float]
]


class Choice(NamedTuple):
    """One of a scenario's own options. The rules read it at `parameters["chosen"][key]`."""

    key: str
    label: Text
    options: Mapping[str, Text]  # Each value with its label. The first is the default.
    help: Text = ""
    in_solo: bool = True
    is_folded: bool = False  # Forms keep it out of sight, with the other rare options.


class Scenery(NamedTuple):
    """How a scenario on the engine is drawn. With none of this, it gets its trade's usual place."""

    places: Mapping[str, str] = {}  # By trade: a template that extends scenes/base.html.
    product: str = ""  # What a workshop makes: one SVG path on a grid of 24, filled even-odd.
    cover: str = ""  # The template that pictures it in lists of scenarios and games: often a place.


@dataclass(frozen=True)
class Manifest:
    """All that the platform knows of a scenario."""

    key: str
    title: Text
    summary: Text
    parameters: Callable[[], Json]  # A game freezes these when it opens.
    rules: Callable[[Json, Options], Rules]
    play_screen: str  # A URL name that takes the game's `slug`.
    promises: Callable[[Json, Scorer, bool], Iterable[Promise]]  # The flag asks for the full run.
    capabilities: frozenset[Capability] = frozenset()
    urls: str = ""  # The dotted name of a URLconf, for a module with pages of its own.
    accounts: Mapping[str, Text] = field(default_factory=dict)  # Names that the engine lacks.
    choices: Sequence[Choice] = ()
    accent: str = "indigo"  # The hue of its pages: a key of `common.palette.COLOURS`.
    scenery: Scenery = field(default_factory=Scenery)
    level_label: Text = field(default=gettext_lazy("Niveau"))
    level_help: Text = field(
        default=gettext_lazy("Chaque niveau ajoute des décisions. Le premier en compte trois.")
    )
    fixed_period: Period | None = None  # Set if the length of a round is not the teacher's choice.
    has_vat: bool = True
    rounds: int = 6  # What the forms and `simulate` offer first.
    # For a scenario played move by move, not by one decision a round. Given a game's id, under its
    # lock, it returns where play has brought the open round: `resolve` then starts from there.
    live_position: Callable[[int], Position] | None = None
    # For companies that differ before their first round, by names for instance. Given the rules,
    # the common opening, the seed and a company's key, it returns what that team will find.
    own_opening: Callable[[Rules, Json, int, str], Json] | None = None
