"""Plays an episode's rounds on the engine."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, reduce
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from arena.engine.accounting import accounts
from arena.engine.accounting.calendar import PERIOD_DAYS, QUARTER, YEAR
from arena.engine.accounting.money import Cents
from arena.engine.accounting.opening import open_company
from arena.engine.accounting.statements import CURRENT_RESULT
from arena.engine.company_round import Offer, Result, conclude, prepare
from arena.engine.indicators.facts import accounts_of
from arena.engine.inputs.plan import Plan, ProductPlan
from arena.engine.inputs.setup import Setup
from arena.engine.market import customers
from arena.engine.state import Company, Occurrence
from pedagogy.episodes.economy import build_setup, overlaid
from pedagogy.episodes.script import Effect, Episode

BEFORE, BACKDROP = "before", "backdrop"
USUAL = "usual"  # The shared economy's one supplier, and its one insurance policy.


class PlayState(NamedTuple):
    """Where a play stands between two rounds."""

    played: int
    company: Company
    since: dict[str, int]  # The round of each option taken and of each hazard that struck.
    result: Cents  # Before tax, since the episode began.


class Active(NamedTuple):
    key: str
    effect: Effect
    is_new: bool


class Simulator:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        causes = [(BEFORE, episode.before), (BACKDROP, episode.backdrop), *episode.causes()]
        self._causes = {
            name: {f"{name}/{index}": effect for index, effect in enumerate(effects)}
            for name, effects in causes
        }
        self._effects = {key: e for effects in self._causes.values() for key, e in effects.items()}
        self._rounds_before = YEAR // PERIOD_DAYS[episode.period]
        self._setups: dict[tuple[str, ...], Setup] = {}

    @cached_property
    def prologue(self) -> Result:
        """The last round of an ordinary year, which leaves real receivables and a tax bill."""
        company, _ = open_company(self.setup().economy)
        for number in range(1, self._rounds_before + 1):
            result = self._run(company, self._active({BEFORE: 1}, number, ()), number)
            company = result.closing
        return result

    @property
    def opening(self) -> PlayState:
        return PlayState(0, self.prologue.closing, {BACKDROP: 1}, 0)

    def names(self, moment: PlayState) -> set[str]:
        """All that a condition can find true at this moment."""
        company = moment.company
        figures = {
            "bank": company.balances.get(accounts.BANK, 0) / 100,
            "morale": company.strengths.morale,
            "quality": company.strengths.quality,
        }
        signals = self.episode.signals.items()
        return {*moment.since, *(name for name, s in signals if figures[s.figure] < s.below)}

    def advance(self, moment: PlayState, happening: Collection[str]) -> tuple[PlayState, Result]:
        """The next round, given its option and the hazards that strike in it."""
        number = moment.played + 1
        since = moment.since | dict.fromkeys(happening, number)
        active = self._active(since, number, self.names(moment).union(happening))
        result = self._run(moment.company, active, self._rounds_before + number)
        earned = CURRENT_RESULT.amount(accounts_of(result))
        return PlayState(number, result.closing, since, moment.result + earned), result

    def setup(self, with_terms_of: tuple[str, ...] = ()) -> Setup:
        if with_terms_of not in self._setups:
            layers = [self._effects[key].terms for key in with_terms_of]
            written = reduce(overlaid, layers, self.episode.economy | {"events": self._events})
            self._setups[with_terms_of] = build_setup(written, self.episode.period)
        return self._setups[with_terms_of]

    @cached_property
    def _events(self) -> dict[str, Any]:
        rounds_a_quarter = QUARTER / PERIOD_DAYS[self.episode.period]
        return {
            key: {
                "title": _("Pénalités et incidents"),
                "news": "",
                "scope": "market",
                "loss": effect.loss * rounds_a_quarter / 100,
                "modifiers": effect.scale | {f"demand.{s}": x for s, x in effect.demand.items()},
            }
            for key, effect in self._effects.items()
            if effect.loss or effect.scale or effect.demand
        }

    def _active(self, since: dict[str, int], number: int, names: Collection[str]) -> list[Active]:
        return [
            Active(key, effect, age == 0)
            for name, start in since.items()
            for key, effect in self._causes[name].items()
            if 0 <= (age := number - start - effect.delay) < effect.lasts and effect.holds(names)
        ]

    def _run(self, company: Company, active: Sequence[Active], number: int) -> Result:
        setup = self.setup(tuple(each.key for each in active if each.effect.terms))
        effects = [each.effect for each in active]
        events = tuple(
            Occurrence(key, number if is_new else number - 1, number)
            for key, _, is_new in active
            if key in self._events
        )
        company = _shifted(company, effects)
        plan = _plan(setup, active)
        # The firm makes to order: it sees its demand, then plans its production.
        idle = prepare(setup, company, plan, events, (), number)
        potential = {
            key: customers.trend(setup, key, number, idle.effects) for key in setup.economy.segments
        }
        demand = {
            key: customers.share_out(
                setup.economy.market, round(units), {"": idle.attraction[key]}
            )[""]
            for key, units in potential.items()
        }
        plan = plan._replace(products=_production(setup, idle, demand, effects))
        offer = prepare(setup, company, plan, events, (), number)
        extra = sum(e.charge - e.saving + e.fee * is_new for _, e, is_new in active)
        overheads = 1 + extra / (setup.economy.workshop.overheads * setup.scale)
        offer = offer._replace(effects=offer.effects | {"overheads": overheads})
        return conclude(setup, offer, demand, potential, number)


def _shifted(company: Company, effects: Iterable[Effect]) -> Company:
    strengths = company.strengths
    for effect in effects:
        for key, change in effect.shift.items():
            strengths = replace(strengths, **{key: max(0.1, getattr(strengths, key) + change)})
    return company if strengths is company.strengths else replace(company, strengths=strengths)


def _plan(setup: Setup, active: Iterable[Active]) -> Plan:
    prices = {key: product.suggested_price for key, product in setup.economy.products.items()}
    levers: Counter[str] = Counter(pay=100)
    for __, effect, is_new in active:
        prices |= effect.price
        levers["pay"] += effect.pay
        for amounts in (effect.spend, effect.funds, effect.acts) if is_new else (effect.spend,):
            for key, amount in amounts.items():
                levers[key] += amount
    products = {key: ProductPlan(price, 0) for key, price in prices.items()}
    chosen: dict[str, Any] = levers
    return Plan(products, supplier=USUAL, insurance=USUAL, **chosen)


def _production(
    setup: Setup, idle: Offer, demand: dict[str, int], effects: Iterable[Effect]
) -> dict[str, ProductPlan]:
    """Products get the workshop in the order in which they are listed; stock gets what is left."""
    outsourced: dict[str, float] = {}
    overflow: dict[str, int] = {}
    stock: dict[str, int] = {}
    for effect in effects:
        outsourced |= effect.outsource
        overflow |= effect.overflow
        stock |= effect.stock
    needs = {key: -held.units for key, held in idle.company.stock.items()}
    for key, units in demand.items():
        needs[setup.economy.segments[key].product] += units

    room, good_share = idle.supply.capacity, 1 - idle.supply.scrap_rate
    plans = {}
    for key, need in needs.items():
        bought = round(max(0, need) * outsourced.get(key, 0))
        wanted = ceil((max(0, need) - bought) / good_share)
        launched = min(room, wanted)
        room -= launched
        bought += min(overflow.get(key, 0), round((wanted - launched) * good_share))
        plans[key] = ProductPlan(idle.plan.products[key].price, launched, bought)
    for key, target in stock.items():
        ahead = min(room, max(0, target + min(0, needs[key])))
        room -= ahead
        plans[key] = plans[key]._replace(production=plans[key].production + ahead)
    return plans
