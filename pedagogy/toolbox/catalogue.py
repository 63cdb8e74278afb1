"""Every tool, as /outils shelves them."""

from django.utils.translation import gettext_lazy as _

from pedagogy.toolbox.calculators import (
    capital,
    cash,
    costs,
    loans,
    pricing,
    risk,
    stock,
    variances,
    volume,
    workshop,
)
from pedagogy.toolbox.route_calculator import CALCULATOR

SHELVES = {
    _("Prix et volumes"): (
        volume.break_even,
        volume.cost_volume_profit,
        pricing.elasticity,
        pricing.observed_elasticity,
        pricing.psychological_price,
    ),
    _("Coûts et capacité"): (
        costs.marginal_analysis,
        costs.relevant_costs,
        variances.variances,
        variances.mix_variance,
        stock.weighted_average_cost,
        workshop.productivity,
        workshop.capacity,
    ),
    _("Trésorerie et investissement"): (
        cash.frng_bfr,
        cash.cash_budget,
        capital.npv_irr,
        capital.returns,
        loans.monthly_loan,
        loans.yearly_loan,
    ),
    _("Choisir dans l’incertitude"): (
        risk.sensitivity,
        risk.scenarios,
        risk.decision_tree,
        risk.weighted_criteria,
    ),
    _("Pour les joueurs"): (CALCULATOR,),
}
TOOLS = {tool.slug: tool for shelf in SHELVES.values() for tool in shelf}
CALCULATORS = {model: tool for tool in TOOLS.values() for model in tool.models}
