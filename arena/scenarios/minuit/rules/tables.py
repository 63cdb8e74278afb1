"""The schema of the files in data/, which say what each number means."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy
from pydantic import BeforeValidator, Field, model_validator

from arena.engine.accounting.ledger import Label
from arena.engine.indicators.yardstick import Dimension, Unit
from arena.engine.inputs.schema import Count, Data, Item, Positive
from arena.scenarios.minuit.rules.exact import Exact, rounded
from arena.scenarios.minuit.rules.labels import LABELS
from arena.words.entries import entry_label
from common.languages import Text

Colour = Literal["charme", "ruse", "sangfroid", "tchatche"]
COLOURS: dict[Colour, Text] = {
    "charme": gettext_lazy("Charme"),
    "ruse": gettext_lazy("Ruse"),
    "sangfroid": gettext_lazy("Sang-froid"),
    "tchatche": gettext_lazy("Tchatche"),
}
Effect = Literal[
    Colour,
    "all",
    "own_xp",
    "troupe_xp",
    "master_key",
    "smooth_talker",
    "ice_blood",
    "flat",
    "discretion",
    "shadowing",
    "discount",
]
# Through its text, so that 0.45 is 9/20 and not the nearest float.
Ratio = Annotated[Fraction, BeforeValidator(lambda value: Fraction(str(value))), Field(ge=0)]
DAY = 24
SQUAD = 3


class Loot(Data):
    cash: Count = 0
    xp: Count = 0  # For each artist of the squad.
    influence: Count = 0
    items: Count = 0
    stars: Count = 0
    tokens: Count = 0

    def times(self, factor: Exact) -> "Loot":
        return Loot(**{name: rounded(amount * factor) for name, amount in self})

    def but(self, **amounts: int) -> "Loot":
        return self.model_copy(update=amounts)


class Rarity(Item):
    name: str
    stats: Positive
    level_cap: Positive
    odds: Positive
    items: Count
    fee: Positive


class Troupe(Data):
    stats: dict[Colour, Positive]
    reference_level: Positive
    level_offset: Count
    off_speciality: Positive
    smallest: Annotated[int, Field(ge=SQUAD)]
    largest: Positive
    slots: Positive
    xp_base: Positive
    xp_per_level: Count
    level_cost: Positive
    salary_per_level: Count
    recruit_tokens: Positive
    recruit_level: Positive
    bonus_happiness: Positive
    bonus_hours: Positive
    archetypes: dict[Colour, str]
    names: tuple[str, ...]
    rarities: tuple[Rarity, ...]


class Pay(Item):
    name: str
    share: Count
    on_stage: int
    at_rest: int


class WorkRules(Data):
    charme_share: Count
    gloomiest: Count
    wear: Positive
    rest: Positive
    break_below: Positive
    break_until: Positive
    xp: Count
    least_audience: Count
    most_audience: Positive
    appeal_per_client: Positive
    overdraft_interest: Count
    pays: tuple[Pay, ...]


class District(Item):
    name: str
    draw: Positive
    plot_price: Positive
    plots: Positive


class VenueKind(Data):
    name: str
    colour: Colour
    rate: Positive
    price: Positive
    boss: Count


class City(Data):
    highest_level: Positive
    level_gain: Count
    upgrade_cost: Positive
    upkeep: Count
    stage_posts: tuple[Positive, ...]
    steward_posts: tuple[Count, ...]
    guard_posts: tuple[Count, ...]
    steward_gain: Count
    steward_tchatche: Positive
    heat_fade: Positive
    heat_per_cut: Positive
    demolition_refund: Count
    casino: str
    districts: tuple[District, ...]
    venues: dict[str, VenueKind]

    @cached_property
    def plots(self) -> list[int]:
        """Each plot's district."""
        return [index for index, each in enumerate(self.districts) for _ in range(each.plots)]


class Boss(Data):
    first: Positive
    growth: Annotated[Ratio, Field(gt=1)]


class Branch(Data):
    name: str
    gain: Positive
    effect: str


class Prestige(Data):
    earned: Positive
    record_unit: Positive
    resale: Count
    ranks: Positive
    branches: dict[str, Branch]


class Ability(Data):
    name: str
    effect: Effect
    value: Positive
    price: Positive


class Tier(Item):
    name: str
    earned: Count
    grip: Ratio
    gains: Ratio
    stars: Ratio


class House(Item):
    name: str
    earned: Count
    power: Positive
    turns: Positive  # Its fury starts after them.
    weakness: Colour
    resistance: Colour
    attacks: Annotated[tuple[tuple[str, Count], ...], Field(min_length=1)]
    loot: Loot

    def attack(self, turn: int) -> tuple[str, int]:
        return self.attacks[(turn - 1) % len(self.attacks)]


class Duels(Data):
    ambiance: Positive
    chains_a_turn: Positive
    hp_turn_factor: Ratio
    endurance: Count
    a_day: Positive
    tiers: tuple[Tier, ...]
    houses: tuple[House, ...]

    @model_validator(mode="after")
    def _houses_are_winnable_and_bounded(self) -> Self:
        for house in self.houses:
            if sum(house.attack(turn + 1)[1] for turn in range(house.turns)) >= self.ambiance:
                raise ValueError(f"{house.name} is not winnable within its target turns")
            if not any(damage for _, damage in house.attacks):
                raise ValueError(f"{house.name} is not bounded: its fury has nothing to raise")
        return self


