"""Fields and steps that several calculators share. A `next_` fact is the coming round's."""

from decimal import Decimal

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.working import Working

PRICE = amount("Prix de vente", "50", known="next_price")
UNIT_COST = amount("Coût variable unitaire", "30", known="next_unit_cost")
FIXED_COSTS = amount("Charges fixes", "15 000", known="next_fixed_costs")
VOLUME = Quantity("Quantités vendues", "1 000", known="sold")


def unit_margin(working: Working, price: Decimal, unit_cost: Decimal) -> Decimal:
    margin = price - unit_cost
    working.step(
        "Marge unitaire",
        "prix − coût variable unitaire",
        f"{exact.money(price)} − {exact.money(unit_cost)}",
        exact.money(margin),
    )
    return margin
