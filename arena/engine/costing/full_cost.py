"""Full cost by cost centre, with the workshops' fixed costs absorbed at normal activity."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.engine.accounting.money import Cents, apportion
from arena.engine.costing.filing import EXCLUDED, SELLING, WORKSHOP_FIXED, Filing
from arena.engine.records import CentreRound, Goods, Invoice, PlantRound

# The centres that are not workshops. The first serves the workshops, and is emptied into them.
UPKEEP, DISTRIBUTION, ADMINISTRATION = "centre.upkeep", "centre.distribution", "centre.general"

ByCentre = dict[str, Cents]


class ProductCost(NamedTuple):
    components: Cents
    supplies: Cents
    subcontracting: Cents
    workshops: ByCentre
    made: int
    destocked: Cents  # The opening stock, less the closing one.
    sold: int
    revenue: Cents
    transport: Cents
    development: Cents
    distribution: Cents = 0
    administration: Cents = 0

    @property
    def production_cost(self) -> Cents:
        direct = self.components + self.supplies + self.subcontracting
        return direct + sum(self.workshops.values())

    @property
    def cost_of_sales(self) -> Cents:
        return self.production_cost + self.destocked

    @property
    def full_cost(self) -> Cents:
        direct = self.transport + self.development
        return self.cost_of_sales + direct + self.distribution + self.administration

    @property
    def result(self) -> Cents:
        return self.revenue - self.full_cost


class FullCost(NamedTuple):
    primary: dict[str, ByCentre]  # By nature.
    secondary: ByCentre
    products: dict[str, ProductCost]
    idle: Cents
    unallocated: Cents  # A centre's charges, in a round that sold nothing.
    excluded: dict[str, Cents]  # By nature: what no cost bears. An income is negative.

    @property
    def operating_result(self) -> Cents:
        results = sum(each.result for each in self.products.values())
        return results - self.idle - self.unallocated - sum(self.excluded.values())


def primary_total(primary: dict[str, ByCentre], centre: str) -> Cents:
    return sum(row.get(centre, 0) for row in primary.values())


def running_cost(centre: CentreRound) -> Cents:
    return sum(centre.hours.values()) * centre.hourly_cost


def full_cost(
    products: Sequence[str], plant: PlantRound, invoices: Sequence[Invoice], filing: Filing
) -> FullCost:
    """Distribution is shared by revenue, and administration by the production cost of sales."""
    primary = _primary(plant, filing)
    secondary = {key: centre.fixed["maintenance"] for key, centre in plant.centres.items()}
    secondary[UPKEEP] = -sum(secondary.values())
    costs = {
        key: _direct(key, plant, invoices, filing)
        for key in products
        if key in plant.goods or filing.total("development", of=[key])
    }
    selling, general = (primary_total(primary, key) for key in (DISTRIBUTION, ADMINISTRATION))
    by_revenue = apportion(selling, [each.revenue for each in costs.values()])
    by_cost = apportion(general, [each.cost_of_sales for each in costs.values()])
    return FullCost(
        primary,
        secondary,
        {
            key: cost._replace(distribution=first, administration=second)
            for (key, cost), first, second in zip(costs.items(), by_revenue, by_cost, strict=True)
        },
        sum(centre.idle_cost for centre in plant.centres.values()),
        selling + general - sum(by_revenue) - sum(by_cost),
        {nature: filing.total(nature) for nature in EXCLUDED},
    )


def _primary(plant: PlantRound, filing: Filing) -> dict[str, ByCentre]:
    centres = plant.centres.items()
    rows = {"operators": {key: running_cost(centre) for key, centre in centres}}
    for nature in WORKSHOP_FIXED:
        rows[nature] = {key: centre.fixed[nature] for key, centre in centres}
    for nature in ("pay", "overheads"):
        rows[nature][ADMINISTRATION] = filing.total(nature) - sum(rows[nature].values())
    rows["maintenance"] = {UPKEEP: filing.total("maintenance")}
    rows |= {nature: {DISTRIBUTION: filing.total(nature)} for nature in SELLING}
    return rows | {"general": {ADMINISTRATION: filing.total("general")}}


def _direct(
    key: str, plant: PlantRound, invoices: Sequence[Invoice], filing: Filing
) -> ProductCost:
    card, used = plant.goods.get(key), plant.store.used.get(key)
    own = [invoice for invoice in invoices if invoice.product == key]
    return ProductCost(
        components=used.value if used else 0,
        supplies=filing.total("supplies", of=[key]),
        subcontracting=filing.total("subcontracting", of=[key]),
        workshops={
            name: centre.hours.get(key, 0) * centre.hourly_cost + centre.absorbed.get(key, 0)
            for name, centre in plant.centres.items()
        },
        made=(card.made if card else Goods()).units,
        destocked=card.opening.value - card.closing.value if card else 0,
        sold=sum(invoice.units for invoice in own),
        revenue=sum(invoice.revenue for invoice in own),
        transport=sum(invoice.transport for invoice in own),
        development=filing.total("development", of=[key]),
    )
