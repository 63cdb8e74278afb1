"""Standard costs, and the variances that lead from the budgeted result to the ledger's.

A variance is the actual figure less the standard one. Each step is rounded once and a variance is
the difference of two steps, so that none of them loses a cent.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.engine.accounting.money import Cents, prorate, whole
from arena.engine.costing.filing import EXCLUDED, SELLING, Filing
from arena.engine.costing.full_cost import running_cost
from arena.engine.costing.margins import Sale, sales_of
from arena.engine.inputs.setup import Setup
from arena.engine.operations.store import components_of
from arena.engine.operations.supply import Batch
from arena.engine.operations.workshops import HOUR, minutes_of
from arena.engine.records import CentreRound, Invoice, PlantRound
from arena.engine.state import Company

# All that is no cost of production. Of pay and overheads, that is the administration's share.
OTHER_NATURES = ("transport", *SELLING, "development", "pay", "overheads", "general", *EXCLUDED)


class Record(NamedTuple):
    """A round as it was played, or as the team forecast it."""

    plant: PlantRound
    invoices: Sequence[Invoice]
    batches: Mapping[str, Batch]
    filing: Filing


class CentreBudget(NamedTuple):
    hourly_cost: Cents
    fixed: Cents
    normal: int

    @property
    def rate(self) -> float:
        return self.hourly_cost + self.fixed / self.normal


class Recipe(NamedTuple):
    """What one good unit should take."""

    components: float
    supplies: Cents
    hours: dict[str, float]


class Standards(NamedTuple):
    component_price: Cents
    centres: dict[str, CentreBudget]
    recipes: dict[str, Recipe]

    def cost(self, product: str) -> float:
        recipe = self.recipes[product]
        work = sum(hours * self.centres[key].rate for key, hours in recipe.hours.items())
        return recipe.components * self.component_price + recipe.supplies + work


class DirectVariance(NamedTuple):
    standard_quantity: float
    actual_quantity: int
    standard: Cents
    at_standard_price: Cents
    actual: Cents

    @property
    def price(self) -> Cents:
        return self.actual - self.at_standard_price

    @property
    def quantity(self) -> Cents:
        return self.at_standard_price - self.standard


class CentreVariance(NamedTuple):
    standard_hours: float
    actual_hours: int
    actual: Cents
    flexed_budget: Cents
    at_standard_rate: Cents
    standard: Cents

    @property
    def budget(self) -> Cents:
        return self.actual - self.flexed_budget

    @property
    def activity(self) -> Cents:
        return self.flexed_budget - self.at_standard_rate

    @property
    def efficiency(self) -> Cents:
        return self.at_standard_rate - self.standard


class Gap(NamedTuple):
    """A charge that has no price of its own to tell from its quantity."""

    standard: Cents
    actual: Cents


class SalesLine(NamedTuple):
    subjects: tuple[str, str, str]
    budgeted_units: int
    units: int
    budgeted_revenue: Cents
    revenue: Cents
    cost: float  # The standard, for one unit.

    @property
    def at_budgeted_price(self) -> Cents:
        """A sale that was not budgeted has no other price than its own."""
        if not self.budgeted_units:
            return self.revenue
        return prorate(self.budgeted_revenue, self.units, self.budgeted_units)


class MarginVariance(NamedTuple):
    """The margin on the standard cost of production, from the budget's to the actual one."""

    budgeted: Cents
    at_budgeted_mix: Cents
    at_budgeted_prices: Cents
    actual: Cents

    @property
    def price(self) -> Cents:
        return self.actual - self.at_budgeted_prices

    @property
    def mix(self) -> Cents:
        return self.at_budgeted_prices - self.at_budgeted_mix

    @property
    def volume(self) -> Cents:
        return self.at_budgeted_mix - self.budgeted


class Variances(NamedTuple):
    lines: list[SalesLine]
    margin: MarginVariance
    components: dict[str, DirectVariance]  # By product, as the next two are.
    supplies: dict[str, Gap]
    subcontracting: dict[str, Gap]
    centres: dict[str, CentreVariance]
    stock_change: Cents  # In the books, which hold stock at actual cost.
    others: dict[str, Gap]  # By nature.

    @property
    def budgeted_result(self) -> Cents:
        return self.margin.budgeted - sum(each.standard for each in self.others.values())

    @property
    def standard_production(self) -> Cents:
        parts = (self.components, self.supplies, self.subcontracting, self.centres)
        return sum(each.standard for part in parts for each in part.values())

    def on_production(self) -> dict[str, Cents]:
        components, centres = self.components.values(), self.centres.values()
        return {
            "component_price": sum(each.price for each in components),
            "component_quantity": sum(each.quantity for each in components),
            "supplies": sum(x.actual - x.standard for x in self.supplies.values()),
            "subcontracting": sum(x.actual - x.standard for x in self.subcontracting.values()),
            "budget": sum(each.budget for each in centres),
            "activity": sum(each.activity for each in centres),
            "efficiency": sum(each.efficiency for each in centres),
        }

    def effects(self) -> dict[str, Cents]:
        """What each variance adds to the result."""
        margin = self.margin
        standard_sales = sum(line.revenue for line in self.lines) - margin.actual
        return {
            "price": margin.price,
            "mix": margin.mix,
            "volume": margin.volume,
            **{key: -amount for key, amount in self.on_production().items()},
            "stock": self.stock_change - (self.standard_production - standard_sales),
            "others": sum(each.standard - each.actual for each in self.others.values()),
        }