class GridTier(Data):
    size: Annotated[int, Field(ge=2, le=8)]
    seconds: Positive
    share: Ratio


class ZipTier(GridTier):
    numbers: Annotated[int, Field(ge=2)]


class Zips(Data):
    endurance: Count
    a_day: Positive
    tiers: tuple[ZipTier, ...]


class Bank(Data):
    endurance: Count
    ruse_per_second: Positive
    most_seconds: Count
    a_day: Positive
    heat: Count
    tiers: tuple[GridTier, ...]


class ContractOutcome(Data):
    key: Literal["critical", "success", "partial", "failure"]
    name: str
    threshold: Ratio
    rewards: Ratio
    happiness: int


class Rank(Data):
    earned: Count
    power: Positive
    loot: Loot


class Gala(Data):
    hours: Positive
    every: Positive
    income_hours: Positive
    influence: Count
    stars: Count


class Insurer(Data):
    odds: Positive
    rank: Positive
    open_hours: Positive
    hours: Positive
    harder: Ratio


class Contracts(Data):
    on_board: Positive
    hours: tuple[Positive, ...]
    cash_spread: Count
    income_share: Positive
    domain_factors: dict[Colour, Ratio]
    outcomes: tuple[ContractOutcome, ...]  # Best first.
    ranks: tuple[Rank, ...]
    gala: Gala
    insurer: Insurer
    titles: dict[Colour, tuple[str, ...]]


class TrialScene(Item):
    name: str
    colour: Colour
    powers: tuple[Positive, Positive, Positive]


class Endless(Data):
    name: str
    colour: Colour
    power: Positive
    power_growth: Ratio
    loot_growth: Ratio
    loot: Loot


System = Literal["bank", "poaching", "gala", "prestige"]


class Trials(Data):
    endurance: Count
    opens: dict[System, Count]
    loot: tuple[Loot, Loot, Loot]
    scenes: tuple[TrialScene, ...]
    endless: Endless


class Cadence(Data):
    days: Positive
    cash: Ratio
    loot: Loot


class MissionKind(Data):
    text: str
    daily: tuple[Ratio, Ratio, Ratio]
    weekly: tuple[Ratio, Ratio, Ratio]
    is_skill: bool = False


class Missions(Data):
    drawn: Positive
    scale: str
    daily: Cadence
    weekly: Cadence
    kinds: dict[str, MissionKind]


class Poaching(Data):
    discontent: Positive
    boards: Positive
    chains: Positive
    defence_hours: Positive
    operation_hours: Positive
    lock_hours: Positive
    attacks_a_day: Positive
    suffered_a_day: Positive
    tries_on_artist: Positive
    fee_base: Positive
    fee_share: Ratio
    levels_a_star: Positive
    archetype_bonus: Count
    watch_base: Count
    watch_per_boss: Count
    watch_per_sangfroid: Count


class StartingLevel(Item):
    name: str
    cash: Count
    earned: Count
    trials: Count
    purse: Loot
    artists: tuple[tuple[Colour, Count, Positive], ...]
    venues: tuple[tuple[Count, str, Positive], ...]
    abilities: dict[str, Positive]
    takings: Positive
    growth: float
    insurer_waits: bool = False


class RobotTemperament(Data):
    pay: Count
    cares_below: Count
    poaches: bool
    companies: tuple[str, ...]


class IpgMeasure(Data):
    label: str
    dimension: Dimension
    weight: float
    worst: float
    best: float
    unit: Unit
    of: Literal["", "takings", "total_takings", "fair_share"] = ""


class Tables(Data):
    troupe: Troupe
    work: WorkRules
    city: City
    boss: Boss
    shop: dict[Literal["token", "item"], Positive]
    prestige: Prestige
    abilities: dict[str, Ability]
    duel: Duels
    zip: Zips
    bank: Bank
    contracts: Contracts
    trials: Trials
    missions: Missions
    poaching: Poaching
    first_year: Positive
    stages: tuple[StartingLevel, ...]
    bots: dict[str, RobotTemperament]
    measures: dict[str, IpgMeasure]

    @cached_property
    def labels(self) -> dict[str, Text]:
        """The words for every key that the books, the news and the contracts hold."""
        lists: dict[str, Sequence[District | House | TrialScene]] = {
            "district": self.city.districts,
            "house": self.duel.houses,
            "scene": self.trials.scenes,
        }
        labels = LABELS | {f"venue.{key}": each.name for key, each in self.city.venues.items()}
        labels |= {f"outcome.{each.key}": each.name for each in self.contracts.outcomes}
        for kind, items in lists.items():
            labels |= {f"{kind}.{n}": each.name for n, each in enumerate(items)}
        for colour, titles in self.contracts.titles.items():
            labels |= {f"job.{colour}.{n}": title for n, title in enumerate(titles)}
        endless = format_lazy(
            gettext_lazy("{name}, palier %(subject)s"), name=self.trials.endless.name
        )
        return labels | {"endless": endless}

    def words_for(self, label: Label) -> str:
        return entry_label(label, self.labels)
