"""Studies. They are delivered with a round's results, to help decide the next."""

from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import Literal, NamedTuple

from arena.engine.accounting.money import rough_price
from arena.engine.company_round import Result
from arena.engine.draws import noise
from arena.engine.inputs.families import Trait
from arena.engine.inputs.parameters import Segment
from arena.engine.inputs.setup import Setup
from arena.engine.market import customers
from arena.engine.market.events import effects_of, known_events
from arena.engine.operations.supply import unit_costs
from arena.engine.resolve import Resolution

Unit = Literal["euros", "price", "count", "percent", "index", "number"]

ROUNDS_AHEAD = 4
# Rivals' budgets are their own: a study gives only their mean, to the nearest 1,000 €.
BUDGET_PRECISION = 100_000
# Level 1 buys no study, so it is given this one with its first results.
FREE_STUDY = "study_prices"
TASTES = ("quality", "loyalty", "marketing", "image")
# The figures of that study which tell one of the world's traits.
TRAITS: dict[str, Trait] = {
    "reference": "willingness",
    "elasticity": "price_sensitivity",
    "quality": "quality",
    "loyalty": "loyalty",
    "marketing": "marketing",
    "image": "image",
    "size_abroad": "abroad",
}


class Finding(NamedTuple):
    subject: str  # A segment's key, or one of the study's own.
    figure: str
    value: float
    unit: Unit
    usual: float | None = None  # The same figure for the reference world's customers.


class Survey(NamedTuple):
    setup: Setup
    resolution: Resolution
    company: str
    seed: int
    round_number: int

    @property
    def result(self) -> Result:
        return self.resolution.results[self.company]

    def blur(self, purpose: str, value: float) -> float:
        spread = self.setup.difficulty.study_noise
        return value * noise(self.seed, self.round_number, f"study/{purpose}", spread)


def studies_for(survey: Survey) -> dict[str, list[Finding]]:
    plan = survey.result.plan
    is_first = survey.setup.level == survey.round_number == 1
    return {
        key: list(study(survey))
        for key, study in _STUDIES.items()
        if getattr(plan, key) or (is_first and key == FREE_STUDY)
    }


def customer_profile(findings: Iterable[Finding]) -> dict[Trait, float]:
    """Each trait that the findings tell, as a multiple of its usual level, over all segments."""
    ratios: dict[Trait, list[float]] = {}
    for each in findings:
        if each.figure in TRAITS and each.usual:
            ratios.setdefault(TRAITS[each.figure], []).append(each.value / each.usual)
    return {trait: round(fmean(values), 2) for trait, values in ratios.items()}


def _market(survey: Survey) -> Iterator[Finding]:
    setup, state, coming = survey.setup, survey.resolution.state, survey.round_number + 1
    effects = effects_of(setup, known_events(setup, state.world, coming), coming)
    asked = setup.by_segment(survey.result.trace.sales.demand)
    for key in setup.economy.segments:
        units = customers.potential(setup, key, coming, effects, survey.seed, len(state.companies))
        last, demand = survey.resolution.potential[key], asked[key]
        yield Finding(key, "last_size", last, "count")
        yield Finding(key, "own_demand", demand, "count")
        estimate = round(survey.blur(f"market/{key}", units), -1)
        yield Finding(key, "next_size", estimate, "count")
    for key, odds in looming_odds(setup).items():
        yield Finding("risks", key, round(odds, 2), "percent")


def looming_odds(setup: Setup) -> dict[str, float]:
    """The chance in a round of each event that looms over this world, and that this level has."""
    events, rate = setup.economy.events, setup.difficulty.event_rate
    return {
        key: min(1, events[key].probability * rate)
        for key in (setup.world.looming if setup.world else ())
        if rate and events[key].from_level <= setup.level
    }


def _prices(survey: Survey) -> Iterator[Finding]:
    """What each segment will pay, and what else it cares about."""
    usual_segments = survey.setup.known.economy.segments
    for key, segment in survey.setup.economy.segments.items():
        usual, error = usual_segments[key], survey.blur(f"prices/{key}", 1)
        yield _price(key, "reference", segment, usual, error)
        for threshold in segment.thresholds:
            yield Finding(key, "threshold", threshold.price, "price")
        yield _price(key, "floor", segment, usual, error)
        yield _price(key, "ceiling", segment, usual, error)
        for figure in ("elasticity", *TASTES):
            value = survey.blur(f"{figure}/{key}", getattr(segment, figure))
            unit: Unit = "index" if figure in TASTES else "number"
            yield Finding(key, figure, round(value, 2), unit, round(getattr(usual, figure), 2))
        if segment.market != survey.setup.home and usual.base:
            size = survey.blur(f"size/{key}", segment.base / usual.base)
            yield Finding(key, "size_abroad", round(size, 2), "index", 1)


def _price(key: str, figure: str, segment: Segment, usual: Segment, error: float) -> Finding:
    value = rough_price(getattr(segment, figure) * error)
    return Finding(key, figure, value, "price", rough_price(getattr(usual, figure)))


def _rivals(survey: Survey) -> Iterator[Finding]:
    rivals = [each for key, each in survey.resolution.results.items() if key != survey.company]
    groups = ("own", [survey.result], 1.0), ("rivals", rivals, None)
    for name, results, exact in groups:
        error = exact or survey.blur("rivals", 1)
        budget = fmean(each.plan.marketing for each in results) * error
        if not exact:
            budget = round(budget / BUDGET_PRECISION) * BUDGET_PRECISION
        strengths = [each.closing.strengths for each in results]
        yield Finding(name, "budget", budget, "euros")
        yield Finding(
            name, "perceived_quality", fmean(s.quality for s in strengths) * error, "index"
        )
        yield Finding(name, "rse_image", fmean(s.rse for s in strengths) * error, "percent")


def _investment(survey: Survey) -> Iterator[Finding]:
    """One more machine, if the company keeps its prices and its share of demand."""
    setup, result = survey.setup, survey.result
    economy, company = setup.economy, result.closing
    machine = economy.workshop.machine
    extra = []
    for number in range(survey.round_number + 1, survey.round_number + 1 + ROUNDS_AHEAD):
        demand = sum(
            customers.trend(setup, key, number, {}) * share
            for key, share in company.demand_share.items()
        )
        unserved = survey.blur("investment", demand) / setup.scale - company.capacity
        extra.append(min(machine.capacity, max(0, unserved)))
    margin = fmean(
        plan.price - sum(unit_costs(setup, company, result.plan.supplier, key, {}))
        for key, plan in result.plan.products.items()
    )
    upkeep = economy.workshop.maintenance_need * machine.capacity / economy.workshop.capacity
    staff = economy.staff
    wages = machine.capacity / staff.output * staff.wage * (1 + staff.social_rate)
    gain = fmean(extra) * margin - upkeep - wages
    name = "machine"
    yield Finding(name, "cost", machine.cost, "euros")
    yield Finding(name, "extra_sales", round(fmean(extra), -1), "count")
    yield Finding(name, "gain", gain, "euros")
    if gain > 0:
        yield Finding(name, "payback", machine.cost / gain, "number")


_STUDIES: dict[str, Callable[[Survey], Iterator[Finding]]] = {
    "study_market": _market,
    "study_prices": _prices,
    "study_rivals": _rivals,
    "study_investment": _investment,
}
