"""All that changes during a game. Amounts are whole euros, except in the books."""

from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple

from arena.engine.accounting.ledger import Entry
from arena.scenarios.minuit.rules.tables import Colour, Loot, Tables
from common.phrases import Phrase

Role = Literal["stage", "steward", "guard"]
Status = Literal["playing", "choosing", "won", "lost", "late"]
Verdict = Literal["", "taken", "forfeit", "kept", "abandoned", "cancelled"]
Powers = dict[Colour, int]


class Moment(NamedTuple):
    """When a move is made, and by whom."""

    tables: Tables
    seed: int
    day: int  # The round. Its last hour ends at `day` × 24.
    hour: int  # Game hours since the start.
    seconds: float = 0  # Real time, for puzzles.
    player: str = ""
    extra_time: int = 0  # Per cent, granted to this player.
    last_day: int = 0  # The game's, or 0 if it has no end.

    @property
    def is_last_day(self) -> bool:
        return self.day == self.last_day

    def dice(self, *purpose: object) -> Random:
        """A stream of its own for each purpose, so that adding a draw moves no other."""
        return Random("/".join(map(str, (self.seed, *purpose))))


@dataclass(slots=True)
class Artist:
    id: int
    name: str
    speciality: Colour
    rarity: int
    level: int
    xp: int = 0
    happiness: int = 70
    endurance: int = 100
    abilities: list[str] = field(default_factory=list)
    plot: int | None = None  # The post is kept during a break or an absence.
    role: Role = "stage"
    on_break: bool = False
    away: Literal["", "contract", "operation"] = ""
    back_at: int = 0
    bonus_day: int = 0


@dataclass(slots=True)
class Venue:
    kind: str
    level: int
    invested: int


@dataclass(slots=True)
class Board:
    """Beads row by row, each the initial of its colour."""

    key: str  # With the game's seed, it decides what falls next.
    beads: str
    refills: int = 0


@dataclass(slots=True)
class Duel:
    house: int
    tier: int
    squad: list[int]
    powers: Powers
    board: Board
    grip: int
    ambiance: int
    deadline: float
    step: int = 0  # Chains traced so far.
    status: Status = "playing"
    last_hit: int = 0
    loot: Loot | None = None


@dataclass(slots=True)
class Zip:
    serial: int
    tier: int
    squad: list[int]
    numbers: list[int]  # The cells to pass through, in order.
    deadline: float
    status: Status = "playing"
    xp: int = 0


@dataclass(slots=True)
class BankSeries:
    """One visit to the Bank."""

    serial: int
    squad: list[int]
    balance: int
    bought_seconds: int
    tier: int = 0
    rows: list[list[int]] = field(default_factory=list)
    columns: list[list[int]] = field(default_factory=list)
    deadline: float = 0
    status: Status = "playing"
    pot: int = 0


@dataclass(slots=True)
class Contract:
    id: int
    kind: Literal["ordinary", "gala", "insurer"]
    title: str  # The key of a label.
    colour: Colour
    rank: int
    required: int
    hours: int
    loot: Loot
    open_until: int
    squad: list[int] = field(default_factory=list)  # Empty while it is on offer.
    power: int = 0
    ends_at: int = 0
    paid: int = 0  # At midnight, for the hours worked by then.


@dataclass(slots=True)
class Mission:
    id: int
    kind: str
    is_weekly: bool
    target: int
    loot: Loot
    progress: int = 0
    is_claimed: bool = False


class News(NamedTuple):
    hour: int
    phrase: Phrase
    tone: str


class LooseEnd(NamedTuple):
    """Something that a close found under way."""

    kind: Literal["duel", "zip", "pot", "series", "contract"]
    subject: str = ""  # The key of a label.
    amount: int = 0


@dataclass(slots=True)
class Agency:
    artists: list[Artist] = field(default_factory=list)
    venues: dict[int, Venue] = field(default_factory=dict)  # By plot.
    plots: list[int] = field(default_factory=list)
    heat: list[int] = field(default_factory=list)  # By district.
    pay: int = 1
    bags: int = 0  # Takings that wait in the venues.
    fees: int = 0  # The artists' share of them.
    hourly: list[int] = field(default_factory=list)  # The takings of the last 24 hours.

    earned: int = 0  # In this city.
    influence: int = 0
    items: int = 0
    stars: int = 0
    tokens: int = 0
    claims: int = 0  # Dossiers Sinistre.
    records: int = 0  # Disques d'Or.
    spare_abilities: dict[str, int] = field(default_factory=dict)
    branches: dict[str, int] = field(default_factory=dict)
    city: int = 1
    trials: int = 0
    recruits: int = 0
    # While offers are open: places kept for the artists sought, and its own who may leave.
    awaited: int = 0
    at_stake: list[int] = field(default_factory=list)

    beaten: list[tuple[int, int]] = field(default_factory=list)  # House and tier.
    beaten_today: list[int] = field(default_factory=list)
    # Each player's latest.
    duels: dict[str, Duel] = field(default_factory=dict)
    zips: dict[str, Zip] = field(default_factory=dict)
    series: dict[str, BankSeries] = field(default_factory=dict)
    bank_visits: list[int] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)
    missions: list[Mission] = field(default_factory=list)

    key: str = ""
    day: int = 0
    serial: int = 0
    news: list[News] = field(default_factory=list)
    loose_ends: list[LooseEnd] = field(default_factory=list)
    tally: dict[str, int] = field(default_factory=dict)  # Of the day.
    prizes: int = 0  # Won by skill at puzzles since the start.
    balances: dict[str, int] = field(default_factory=dict)
    movements: dict[str, int] = field(default_factory=dict)  # Of the day.
    unposted: list[Entry] = field(default_factory=list)

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial


@dataclass(slots=True)
class Side:
    """One camp's five boards."""

    names: list[str]
    powers: Powers
    board: Board
    step: int = 0
    score: int = 0
    last_hit: int = 0


@dataclass(slots=True)
class Poach:
    id: int
    attacker: str
    defender: str
    target: int
    target_name: str
    day: int
    hour: int
    fee: int
    handicap: tuple[int, int]  # A fraction.
    is_detected: bool
    deadline: int  # On the town's `watch`.
    attack: Side
    defence: Side | None = None
    verdict: Verdict = ""
    verdict_day: int = 0


@dataclass(slots=True)
class SharedState:
    hour: int = 0
    watch: int = 0  # Game minutes lived during opening hours: the defenders' clock.
    poaches: list[Poach] = field(default_factory=list)
    launched: int = 0
    last_day: int = 0


@dataclass(slots=True)
class Town:
    """Every agency of a game."""

    world: SharedState
    agencies: dict[str, Agency]
    names: dict[str, str]
    bots: dict[str, str]  # Each robot's temperament.
    allows_poaching: bool = True