def standards_of(setup: Setup, company: Company, budget: PlantRound) -> Standards:
    """List prices, no scrap, and the fixed costs that the team budgeted, at normal activity."""
    return Standards(
        setup.plant.component_price,
        {
            key: CentreBudget(centre.hourly_cost, sum(centre.fixed.values()), centre.normal)
            for key, centre in budget.centres.items()
        },
        {
            key: Recipe(
                components_of(setup, company, key),
                product.supplies,
                {shop: each / HOUR for shop, each in minutes_of(setup, company, key).items()},
            )
            for key, product in setup.economy.products.items()
        },
    )


def variances(standards: Standards, budget: Record, actual: Record) -> Variances:
    plant, filing, recipes = actual.plant, actual.filing, standards.recipes
    good = {key: x.launched - x.scrapped for key, x in actual.batches.items() if x.launched}
    lines = _sales_lines(standards, budget, actual)
    return Variances(
        lines,
        margin_variance(lines),
        {
            key: _direct(n * recipes[key].components, standards.component_price, *used)
            for key, n in good.items()
            for used in [plant.store.used[key]]
        },
        {
            key: Gap(units * recipes[key].supplies, filing.total("supplies", of=[key]))
            for key, units in good.items()
        },
        {
            key: Gap(whole(batch.subcontracted * standards.cost(key)), batch.subcontracting)
            for key, batch in actual.batches.items()
            if batch.subcontracted
        },
        {
            key: centre_variance(
                standards.centres[key],
                centre,
                sum(n * recipes[product].hours.get(key, 0) for product, n in good.items()),
            )
            for key, centre in plant.centres.items()
        },
        sum(card.closing.value - card.opening.value for card in plant.goods.values()),
        {key: Gap(_other(budget, key), _other(actual, key)) for key in OTHER_NATURES},
    )


def margin_variance(lines: Sequence[SalesLine]) -> MarginVariance:
    budgeted = sum(x.budgeted_revenue - whole(x.budgeted_units * x.cost) for x in lines)
    cost = sum(whole(line.units * line.cost) for line in lines)
    flexed = sum(line.at_budgeted_price for line in lines) - cost
    planned, sold = sum(x.budgeted_units for x in lines), sum(x.units for x in lines)
    at_mix = prorate(budgeted, sold, planned) if planned else flexed
    return MarginVariance(budgeted, at_mix, flexed, sum(line.revenue for line in lines) - cost)


def centre_variance(
    budget: CentreBudget, centre: CentreRound, standard_hours: float
) -> CentreVariance:
    hours = sum(centre.hours.values())
    return CentreVariance(
        standard_hours,
        hours,
        running_cost(centre) + sum(centre.fixed.values()),
        hours * budget.hourly_cost + budget.fixed,
        hours * budget.hourly_cost + prorate(budget.fixed, hours, budget.normal),
        whole(standard_hours * budget.rate),
    )


def _direct(standard: float, price: Cents, used: int, cost: Cents) -> DirectVariance:
    return DirectVariance(standard, used, whole(standard * price), used * price, cost)


def _sales_lines(standards: Standards, budget: Record, actual: Record) -> list[SalesLine]:
    planned, sold = (
        {(x.product, x.market, x.channel): x for x in sales_of(each.plant, each.invoices)}
        for each in (budget, actual)
    )
    nothing = Sale("", "", "", 0, 0, 0, 0)
    return [
        SalesLine(key, was.units, now.units, was.revenue, now.revenue, standards.cost(product))
        for product in standards.recipes
        for key in planned | sold
        if key[0] == product
        for was, now in [(planned.get(key, nothing), sold.get(key, nothing))]
    ]


def _other(record: Record, nature: str) -> Cents:
    in_workshops = sum(each.fixed.get(nature, 0) for each in record.plant.centres.values())
    return record.filing.total(nature) - in_workshops
