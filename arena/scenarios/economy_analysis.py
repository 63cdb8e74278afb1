"""Replays of a closed round on the engine, for one company's debrief."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import permutations, product
from math import ceil, factorial, floor
from typing import NamedTuple, get_args

from arena.engine import market
from arena.engine.company_round import Offer, Result, conclude, prepare
from arena.engine.events import effects_of, known_events
from arena.engine.facts import accounts_of, facts_of
from arena.engine.forecast import forecast, look_ahead
from arena.engine.levers import Decision, Value
from arena.engine.money import whole
from arena.engine.plan import Plan, admitted, read_plan
from arena.engine.resolve import Resolution, resolve
from arena.engine.setup import Setup
from arena.engine.state import Occurrence, State
from arena.engine.statements import NET_INCOME
from arena.engine.suggestion import suggested_plan
from arena.scenarios.analysis import Alternative, Attribution, Driver, Played
from arena.scenarios.contract import Position
from arena.scenarios.economy_facts import usable_price

DRIVERS: tuple[Driver, ...] = get_args(Driver)
PRICE_FACTORS = tuple(1 + step / 50 for step in range(-7, 8))
MARKETING_FACTORS = (0.5, 0.75, 1.5, 2)


class Stage(NamedTuple):
    """All that made one round, in parts that can be swapped with another round's."""

    setup: Setup
    number: int
    state: State
    plans: Mapping[str, Plan]
    events: Mapping[str, tuple[Occurrence, ...]]
    potential: Mapping[str, int]

    def offer(self, key: str, plan: Plan, world: "Stage") -> Offer:
        """The company as it stood in this round, under the events of `world`."""
        lag = self.number - world.number
        events = tuple(
            Occurrence(event, first + lag, last + lag)
            for event, first, last in world.events.get(key, ())
        )
        return prepare(self.setup, self.state.companies[key], plan, (), events, self.number)

    def rivals_of(self, key: str, world: "Stage") -> dict[str, Offer]:
        others = {other: plan for other, plan in self.plans.items() if other != key}
        return {other: self.offer(other, plan, world) for other, plan in others.items()}

    def demand(self, key: str, offer: Offer, rivals: Mapping[str, Offer]) -> dict[str, int]:
        offers = {**rivals, key: offer}
        return {
            segment: market.share_out(
                self.setup.economy.market,
                units,
                {name: each.attraction[segment] for name, each in offers.items()},
            )[key]
            for segment, units in self.potential.items()
        }


