"""A closed round on the engine: what every company's debrief of it shares."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from arena.engine.accounting.money import whole
from arena.engine.accounting.statements import NET_INCOME
from arena.engine.company_round import Offer, Result, prepare
from arena.engine.indicators.facts import accounts_of
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.plan import Plan, read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.market import customers
from arena.engine.market.allocation import allocate
from arena.engine.market.events import effects_of, known_events
from arena.engine.planning.forecast import look_ahead
from arena.engine.planning.suggestion import suggested_plan
from arena.engine.resolve import Resolution, resolve
from arena.engine.state import Occurrence, State
from arena.scenarios.analysis import Played
from arena.scenarios.contract import Position


class RoundInputs(NamedTuple):
    """All that made one round, in parts that can be swapped with another round's."""

    setup: Setup
    number: int
    state: State
    plans: Mapping[str, Plan]
    events: Mapping[str, tuple[Occurrence, ...]]
    potential: Mapping[str, int]

    def offer(self, key: str, plan: Plan, world: "RoundInputs") -> Offer:
        """The company as it stood in this round, under the events of `world`."""
        lag = self.number - world.number
        events = tuple(
            Occurrence(event, first + lag, last + lag)
            for event, first, last in world.events.get(key, ())
        )
        company = self.state.companies[key]
        # A company carries the exchange rate, but it is the world that moved it.
        if (rate := world.state.companies.get(key, company).exchange) != company.exchange:
            company = replace(company, exchange=rate)
        return prepare(self.setup, company, plan, (), events, self.number)

    def rivals_of(self, key: str, world: "RoundInputs") -> dict[str, Offer]:
        others = {other: plan for other, plan in self.plans.items() if other != key}
        return {other: self.offer(other, plan, world) for other, plan in others.items()}

    def demand(self, key: str, offer: Offer, rivals: Mapping[str, Offer]) -> dict[str, int]:
        return allocate(self.setup, self.potential, {**rivals, key: offer}, self.number)[key].demand


class Replay:
    def __init__(self, setup: Setup, state: State, played: Played) -> None:
        self.setup, self.state, self.played = setup, state, played
        self.number = played.position.round_number
        self._draws: dict[int, dict[str, int]] = {}

    def resolve(self, decisions: Mapping[str, Decision], seed: int) -> Resolution:
        played = self.played
        decisions = {**played.decisions, **decisions}
        return resolve(self.setup, self.state, decisions, seed, self.number, played.cards)

    def incomes(self, seed: int) -> dict[str, int]:
        """Each company's net income, had the same decisions met other draws."""
        if seed not in self._draws:
            results = self.resolve({}, seed).results
            self._draws[seed] = {key: income_of(result) for key, result in results.items()}
        return self._draws[seed]

    @cached_property
    def resolution(self) -> Resolution:
        return self.resolve({}, self.played.seed)

    @cached_property
    def inputs(self) -> RoundInputs:
        results = self.resolution.results
        return RoundInputs(
            self.setup,
            self.number,
            self.state,
            {key: result.plan for key, result in results.items()},
            {key: result.trace.events for key, result in results.items()},
            self.resolution.potential,
        )

    @cached_property
    def ordinary_inputs(self) -> RoundInputs:
        """Everyone on the suggested plan, in a market with no surprise."""
        setup, number, (world, companies) = self.setup, self.number, self.state
        plans = {
            key: read_plan(setup, suggested_plan(look_ahead(setup, world, company, number)))
            for key, company in companies.items()
        }
        events = known_events(setup, world, number)
        effects = effects_of(setup, events, number)
        crowding = customers.crowding(setup.economy.market, len(companies))
        potential = {
            segment: whole(customers.trend(setup, segment, number, effects) * crowding)
            for segment in setup.economy.segments
        }
        return RoundInputs(
            setup, number, self.state, plans, dict.fromkeys(plans, events), potential
        )


# A round's teams are debriefed one after another, each against the round before.
_recent: deque[Replay] = deque(maxlen=4)


def replay_of(setup: Setup, state_of: Callable[[Position], State], played: Played) -> Replay:
    for replay in tuple(_recent):
        if replay.setup is setup and replay.played == played:
            return replay
    _recent.append(replay := Replay(setup, state_of(played.position), played))
    return replay


def income_of(result: Result) -> int:
    return NET_INCOME.amount(accounts_of(result))
