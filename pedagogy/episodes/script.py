"""An episode as its author writes it. docs/developing/episodes.md explains each key."""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from arena.engine.inputs.schema import Count, Data, Factor, Fraction, Item, Money, Positive, Price
from arena.scenarios.formulas import Prose
from common.languages import SOURCE_LANGUAGE

DECISIONS = 6
ROUNDS = 12  # The story runs on after the last decision, so that late effects count.

DecisionSkill = Literal["diagnosing", "uncertainty", "delays", "revising"]


class Conditional(Data):
    """Its names are options taken, hazards that have struck, and signals that are on."""

    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()

    def holds(self, names: Collection[str]) -> bool:
        return all(name in names for name in self.when) and not any(
            name in names for name in self.unless
        )


class Effect(Conditional):
    delay: Count = 0
    lasts: Positive = ROUNDS
    # In its first round only.
    fee: Money = 0
    loss: Money = 0
    funds: dict[Literal["borrowing", "equity", "dividend"], Money] = {}
    acts: dict[Literal["hiring", "dismissals", "machines"], Positive] = {}
    # In each round that it lasts.
    charge: Money = 0
    saving: Money = 0
    spend: dict[Literal["marketing", "quality", "rse", "training", "factoring"], Money] = {}
    pay: int = 0  # Points added to the wage bill.
    price: dict[str, Price] = {}
    demand: dict[str, Factor] = {}
    scale: dict[str, Factor] = {}  # The engine's event modifiers.
    terms: dict[str, Any] = {}  # Laid over the episode's economy.
    shift: dict[Literal["morale", "quality"], float] = {}
    outsource: dict[str, Fraction] = {}  # The share of a product that is bought, not made.
    overflow: dict[str, Count] = {}  # The most that is bought when the workshop is full.
    stock: dict[str, Count] = {}  # Built up with spare capacity.


class Hazard(Conditional):
    """Strikes once at most, after the round's decision."""

    rounds: Annotated[tuple[Positive, ...], Field(min_length=1)]
    chance: Fraction = 1
    chance_if: dict[str, Fraction] = {}  # The last name that holds wins.
    news: Prose = ""  # With none, it only sets its name.
    otherwise: Prose = ""
    about: Positive | None = None  # The decision that it follows from, if its names do not say.
    effects: tuple[Effect, ...] = ()

    def probability(self, names: Collection[str]) -> float:
        return [self.chance, *(p for name, p in self.chance_if.items() if name in names)][-1]


class Signal(Data):
    """On while a figure of the company is under a threshold."""

    figure: Literal["bank", "morale", "quality"]
    below: float  # Euros for the bank; 1 is ordinary for the others.


class Source(Item):
    title: Prose
    hours: Positive = 1
    decisive: bool = False
    text: Prose


class Option(Data):
    label: Prose
    review: Prose
    effects: tuple[Effect, ...] = ()


class Aside(Item, Conditional):
    text: Prose


class Decision(Item):
    title: Prose
    skill: DecisionSkill
    story: Prose
    asides: tuple[Aside, ...] = ()
    sources: Annotated[tuple[Source, ...], Field(min_length=2)]
    options: Annotated[dict[str, Option], Field(min_length=3, max_length=4)]
    cautious: str
    advice: str  # What a replay of an earlier decision takes here.
    advice_if: dict[str, str] = {}  # The last name that holds wins.
    lesson: Prose
    debrief: Prose

    def advised(self, names: Collection[str]) -> str:
        return [self.advice, *(key for name, key in self.advice_if.items() if name in names)][-1]


class Episode(Data):
    language: str = SOURCE_LANGUAGE
    order: Positive
    title: Prose
    theme: Prose
    role: Prose
    pitch: Prose
    story: Prose
    period: Literal["month", "quarter"] = "month"
    gauge: Literal["sold", "morale", "quality", "receivables", "utilisation"] = "sold"
    hours: Positive
    tolerance: Price  # Two results this close are as good as each other.
    economy: dict[str, Any]
    before: tuple[Effect, ...] = ()  # Over the year before the episode.
    backdrop: tuple[Effect, ...] = ()  # From its first round, whatever is decided.
    signals: dict[str, Signal] = {}
    hazards: dict[str, Hazard]
    decisions: Annotated[tuple[Decision, ...], Field(min_length=DECISIONS, max_length=DECISIONS)]

    def causes(self) -> Iterator[tuple[str, tuple[Effect, ...]]]:
        for decision in self.decisions:
            yield from ((key, option.effects) for key, option in decision.options.items())
        yield from ((key, hazard.effects) for key, hazard in self.hazards.items())

    def decision_behind(self, key: str, number: int) -> int:
        """The number of the decision that a hazard's news belongs with; failing one, its round."""
        hazard = self.hazards[key]
        names = {*hazard.when, *hazard.unless, *hazard.chance_if}
        named = [n for n, each in enumerate(self.decisions, 1) if names & each.options.keys()]
        return hazard.about or max(named, default=number)

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        names = [*(name for name, _ in self.causes()), *self.signals]
        if twice := {name for name in names if names.count(name) > 1}:
            raise ValueError(f"names used twice: {', '.join(sorted(twice))}")
        conditions: list[Conditional] = [*self.before, *self.backdrop, *self.hazards.values()]
        conditions += [effect for _, effects in self.causes() for effect in effects]
        conditions += [aside for decision in self.decisions for aside in decision.asides]
        used = {name for each in conditions for name in (*each.when, *each.unless)}
        used |= {name for hazard in self.hazards.values() for name in hazard.chance_if}
        used |= {name for decision in self.decisions for name in decision.advice_if}
        unknown = used - set(names)
        for decision in self.decisions:
            picked = {decision.cautious, decision.advice, *decision.advice_if.values()}
            unknown |= picked - decision.options.keys()
        if unknown:
            raise ValueError(f"unknown names: {', '.join(sorted(unknown))}")
        return self

    @model_validator(mode="after")
    def _hours_force_a_choice(self) -> Self:
        sources = [source for decision in self.decisions for source in decision.sources]
        needed = sum(source.hours for source in sources if source.decisive)
        if not 0 < needed <= self.hours < sum(source.hours for source in sources):
            raise ValueError("the hours must cover the decisive sources, but not all sources")
        return self
