"""Which analyses there are, and the level that opens each one."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.economy.costing.closed_round import ClosedRound
from arena.economy.costing.financing import financing_table
from arena.economy.costing.full_cost import full_costs
from arena.economy.costing.margins import margins
from arena.economy.costing.stocks import stocks
from arena.economy.costing.tables import Analysis
from arena.economy.costing.variances import variance_analysis
from arena.models import Game
from common.languages import Text


class Subject(NamedTuple):
    key: str
    title: Text
    level: int
    analyse: Callable[[ClosedRound], Analysis]
    needs_workshops: bool = True


SUBJECTS = (
    Subject("financement", _("Tableau de financement"), 3, financing_table, needs_workshops=False),
    Subject("marges", _("Marges"), 2, margins),
    Subject("stocks", _("Stocks et dépréciation"), 2, stocks),
    Subject("couts", _("Coûts complets"), 3, full_costs),
    Subject("ecarts", _("Coûts standards et écarts"), 4, variance_analysis),
)


def subjects_of(game: Game, *, is_teacher: bool) -> list[Subject]:
    """A teacher reads them at any level. A sealed game keeps them from its pupils."""
    rules = game.economy_rules
    if not rules or not game.closed_rounds or (game.is_sealed and not is_teacher):
        return []
    has_workshops = bool(rules.economy.plant and rules.economy.markets)
    return [
        each
        for each in SUBJECTS
        if (is_teacher or each.level <= game.level) and (has_workshops or not each.needs_workshops)
    ]
