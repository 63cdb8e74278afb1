"""What each lasting expense earned over a whole game, found by replaying the game without it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.company_round import Offer, Result, conclude, prepare
from arena.engine.inputs.plan import Plan
from arena.engine.market.allocation import allocate
from arena.engine.market.customers import crowding
from arena.engine.state import Company
from arena.scenarios.economy_replay import RoundInputs

# Each acts beyond its own round. Marketing does so through the customers who come back.
LASTING_LEVERS = ("marketing", "quality", "maintenance", "rse", "training", "research", "machines")


class Payoff(NamedTuple):
    lever: str
    spent: Cents  # What it was charged to the result: for machines, their depreciation.
    gain: Cents  # In operating result, once paid for.

    @property
    def earned(self) -> Cents:
        return self.spent + self.gain


class HeldMarket(NamedTuple):
    """The market that one company met. Its rivals and the events stay as they were."""

    inputs: RoundInputs
    key: str
    rivals: Mapping[str, Offer]

    def play(self, company: Company, plan: Plan) -> Result:
        setup, number, potential = self.inputs.setup, self.inputs.number, self.inputs.potential
        offer = prepare(setup, company, plan, (), self.inputs.events[self.key], number)
        offers = {**self.rivals, self.key: offer}
        custom = allocate(setup, potential, offers, number)[self.key]
        scale = crowding(setup.economy.market, len(offers))
        reference = {segment: units / scale for segment, units in potential.items()}
        return conclude(setup, offer, custom.demand, reference, number, custom.inherited)

    def refitted(self, company: Company, plan: Plan, played: Result) -> Plan:
        """With no more made than would leave the same stock, or unsold goods would be counted as
        a loss that any team would have avoided."""
        economy = self.inputs.setup.economy
        if not economy.holds_stock:
            return plan
        spare = self.play(company, plan).closing.stock
        products = {
            key: planned._replace(
                production=max(
                    0,
                    min(planned.production, played.trace.supply.batches[key].launched)
                    - max(0, spare[key].units - played.closing.stock[key].units),
                )
            )
            for key, planned in plan.products.items()
        }
        return plan._replace(products=products)


def payoffs(history: Sequence[RoundInputs], key: str) -> list[Payoff]:
    """For each open lever on which the company spent something, the largest gain first."""
    rounds = [HeldMarket(inputs, key, inputs.rivals_of(key, inputs)) for inputs in history]
    plans = [inputs.plans[key] for inputs in history]
    opening = company = history[0].state.companies[key]
    played = []
    for each, plan in zip(rounds, plans, strict=True):
        played.append(each.play(company, plan))
        company = played[-1].closing
    actual, setup = company, history[0].setup
    open_levers = {control.key for control in setup.open_controls}

    found = []
    for lever in LASTING_LEVERS:
        spent = sum(getattr(plan, lever) for plan in plans)
        if not spent or lever not in open_levers:
            continue
        company = opening
        for each, plan, result in zip(rounds, plans, played, strict=True):
            without = plan.without(lever)
            company = each.play(company, each.refitted(company, without, result)).closing
        if lever == "machines":
            machine = setup.economy.workshop.machine
            paid = machine.cost * (actual.capacity - company.capacity) // machine.capacity
            spent = paid - (_net_assets(actual) - _net_assets(company))
        found.append(Payoff(lever, spent, actual.operating_total - company.operating_total))
    return sorted(found, key=lambda payoff: -payoff.gain)


def _net_assets(company: Company) -> Cents:
    owned = (company.assets, *(shop.assets for shop in company.shops.values()))
    return sum(asset.net_value for assets in owned for asset in assets)
