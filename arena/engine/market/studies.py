"""Paid studies. They are delivered with a round's results, to help decide the next."""

from collections.abc import Callable, Iterator
from statistics import fmean
from typing import Literal, NamedTuple

from arena.engine.accounting.money import rough_price
from arena.engine.company_round import Result
from arena.engine.draws import noise
from arena.engine.inputs.setup import Setup
from arena.engine.market import customers
from arena.engine.market.events import effects_of, known_events
from arena.engine.operations.supply import unit_costs
from arena.engine.resolve import Resolution

ROUNDS_AHEAD = 4
# Rivals' budgets are their own: a study gives only their mean, to the nearest 1,000 €.
BUDGET_PRECISION = 100_000


class Finding(NamedTuple):
    subject: str
    label: str
    value: float
    unit: Literal["euros", "price", "count", "percent", "index", "number"]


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
    return {key: list(study(survey)) for key, study in _STUDIES.items() if getattr(plan, key)}


def _market(survey: Survey) -> Iterator[Finding]:
    setup, state, coming = survey.setup, survey.resolution.state, survey.round_number + 1
    effects = effects_of(setup, known_events(setup, state.world, coming), coming)
    for key, segment in setup.economy.segments.items():
        units = customers.potential(setup, key, coming, effects, survey.seed, len(state.companies))
        last, demand = survey.resolution.potential[key], survey.result.trace.sales.demand[key]
        yield Finding(segment.name, "Marché potentiel du tour écoulé", last, "count")
        yield Finding(segment.name, "Demande qui vous a été adressée", demand, "count")
        estimate = round(survey.blur(f"market/{key}", units), -1)
        yield Finding(segment.name, "Marché potentiel du tour suivant", estimate, "count")


def _prices(survey: Survey) -> Iterator[Finding]:
    for key, segment in survey.setup.economy.segments.items():
        name, error = segment.name, survey.blur(f"prices/{key}", 1)
        yield Finding(name, "Prix jugé normal", rough_price(segment.reference * error), "price")
        yield Finding(name, "Sensibilité au prix", segment.elasticity * error, "number")
        yield Finding(name, "Méfiance en dessous de", rough_price(segment.floor * error), "price")
        for threshold in segment.thresholds:
            yield Finding(name, "Seuil psychologique", threshold.price, "price")
        yield Finding(name, "Prix maximal accepté", rough_price(segment.ceiling * error), "price")


def _rivals(survey: Survey) -> Iterator[Finding]:
    rivals = [each for key, each in survey.resolution.results.items() if key != survey.company]
    groups = ("Votre entreprise", [survey.result], 1.0), ("Moyenne des concurrents", rivals, None)
    for name, results, exact in groups:
        error = exact or survey.blur("rivals", 1)
        budget = fmean(each.plan.marketing for each in results) * error
        if not exact:
            budget = round(budget / BUDGET_PRECISION) * BUDGET_PRECISION
        strengths = [each.closing.strengths for each in results]
        yield Finding(name, "Budget marketing", budget, "euros")
        yield Finding(name, "Qualité perçue", fmean(s.quality for s in strengths) * error, "index")
        yield Finding(name, "Image RSE", fmean(s.rse for s in strengths) * error, "percent")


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
    name = "Une machine de plus"
    yield Finding(name, "Prix d’achat", machine.cost, "euros")
    yield Finding(name, "Ventes supplémentaires par trimestre", round(fmean(extra), -1), "count")
    yield Finding(name, "Gain par trimestre, personnel et entretien payés", gain, "euros")
    if gain > 0:
        yield Finding(name, "Délai de récupération, en trimestres", machine.cost / gain, "number")


_STUDIES: dict[str, Callable[[Survey], Iterator[Finding]]] = {
    "study_market": _market,
    "study_prices": _prices,
    "study_rivals": _rivals,
    "study_investment": _investment,
}
