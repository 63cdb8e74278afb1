"""A situation's score, from 0 to 1."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.engine.inputs.schema import Data
from arena.scenarios.situations import Relevance
from common.languages import Text
from pedagogy.exercises.marking import credit
from pedagogy.exercises.records import Reply
from pedagogy.situations.questions import Solution
from pedagogy.situations.versions import Version

DIAGNOSIS_WEIGHT, MODEL_WEIGHT, FIGURE_WEIGHT = 0.4, 0.3, 0.3
MODEL_CREDIT: Mapping[Relevance, float] = {
    "best": 1,
    "acceptable": 0.6,
    "misleading": 0.2,
    "irrelevant": 0,
}
RELEVANCE_LABELS: Mapping[Relevance, Text] = {
    "best": _("Le plus adapté"),
    "acceptable": _("Acceptable"),
    "misleading": _("Trompeur"),
    "irrelevant": _("Hors sujet"),
}
HINT_LABELS = (_("Où regarder"), _("Une question"), _("La notion"), _("Le modèle"), _("La méthode"))
# The share of the score that is lost, by the number of hints opened.
HINT_PENALTIES = (0, 0.05, 0.10, 0.20, 0.35, 0.55)


class Answer(NamedTuple):
    causes: Collection[int]  # Indexes into the question's causes.
    model: str | None
    figure: Decimal | float | Reply | None  # A `Reply` where an exercise is asked.


class Score(Data):
    diagnosis: float
    model: float
    figure: float
    penalty: float
    total: float


def hint_penalty(hints_opened: int, free_hints: int = 0) -> float:
    """The first `free_hints` of them cost nothing."""
    return round(HINT_PENALTIES[hints_opened] - HINT_PENALTIES[free_hints], 2)


def score(
    solution: Solution | Version, answer: Answer, hints_opened: int = 0, free_hints: int = 0
) -> Score:
    """An option that was not offered counts as not chosen."""
    if not 0 <= hints_opened < len(HINT_PENALTIES):
        raise ValueError(f"no situation has {hints_opened} hints")

    truths = [cause.is_true for cause in solution.causes]

    def ticked_share(is_true: bool) -> float:
        indexes = [index for index, truth in enumerate(truths) if truth == is_true]
        return sum(index in answer.causes for index in indexes) / len(indexes)

    diagnosis = max(0, ticked_share(True) - ticked_share(False))
    credits = {option.key: MODEL_CREDIT[option.relevance] for option in solution.models}
    model = credits.get(answer.model or "", 0)
    figure = _figure_credit(solution, answer.figure)
    penalty = hint_penalty(hints_opened, free_hints)
    earned = DIAGNOSIS_WEIGHT * diagnosis + MODEL_WEIGHT * model + FIGURE_WEIGHT * figure
    total = round(earned * (1 - penalty), 4)
    return Score(diagnosis=diagnosis, model=model, figure=figure, penalty=penalty, total=total)


def _figure_credit(solution: Solution | Version, given: Decimal | float | Reply | None) -> float:
    if isinstance(given, Mapping):
        return credit(solution.exercise, given) if solution.exercise else 0
    if given is None or solution.exercise:
        return 0
    return round(abs(float(given) - solution.figure), 9) <= solution.tolerance
