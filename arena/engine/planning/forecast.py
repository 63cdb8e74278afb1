"""What a company can work out before deciding. No seed and no rival's decision gets in here."""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

from arena.engine.accounting.money import apportion
from arena.engine.company_round import Offer, Result, conclude, prepare
from arena.engine.dilemmas.sequels import with_sequels
from arena.engine.dilemmas.terms import plan_of
from arena.engine.finance.spending_limit import Funding, funding_of
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import ordinary_share, trend
from arena.engine.market.events import Effects, effects_of, known_events
from arena.engine.operations.feasibility import feasible
from arena.engine.state import Company, Occurrence, World


class Outlook(NamedTuple):
    """All that a company knows as a round opens. Its `setup` hides what the world drew."""

    setup: Setup
    round_number: int
    company: Company
    shared_events: tuple[Occurrence, ...]

    @property
    def effects(self) -> Effects:
        setup, company, number = self.setup, self.company, self.round_number
        effects = effects_of(setup, self.shared_events + company.events, number)
        return with_sequels(setup, company, effects, number)

    def trends(self) -> dict[str, float]:
        effects = effects_of(self.setup, self.shared_events, self.round_number)
        return {
            key: trend(self.setup, key, self.round_number, effects)
            for key in self.setup.economy.segments
        }

    def plan(self, decision: Mapping[str, object]) -> Plan:
        plan = plan_of(self.setup, self.company, decision, self.round_number)
        return feasible(self.setup, self.company, plan)

    def funding(self, decision: Mapping[str, object]) -> Funding:
        plan = plan_of(self.setup, self.company, decision, self.round_number)
        return funding_of(self.setup, self.company, plan, self.effects, self.round_number)

    def offer(self, decision: Mapping[str, object]) -> Offer:
        company = self.company
        plan = plan_of(self.setup, company, decision, self.round_number)
        return prepare(
            self.setup, company, plan, self.shared_events, company.events, self.round_number
        )


def look_ahead(setup: Setup, world: World, company: Company, round_number: int) -> Outlook:
    return Outlook(setup.known, round_number, company, known_events(setup, world, round_number))


def ordinary_demand(outlook: Outlook, offer: Offer) -> dict[str, float]:
    """Demand by line if all rivals kept to the suggested price and marketing."""
    setup, trends = outlook.setup, outlook.trends()
    return {
        key: trends[segment] * ordinary_share(setup.economy, segment, prod(attraction))
        for key, attraction in offer.attraction.items()
        for segment in [setup.lines[key].segment]
    }


def forecast(
    outlook: Outlook, decision: Mapping[str, object], mix: Mapping[str, float] | None = None
) -> Result:
    """The round's books if demand equals the team's own estimate and no new event strikes.

    The estimate sets the volume. The market only sets its mix, on which payment terms depend,
    unless the company has its own idea of that.
    """
    offer = outlook.offer(decision)
    mix, trends = mix or ordinary_demand(outlook, offer), outlook.trends()
    demand: dict[str, int] = {}
    for listing, expected in offer.plan.estimates.items():
        lines = outlook.setup.lines.items()
        weights = {key: mix.get(key, 0) for key, line in lines if line.listing == listing}
        if not any(weights.values()):
            # At a price that nobody would pay the team's estimate still stands: it is theirs.
            weights = {key: trends[line.segment] for key, line in lines if key in weights}
        demand.update(zip(weights, apportion(expected, list(weights.values())), strict=True))
    return conclude(outlook.setup, offer, demand, trends, outlook.round_number)
