"""What a company has to sell in a round, and what getting it costs."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.engine.accounting.money import Cents, apportion, whole
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.operations.economies import earned_costs
from arena.engine.operations.workshops import running_cost, units_at_mix
from arena.engine.state import Company, Strengths


@dataclass(frozen=True, slots=True)
class Batch:
    launched: int
    scrapped: int
    subcontracted: int
    materials: Cents
    supplies: Cents
    subcontracting: Cents

    @property
    def units(self) -> int:
        return self.launched - self.scrapped + self.subcontracted

    @property
    def cost(self) -> Cents:
        return self.materials + self.supplies + self.subcontracting

    def at_cost(self, materials: Cents, supplies: Cents) -> "Batch":
        made = self.launched, self.scrapped, self.subcontracted
        return Batch(*made, materials, supplies, self.subcontracting)


@dataclass(frozen=True, slots=True)
class Supply:
    machine_capacity: int  # With several workshops: what the slowest allows of the planned mix.
    labour_capacity: int
    utilisation: float
    scrap_rate: float
    batches: dict[str, Batch]

    @property
    def capacity(self) -> int:
        return min(self.machine_capacity, self.labour_capacity)


def make(setup: Setup, company: Company, plan: Plan, now: Strengths, effects: Effects) -> Supply:
    """Production is the least of the plan, the machines and the people, plus subcontracting."""
    staff = setup.economy.staff
    productivity = (
        1
        + staff.morale_productivity * (now.morale - 1)
        + staff.training_productivity * company.strengths.skill
    )
    machines = setup.flow(company.capacity * now.availability * effects.get("machine_capacity", 1))
    if company.shops:
        mix = {key: each.production for key, each in plan.products.items()}
        machines = units_at_mix(setup, company, mix, uptime(now, effects))
    at_work = company.headcount - staff.onboarding * company.newcomers
    labour = setup.flow(
        at_work * staff.output * max(0, productivity) * effects.get("labour_capacity", 1)
    )
    capacity = min(machines, labour)
    least = setup.flow(setup.economy.suppliers[plan.supplier].minimum_order)
    wanted = [each.production and max(each.production, least) for each in plan.products.values()]
    launches = within_capacity(wanted, capacity)
    utilisation = sum(launches) / capacity if capacity else 0
    scrap_rate = _scrap_rate(setup, company, plan, now, utilisation)
    scrap_rate = 1 - min(1, (1 - scrap_rate) * effects.get("good_output", 1))

    batches = {}
    for (key, planned), launched in zip(plan.products.items(), launches, strict=True):
        materials, supplies = 0.0, 0.0
        if launched:
            materials, supplies = _bought_in(setup, company, plan.supplier, key, effects)
        batches[key] = Batch(
            launched=launched,
            scrapped=int(launched * scrap_rate),
            subcontracted=planned.subcontracting,
            materials=whole(launched * materials),
            supplies=whole(launched * supplies),
            subcontracting=whole(
                planned.subcontracting
                and planned.subcontracting * subcontracting_cost(setup, key, effects, company)
            ),
        )
    return Supply(machines, labour, utilisation, scrap_rate, batches)


def uptime(now: Strengths, effects: Effects) -> float:
    return now.availability * effects.get("machine_capacity", 1)


def within_capacity(wanted: list[int], capacity: int) -> list[int]:
    return wanted if sum(wanted) <= capacity else apportion(capacity, wanted)


def to_order(setup: Setup, plan: Plan, demand: Mapping[str, int], round_number: int) -> Plan:
    """A service's plan once demand is known: no more than is asked, subcontractors first."""
    segments, order = setup.economy.segments, setup.special_order(round_number)
    products = {}
    for key, planned in plan.products.items():
        asked = sum([units for name, units in demand.items() if segments[name].product == key])
        asked = min(asked, planned.production)
        if plan.special_order and order.product == key:
            asked += setup.flow(order.units)
        products[key] = planned._replace(production=max(0, asked - planned.subcontracting))
    return plan._replace(products=products)


def strain(setup: Setup, utilisation: float) -> float:
    comfortable = setup.economy.workshop.strain_from
    return max(0, utilisation - comfortable) / (1 - comfortable)


def unit_costs(
    setup: Setup, company: Company, supplier: str, product: str, effects: Effects
) -> tuple[float, float]:
    """Materials, then energy, supplies and the workshops' hours, for one unit launched."""
    materials, supplies = _bought_in(setup, company, supplier, product, effects)
    if company.shops:
        supplies += running_cost(setup, company, product)
    return materials, supplies


def on_terms(
    setup: Setup, company: Company, supplier: str, materials: float, effects: Effects
) -> float:
    economy = setup.economy
    saving = economy.research.materials_saving * company.strengths.know_how
    bought = materials * economy.suppliers[supplier].cost * (1 - saving)
    return bought * effects.get("materials_cost", 1)


def subcontracting_cost(
    setup: Setup, product: str, effects: Effects, company: Company | None = None
) -> float:
    """For one unit. A subcontractor buys the same materials, so it passes a rise on."""
    costs = setup.economy.products[product]
    cost = costs.subcontracting_cost + costs.materials * (effects.get("materials_cost", 1) - 1)
    model = company.models.get(product) if company else None
    return cost * model.materials if model else cost


def _bought_in(
    setup: Setup, company: Company, supplier: str, product: str, effects: Effects
) -> tuple[float, float]:
    materials, supplies = earned_costs(setup, company, product)
    return (
        on_terms(setup, company, supplier, materials, effects),
        supplies * effects.get("supplies_cost", 1),
    )


def _scrap_rate(
    setup: Setup, company: Company, plan: Plan, now: Strengths, utilisation: float
) -> float:
    economy, workshop = setup.economy, setup.economy.workshop
    causes = (
        setup.difficulty.base_scrap
        + economy.suppliers[plan.supplier].scrap
        + workshop.strain_scrap * strain(setup, utilisation)
        + workshop.wear_scrap * (1 - now.availability)
    )
    care = (1 - economy.rse.scrap * company.strengths.rse) * (
        1 - economy.staff.training_scrap * company.strengths.skill
    )
    return min(1, causes * care)
