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
        return plan_of(self.setup, self.company, decision, self.round_number)

    def funding(self, decision: Mapping[str, object]) -> Funding:
        plan = self.plan(decision)
        return funding_of(self.setup, self.company, plan, self.effects, self.round_number)

    def offer(self, decision: Mapping[str, object]) -> Offer:
        plan, company = self.plan(decision), self.company
        return prepare(
            self.setup, company, plan, self.shared_events, company.events, self.round_number
        )


def look_ahead(setup: Setup, world: World, company: Company, round_number: int) -> Outlook:
    return Outlook(setup.known, round_number, company, known_events(setup, world, round_number))


def ordinary_demand(outlook: Outlook, offer: Offer) -> dict[str, float]:
    """Demand by segment if all rivals kept to the suggested price and marketing."""
    economy = outlook.setup.economy
    return {
        key: units * ordinary_share(economy, key, prod(offer.attraction[key]))
        for key, units in outlook.trends().items()
    }


def forecast(
    outlook: Outlook, decision: Mapping[str, object], mix: Mapping[str, float] | None = None
) -> Result:
    """The round's books if demand equals the team's own estimate and no new event strikes.

    The estimate sets the volume. The market only sets its mix, on which payment terms depend,
    unless the company has its own idea of that.
    """
    offer = outlook.offer(decision)
    segments = outlook.setup.economy.segments
    mix, trends = mix or ordinary_demand(outlook, offer), outlook.trends()
    demand: dict[str, int] = {}
    for product, planned in offer.plan.products.items():
        keys = [key for key, segment in segments.items() if segment.product == product]
        # At a price that nobody would pay the team's estimate still stands: it is their forecast.
        weights = mix if any(mix[key] for key in keys) else trends
        parts = apportion(planned.expected_sales, [weights[key] for key in keys])
        demand.update(zip(keys, parts, strict=True))
    return conclude(outlook.setup, offer, demand, trends, outlook.round_number)
