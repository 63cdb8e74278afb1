"""Fields and steps that several calculators share. A `next_` fact is the coming round's."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from pedagogy.toolbox import exact
from pedagogy.toolbox.fields import Quantity, amount
from pedagogy.toolbox.working import Working

PRICE = amount(gettext_lazy("Prix de vente"), "50", known="next_price")
UNIT_COST = amount(gettext_lazy("Coût variable unitaire"), "30", known="next_unit_cost")
FIXED_COSTS = amount(gettext_lazy("Charges fixes"), "15 000", known="next_fixed_costs")
VOLUME = Quantity(gettext_lazy("Quantités vendues"), "1 000", known="sold")


def unit_margin(working: Working, price: Decimal, unit_cost: Decimal) -> Decimal:
    margin = price - unit_cost
    working.step(
        _("Marge unitaire"),
        _("prix − coût variable unitaire"),
        f"{exact.money(price)} − {exact.money(unit_cost)}",
        exact.money(margin),
    )
    return margin
