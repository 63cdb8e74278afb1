"""The five desks, and the levers and figures that each answers for."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from arena.engine.inputs.levers import Control
from arena.engine.inputs.setup import Setup
from common.languages import Text


class Desk(NamedTuple):
    title: Text
    icon: str
    duty: Text
    levers: str  # Their keys.
    indicators: tuple[str, ...]


# In the order in which they are dealt: the first three have levers at every level.
DESKS = {
    "marketing": Desk(
        pgettext_lazy("a desk", "Marketing"),
        "megaphone",
        _("Vendre, au bon prix."),
        "price marketing markdown special_order study_market study_prices distribution margin",
        ("revenue", "market_share"),
    ),
    "production": Desk(
        pgettext_lazy("a desk", "Production"),
        "factory",
        _("Servir la demande, au meilleur coût."),
        "production subcontracting supplier quality maintenance machines study_investment "
        "automation materials_cover",
        ("utilisation", "margin_rate"),
    ),
    "finance": Desk(
        pgettext_lazy("a desk", "Finance"),
        "landmark",
        _("Prévoir juste, et ne jamais manquer d’argent."),
        "expected_sales borrowing discounting factoring placement insurance lease hedge",
        ("net_cash", "sales_variance"),
    ),
    "management": Desk(
        pgettext_lazy("a desk", "Direction"),
        "compass",
        _("Fixer le cap, et mettre l’équipe d’accord."),
        "offer research equity dividend study_rivals entry performance convenience withdraw",
        ("net_income", "profitability"),
    ),
    "people": Desk(
        pgettext_lazy("a desk", "Ressources humaines"),
        "users",
        _("Avoir les personnes qu’il faut, et les garder."),
        "hiring dismissals pay training rse",
        ("morale", "headcount"),
    ),
}
_BY_LEVER = {lever: key for key, desk in DESKS.items() for lever in desk.levers.split()}


def controls_by_desk(setup: Setup) -> dict[str, list[Control]]:
    """A lever that no desk names goes with the first of its group, or else to management."""
    by_group: dict[str, str] = {}
    for key, lever in setup.economy.levers.items():
        if key in _BY_LEVER:
            by_group.setdefault(lever.group, _BY_LEVER[key])
    controls: dict[str, list[Control]] = {key: [] for key in DESKS}
    for each in setup.open_controls:
        controls[_BY_LEVER.get(each.key) or by_group.get(each.lever.group, "management")].append(
            each
        )
    return controls
