"""Replays of a closed round on the engine, for one company's debrief."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import permutations, product
from math import ceil, factorial, floor
from typing import get_args

from arena.engine.accounting.money import price_rounding, rough_price
from arena.engine.company_round import Offer, conclude
from arena.engine.indicators.facts import facts_of
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.plan import Plan, admitted, read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.operations.feasibility import on_sale
from arena.engine.planning.forecast import forecast, look_ahead
from arena.engine.planning.suggestion import within_reach
from arena.engine.resolve import Resolution
from arena.engine.state import State
from arena.scenarios.analysis import Alternative, Attribution, Driver, Played
from arena.scenarios.contract import Position
from arena.scenarios.economy_facts import usable_price
from arena.scenarios.economy_replay import RoundInputs, income_of, replay_of
from arena.scenarios.nouns import Noun

DRIVERS: tuple[Driver, ...] = get_args(Driver)
PRICE_FACTORS = tuple(1 + step / 50 for step in range(-7, 8))
MARKETING_FACTORS = (0.5, 0.75, 1.5, 2)
# A round that an earlier engine published keeps these figures: its replays move them from there.
ANCHORED = ("fixed_costs", "operating_result", "net_income", "bfr", "net_cash")


class EconomyAnalysis:
    def __init__(
        self,
        setup: Setup,
        state_of: Callable[[Position], State],
        played: Played,
        key: str,
        noun: Noun,
    ) -> None:
        self._setup, self._state_of, self._key = setup, state_of, key
        self._round = replay_of(setup, state_of, played)
        self._state, self._number = self._round.state, self._round.number
        self._decision = admitted(setup, {**played.decisions[key], **self._cuts(played)})
        self._outlook = look_ahead(
            setup, self._state.world, self._state.companies[key], self._number
        )
        self._published = played.published[key] if played.published else {}
        self._drift: dict[str, int] = {}
        if self._published:
            replayed = self._facts_in(self._round.resolution)
            self._drift = {name: int(self._published[name] - replayed[name]) for name in ANCHORED}
        self.units, self.one_unit = noun.plural, noun.singular

    def facts(self) -> dict[str, float]:
        return self._facts_in(self._round.resolution) | dict(self._published)

    def forecast(self) -> dict[str, float] | None:
        facts = facts_of(self._setup, forecast(self._outlook, self._decision))
        if not facts["expected_sales"]:
            return None
        return facts | self._flexed() if self._setup.home else facts

    def _flexed(self) -> dict[str, float]:
        """The forecast, had the team known what it would sell of each product in each market."""
        setup, sold = self._setup, self._round.resolution.results[self._key].trace.sales.sold
        units = dict.fromkeys(setup.listings, 0) | setup.by_listing(sold)
        known = {setup.name_of("expected_sales", key): each for key, each in units.items()}
        facts = facts_of(setup, forecast(self._outlook, self._decision | known))
        return {"flexed_revenue": facts["revenue"], "flexed_result": facts["operating_result"]}

    def replay(self, decision: Decision) -> dict[str, float]:
        changed = {self._key: {**self._decision, **decision}}
        return self._facts_in(self._round.resolve(changed, self._round.played.seed))

    def other_draws(self, count: int) -> list[int]:
        # These seeds owe nothing to the game's, so their results say nothing of it.
        drift = self._drift.get("net_income", 0)
        return [self._round.incomes(seed)[self._key] + drift for seed in range(count)]

    def attribution(self, previous: Played | None) -> Attribution:
        now = self._round.inputs
        if previous:
            before = replay_of(self._setup, self._state_of, previous).inputs
        else:
            before = self._round.ordinary_inputs
        incomes, stages = {}, (before, now)
        fields = [[rivals.rivals_of(self._key, world) for world in stages] for rivals in stages]
        for switched in product((False, True), repeat=len(DRIVERS)):
            group = frozenset(driver for driver, on in zip(DRIVERS, switched, strict=True) if on)
            levers, position, rivals, world = switched
            incomes[group] = self._mixed(
                stages[levers], stages[position], fields[rivals][world], stages[world]
            )
        start, parts = incomes[frozenset()], shapley(incomes)
        end = incomes[frozenset(DRIVERS)] + self._drift.get("net_income", 0)
        if previous and previous.published:
            start = int(previous.published[self._key]["net_income"])
        parts["position"] += end - start - sum(parts.values())  # What a change of engine adds.
        is_cut = any(self._cuts(each) for each in (previous, self._round.played) if each)
        return Attribution(start, parts, end, is_cut)

    def best_nearby(self) -> Alternative:
        inputs, key = self._round.inputs, self._key
        rivals = inputs.rivals_of(key, inputs)

        def planned(levers: dict[str, Value]) -> Plan:
            plan = read_plan(self._setup, self._decision | levers)
            return plan._replace(deal=inputs.plans[key].deal)

        def fitted(levers: dict[str, Value]) -> tuple[int, dict[str, Value]]:
            offer = inputs.offer(key, planned(levers), inputs)
            demand = inputs.demand(key, offer, rivals)
            # Scrap rises with the load, so the volume takes a second pass to settle.
            for _ in range(2):
                volumes = self._volumes(offer, demand)
                if volumes.items() <= levers.items():
                    break
                levers = levers | volumes
                offer = inputs.offer(key, planned(levers), inputs)
            return income_of(conclude(self._setup, offer, demand, {}, self._number)), levers

        _, levers = max(map(fitted, self._neighbours()), key=lambda tried: tried[0])
        # The search holds the events still; the figure shown is the one that the sandbox gives.
        facts = self.replay(levers)
        if facts["net_income"] > self.facts()["net_income"]:
            played = admitted(self._setup, self._decision | levers)
            return Alternative({name: played[name] for name in levers}, facts)
        return Alternative({name: self._decision[name] for name in levers}, self.facts())

    def _cuts(self, played: Played) -> Mapping[str, int]:
        if played.published:  # An earlier engine played the decision whole.
            return {}
        results = replay_of(self._setup, self._state_of, played).resolution.results
        return results[self._key].trace.cuts

    def _facts_in(self, resolution: Resolution) -> dict[str, float]:
        facts = facts_of(self._setup, resolution.results[self._key], resolution.market_units)
        return facts | {name: facts[name] + drift for name, drift in self._drift.items()}

    def _mixed(
        self,
        levers: RoundInputs,
        position: RoundInputs,
        rivals: Mapping[str, Offer],
        world: RoundInputs,
    ) -> int:
        """The net income with each driver taken from its own round."""
        key, setup = self._key, self._setup
        offer = position.offer(key, levers.plans[key], world)
        demand = world.demand(key, offer, rivals)
        # A special order goes with the decision that accepted it.
        orders = {"special_orders": (setup.special_order(levers.number),)}
        setup = replace(setup, economy=setup.economy.model_copy(update=orders))
        return income_of(conclude(setup, offer, demand, {}, position.number))

    def _neighbours(self) -> Iterator[dict[str, Value]]:
        setup, plan = self._setup, self._round.inputs.plans[self._key]
        prices = {setup.name_of("price", key): price for key, price in plan.prices.items()}
        centres = {
            setup.name_of("price", key): usable_price(setup, key, price)
            for key, price in plan.prices.items()
        }
        shelves = [
            {name: _shelf_price(price * factor) for name, price in centres.items()}
            for factor in PRICE_FACTORS
        ]
        played = {"marketing": plan.marketing}
        if plan.split:
            played = {f"marketing.{key}": each for key, each in plan.split["marketing"].items()}
        least = setup.flow(setup.economy.market.marketing_scale / 4)
        tried = [
            {name: int(round((amount or least) * factor, -4)) for name, amount in played.items()}
            for factor in MARKETING_FACTORS
        ]
        funded = [x for x in tried if not self._outlook.funding(self._decision | x).excess]
        for shelf, budgets in product([prices, *shelves], [played, *funded]):
            yield {**shelf, **budgets}

    def _volumes(self, offer: Offer, demand: Mapping[str, int]) -> dict[str, Value]:
        setup, supply = self._setup, offer.supply
        order, asked = setup.special_order(self._number), setup.by_product(demand)
        if not setup.economy.holds_stock:  # A service follows demand by itself.
            return {}
        launches = {}
        for key in on_sale(setup, offer.company):
            needed = asked[key] + offer.plan.lot(key)
            if offer.plan.special_order and order.product == key:
                needed += setup.flow(order.units)
            needed -= offer.company.stock[key].units + offer.plan.products[key].subcontracting
            launches[key] = ceil(max(0, needed) / max(0.01, 1 - supply.scrap_rate))
        return {
            setup.name_of("production", key): units
            for key, units in within_reach(setup, offer, launches).items()
        }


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


def _shelf_price(price: float) -> int:
    """Ending in 90 cents, or in 9 under 20 €, which also keeps it under a round threshold."""
    return rough_price(price) - price_rounding(price) // 10
