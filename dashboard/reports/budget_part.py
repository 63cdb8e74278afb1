"""The student's own budget, as a part of the mark."""

from django.utils.translation import gettext_lazy as _

from arena.extensions import MarkPart
from arena.models import Game
from dashboard.reports.models import Absence
from pedagogy.planning.budget.handing_in import budget_scores
from pedagogy.planning.options import has_budgets


def _scores(game: Game) -> dict[int, float]:
    excused = Absence.objects.filter(seat__game=game, is_excused=True)
    return budget_scores(game, set(excused.values_list("seat", "round_number")))


BUDGET_PART = MarkPart(
    key="budget",
    label=_("Budget"),
    method=_(
        "La moyenne de vos budgets, corrigés case par case. Un budget non rendu vaut zéro, sauf "
        "absence excusée."
    ),
    scores=_scores,
    is_offered=has_budgets,
)
