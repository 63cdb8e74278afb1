"""Which events strike, and what they change."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.engine.draws import draw
from arena.engine.inputs.parameters import Event, Risk
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company, Occurrence, World

# The factor on each parameter that an event has changed; any other is unchanged.
Effects = dict[str, float]


class EventCard(NamedTuple):
    """An event played by hand, on one company or on all."""

    event: str
    company: str | None = None


class Chance(NamedTuple):
    """A random event's draw for a round, which every company faces."""

    key: str
    event: Event
    probability: float
    roll: float


def occurrence(setup: Setup, key: str, round_number: int) -> Occurrence:
    event = setup.economy.events[key]
    first = round_number + event.delay
    return Occurrence(key, first, first + event.duration - 1)


def known_events(setup: Setup, world: World, round_number: int) -> tuple[Occurrence, ...]:
    """The events that concern everyone and are in the news before this round is decided."""
    scripted = (
        occurrence(setup, key, round_number)
        for key, event in setup.economy.events.items()
        if event.round == round_number and event.from_level <= setup.level
    )
    return (*world.events, *scripted)


def roll_chances(setup: Setup, seed: int, round_number: int) -> list[Chance]:
    rate = setup.difficulty.event_rate
    if not rate:
        return []
    return [
        Chance(key, event, event.probability * rate, draw(seed, round_number, f"event/{key}"))
        for key, event in setup.economy.events.items()
        if event.probability and event.from_round <= round_number
        if event.from_level <= setup.level
    ]


def market_strikes(chances: Iterable[Chance]) -> list[str]:
    return [
        chance.key
        for chance in chances
        if chance.event.scope == "market" and chance.roll < chance.probability
    ]


def company_strikes(
    setup: Setup, chances: Iterable[Chance], company: Company, plan: Plan
) -> list[str]:
    risks = exposure(setup, company, plan)
    return [
        chance.key
        for chance in chances
        if chance.event.scope == "company"
        and chance.roll < chance.probability * risks[chance.event.risk]
    ]


def exposure(setup: Setup, company: Company, plan: Plan) -> dict[Risk | None, float]:
    """How many times likelier than for an ordinary company each kind of event is."""
    economy, strengths = setup.economy, company.strengths
    wear = (1 - strengths.availability) / (economy.workshop.neglect_loss or 1)
    marketing = plan.marketing / (economy.market.marketing_scale * setup.scale)
    slopes = economy.risk
    return {
        None: 1,
        "wear": 1 + slopes.wear * wear,
        "discontent": max(0, 1 + slopes.discontent * (1 - strengths.morale)),
        "supplier": economy.suppliers[plan.supplier].risk,
        "poor_image": 1 - strengths.rse,
        "good_image": strengths.rse,
        "poor_quality": max(0, 1 + slopes.poor_quality * (1 - strengths.quality)),
        "buzz": 2 * marketing / (1 + marketing),
    }


def with_new(
    setup: Setup, running: tuple[Occurrence, ...], keys: Iterable[str], round_number: int
) -> tuple[Occurrence, ...]:
    """Add the events that strike now. One that is still running does not strike again."""
    for key in keys:
        if all(each.event != key for each in running):
            running = (*running, occurrence(setup, key, round_number))
    return running


def still_ahead(occurrences: Iterable[Occurrence], round_number: int) -> tuple[Occurrence, ...]:
    return tuple([each for each in occurrences if each.last_round > round_number])


def effects_of(setup: Setup, occurrences: Iterable[Occurrence], round_number: int) -> Effects:
    effects: Effects = {}
    for each in occurrences:
        if each.first_round <= round_number <= each.last_round:
            for name, factor in setup.economy.events[each.event].modifiers.items():
                effects[name] = effects.get(name, 1) * factor
    return effects
