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

# Each shelf holds its tools under the names of their icons.
SHELVES = {
    _("Prix et volumes"): {
        "scale": volume.break_even,
        "chart-line": volume.cost_volume_profit,
        "move-diagonal": pricing.elasticity,
        "ruler": pricing.observed_elasticity,
        "tag": pricing.psychological_price,
    },
    _("Coûts et capacité"): {
        "square-plus": costs.marginal_analysis,
        "funnel": costs.relevant_costs,
        "git-compare-arrows": variances.variances,
        "chart-pie": variances.mix_variance,
        "boxes": stock.weighted_average_cost,
        "gauge": workshop.productivity,
        "factory": workshop.capacity,
    },
    _("Trésorerie et investissement"): {
        "layers": cash.frng_bfr,
        "wallet": cash.cash_budget,
        "trending-up": capital.npv_irr,
        "percent": capital.returns,
        "calendar-days": loans.monthly_loan,
        "calendar-range": loans.yearly_loan,
    },
    _("Choisir dans l’incertitude"): {
        "sliders-horizontal": risk.sensitivity,
        "signpost": risk.scenarios,
        "git-fork": risk.decision_tree,
        "grid-3x3": risk.weighted_criteria,
    },
    _("Pour les joueurs"): {"route": CALCULATOR},
}
TOOLS = {tool.slug: tool for shelf in SHELVES.values() for tool in shelf.values()}
CALCULATORS = {model: tool for tool in TOOLS.values() for model in tool.models}
