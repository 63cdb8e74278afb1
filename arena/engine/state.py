"""What a round starts from. These records are stored with each round of a game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import not_
from typing import Annotated, NamedTuple

from pydantic import Field, PlainSerializer

from arena.engine.accounting.dues import Due
from arena.engine.accounting.money import Cents
from arena.engine.accounting.stock import Stock
from arena.engine.finance.loans import Loan
from arena.engine.records import Goods

# By study, then by subject, then by figure.
Findings = dict[str, dict[str, dict[str, float]]]
# A loan with no covenant is stored without one, so that an earlier round replays to its record.
StoredLoan = Annotated[Loan, PlainSerializer(lambda loan: loan if loan.covenant else loan[:-1])]


class Asset(NamedTuple):
    net_value: Cents
    months_left: int


class Occurrence(NamedTuple):
    """An event that has been drawn or scripted, and the rounds that it affects."""

    event: str
    first_round: int
    last_round: int


class Deal(NamedTuple):
    """A company's answer to an offer, on the terms that it named."""

    key: str
    answer: str
    price: int  # In cents, for a unit of a lot or else in all; a discount is in basis points.
    product: str = ""  # These two are a lot's.
    units: int = 0
    is_struck: bool = False
    has_sequel: bool = False  # Drawn with the answer, and kept from the team until it comes.

    @property
    def label(self) -> str:
        return f"offer.{self.key}"


class Model(NamedTuple):
    """The version of a product that is on sale."""

    performance: int
    convenience: int
    age: int  # In rounds.
    materials: float  # Against the product's in the scenario.
    minutes: dict[str, float]  # By workshop.


class Project(NamedTuple):
    performance: int
    convenience: int
    rounds_left: int  # With 1, it goes on sale in the next round.


class Shop(NamedTuple):
    """One workshop. The opening equipment is among the company's own `assets`."""

    hours: int  # For a quarter.
    automation: int = 0
    assets: tuple[Asset, ...] = ()
    leases: tuple[Asset, ...] = ()  # The rents that are left to pay.


class Holding(NamedTuple):
    """What a product's stock holds beside its variable cost."""

    fixed: Cents
    write_down: Cents
    obsolete: Goods = Goods()  # An ended version's, which no customer is offered.


# Stored only if there is any, so that a game with none replays to the same record.
IF_ANY = Field(exclude_if=not_)
NO_STOCK = Stock()


@dataclass(frozen=True, slots=True)
class Strengths:
    """What builds up and wears off slowly."""

    availability: float = 1  # Of the machines, 0 to 1.
    morale: float = 1  # 1 is ordinary.
    quality: float = 1  # As customers perceive it; 1 is ordinary.
    skill: float = 0  # These three run from 0 to 1.
    rse: float = 0
    know_how: float = 0


@dataclass(frozen=True, slots=True)
class Company:
    balances: dict[str, Cents]
    stock: dict[str, Stock]
    capacity: int  # Of the machines, for a quarter.
    headcount: int
    assets: tuple[Asset, ...] = ()
    loans: tuple[StoredLoan, ...] = ()
    dues: tuple[Due, ...] = ()
    tax_losses: Cents = 0
    pay: int = 100  # Last round's, as a percentage of the going wage.
    newcomers: int = 0  # Of the headcount, those in their first round.
    strain: float = 0  # Last round's, from 0 to 1 at full utilisation.
    operating_total: Cents = 0  # The operating result since the start of the game.
    revenue: Cents = 0  # Last round's.
    sold: int = 0  # Units, last round.
    total_sold: int = 0
    strengths: Strengths = Strengths()
    demand: dict[str, int] = field(default_factory=dict)  # Last round's, by line.
    # By segment, and as if the market had its reference number of companies.
    loyalty: dict[str, float] = field(default_factory=dict)
    demand_share: dict[str, float] = field(default_factory=dict)  # Of the market as it is known.
    findings: Findings = field(default_factory=dict)  # From its studies, while they are true.
    prices: dict[str, Cents] = field(default_factory=dict)  # Last round's, by listing: public.
    events: tuple[Occurrence, ...] = ()
    # Stored only if there are any, so that a game with no offers replays to the same record.
    deals: Annotated[tuple[Deal, ...], Field(exclude_if=not_)] = ()
    # Agreed with the bank while the round is open, and received on its first day.
    signed_loan: Annotated[Loan | None, Field(exclude_if=not_)] = None
    # The markets that it has entered, each with the rounds left before it opens.
    markets: Annotated[dict[str, int], IF_ANY] = field(default_factory=dict)
    # Foreign currencies, against their opening rates. It is the same for every company.
    exchange: Annotated[float, Field(exclude_if=lambda index: index == 1)] = 1
    shops: Annotated[dict[str, Shop], IF_ANY] = field(default_factory=dict)
    materials: Annotated[Stock, Field(exclude_if=lambda stock: not stock.units)] = NO_STOCK
    holdings: Annotated[dict[str, Holding], IF_ANY] = field(default_factory=dict)
    models: Annotated[dict[str, Model], IF_ANY] = field(default_factory=dict)
    projects: Annotated[dict[str, Project], IF_ANY] = field(default_factory=dict)
    # Last round's, by line: how well the product suited the segment.
    fits: Annotated[dict[str, float], IF_ANY] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class World:
    """What all companies share, and all may know."""

    events: tuple[Occurrence, ...] = ()


class State(NamedTuple):
    world: World
    companies: Mapping[str, Company]

    def rival_prices(self, key: str) -> list[dict[str, Cents]]:
        return [rival.prices for other, rival in self.companies.items() if other != key]