class EconomyAnalysis:
    def __init__(
        self, setup: Setup, state_of: Callable[[Position], State], played: Played, key: str
    ) -> None:
        self._setup, self._state_of, self._played, self._key = setup, state_of, played, key
        self._state = state_of(played.position)
        self._number = played.position.round_number
        self._decision = admitted(setup, played.decisions[key])
        self.units = next(iter(setup.economy.products.values())).units

    def facts(self) -> dict[str, float]:
        return self._facts_in(self._resolution)

    def forecast(self) -> dict[str, float] | None:
        company = self._state.companies[self._key]
        outlook = look_ahead(self._setup, self._state.world, company, self._number)
        facts = facts_of(self._setup, forecast(outlook, self._decision))
        return facts if facts["expected_sales"] else None

    def replay(self, decision: Decision) -> dict[str, float]:
        return self._facts_in(self._resolve(decision, self._played.seed))

    def other_draws(self, count: int) -> list[int]:
        # These seeds owe nothing to the game's, so their results say nothing of it.
        draws = (self._resolve({}, seed).results[self._key] for seed in range(count))
        return [self._income(result) for result in draws]

    def attribution(self, previous: Played | None) -> Attribution:
        now = self._stage
        if previous:
            before = EconomyAnalysis(self._setup, self._state_of, previous, self._key)._stage
        else:
            before = self._ordinary_stage()
        incomes = {}
        for switched in product((False, True), repeat=len(DRIVERS)):
            group = frozenset(driver for driver, on in zip(DRIVERS, switched, strict=True) if on)
            incomes[group] = self._mixed(*(now if on else before for on in switched))
        return Attribution(incomes[frozenset()], shapley(incomes), incomes[frozenset(DRIVERS)])

    def best_nearby(self) -> Alternative:
        stage, key = self._stage, self._key
        rivals = stage.rivals_of(key, stage)

        def fitted(levers: dict[str, Value]) -> tuple[int, dict[str, Value]]:
            plan = read_plan(self._setup, self._decision | levers)
            offer = stage.offer(key, plan, stage)
            demand = stage.demand(key, offer, rivals)
            # Scrap rises with the load, so the volume takes a second pass to settle.
            for _ in range(2):
                levers = levers | self._volumes(offer, demand)
                offer = stage.offer(key, read_plan(self._setup, self._decision | levers), stage)
            return self._income(conclude(self._setup, offer, demand, {}, self._number)), levers

        _, levers = max(map(fitted, self._neighbours()), key=lambda tried: tried[0])
        # The search holds the events still; the figure shown is the one that the sandbox gives.
        facts = self.replay(levers)
        if facts["net_income"] > self.facts()["net_income"]:
            played = admitted(self._setup, self._decision | levers)
            return Alternative({name: played[name] for name in levers}, facts)
        return Alternative({name: self._decision[name] for name in levers}, self.facts())

    @cached_property
    def _resolution(self) -> Resolution:
        return self._resolve({}, self._played.seed)

    @cached_property
    def _stage(self) -> Stage:
        results = self._resolution.results
        return Stage(
            self._setup,
            self._number,
            self._state,
            {key: result.plan for key, result in results.items()},
            {key: result.trace.events for key, result in results.items()},
            self._resolution.potential,
        )

    def _resolve(self, changes: Decision, seed: int) -> Resolution:
        decisions = {**self._played.decisions, self._key: {**self._decision, **changes}}
        return resolve(self._setup, self._state, decisions, seed, self._number, self._played.cards)

    def _facts_in(self, resolution: Resolution) -> dict[str, float]:
        results = resolution.results
        market_units = sum(sum(each.trace.sales.sold.values()) for each in results.values())
        return facts_of(self._setup, results[self._key], market_units)

    def _income(self, result: Result) -> int:
        return NET_INCOME.amount(accounts_of(result))

    def _ordinary_stage(self) -> Stage:
        setup, number, (world, companies) = self._setup, self._number, self._state
        plans = {
            key: read_plan(setup, suggested_plan(look_ahead(setup, world, company, number)))
            for key, company in companies.items()
        }
        events = known_events(setup, world, number)
        effects = effects_of(setup, events, number)
        crowding = market.crowding(setup.economy.market, len(companies))
        potential = {
            segment: whole(market.trend(setup, segment, number, effects) * crowding)
            for segment in setup.economy.segments
        }
        return Stage(setup, number, self._state, plans, dict.fromkeys(plans, events), potential)

    def _mixed(self, levers: Stage, position: Stage, rivals: Stage, world: Stage) -> int:
        """The net income with each driver taken from its own round."""
        key, setup = self._key, self._setup
        offer = position.offer(key, levers.plans[key], world)
        demand = world.demand(key, offer, rivals.rivals_of(key, world))
        # A special order goes with the decision that accepted it.
        orders = {"special_orders": (setup.special_order(levers.number),)}
        setup = replace(setup, economy=setup.economy.model_copy(update=orders))
        return self._income(conclude(setup, offer, demand, {}, position.number))

    def _neighbours(self) -> Iterator[dict[str, Value]]:
        setup, plan = self._setup, self._stage.plans[self._key]
        prices = {setup.name_of("price", key): each.price for key, each in plan.products.items()}
        centres = {
            setup.name_of("price", key): usable_price(setup, key, each.price)
            for key, each in plan.products.items()
        }
        # Shelf prices end in 90 cents, which also keeps them under a round threshold.
        shelves = [
            {
                name: max(1, round(price * factor / 100)) * 100 - 10
                for name, price in centres.items()
            }
            for factor in PRICE_FACTORS
        ]
        base = plan.marketing or setup.flow(setup.economy.market.marketing_scale / 4)
        budgets = [plan.marketing, *(int(round(base * f, -4)) for f in MARKETING_FACTORS)]
        for shelf, budget in product([prices, *shelves], budgets):
            yield {**shelf, "marketing": budget}

    def _volumes(self, offer: Offer, demand: Mapping[str, int]) -> dict[str, Value]:
        setup, supply = self._setup, offer.supply
        order = setup.special_order(self._number)
        volumes: dict[str, Value] = {}
        if not setup.economy.holds_stock:  # A service follows demand by itself.
            return volumes
        for key, planned in offer.plan.products.items():
            segments = setup.economy.segments
            needed = sum(units for name, units in demand.items() if segments[name].product == key)
            if offer.plan.special_order and order.product == key:
                needed += setup.flow(order.units)
            needed -= offer.company.stock[key].units + planned.subcontracting
            launched = ceil(max(0, needed) / max(0.01, 1 - supply.scrap_rate))
            volumes[setup.name_of("production", key)] = min(launched, supply.capacity)
        return volumes


def shapley(values: Mapping[frozenset[Driver], int]) -> dict[Driver, int]:
    """Each driver's mean effect over every order of switching, in cents that sum exactly."""
    exact = dict.fromkeys(DRIVERS, Fraction(0))
    for order in permutations(DRIVERS):
        for index, driver in enumerate(order):
            step = values[frozenset(order[: index + 1])] - values[frozenset(order[:index])]
            exact[driver] += Fraction(step, factorial(len(DRIVERS)))
    parts = {driver: floor(share) for driver, share in exact.items()}
    left_over = int(sum(exact.values())) - sum(parts.values())
    for driver in sorted(DRIVERS, key=lambda each: parts[each] - exact[each])[:left_over]:
        parts[driver] += 1
    return parts
