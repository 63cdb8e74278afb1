"""What one pupil answered, situation by situation."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.models import Game, Seat
from common.numbers import percent
from dashboard.teacher.examples import title_of
from pedagogy.cards import concepts
from pedagogy.grades.scoring import RELEVANCE_LABELS, Answer, score
from pedagogy.models import Attempt, Grade
from pedagogy.situations.options import situation_options


class TrailEntry(NamedTuple):
    grade: Grade
    title: str
    concepts: list[str]
    details: list[tuple[str, str]]  # Each with its label.


def trail_of(game: Game, seat: Seat) -> list[TrailEntry]:
    grades = seat.grades.select_related("attempt", "team").exclude(
        key__in=situation_options(game).skipped_situations
    )
    return [
        TrailEntry(
            grade,
            grade.attempt.posed.question.title if grade.attempt else title_of(game, grade.key),
            [concepts()[key].name for key in grade.concepts],
            [*_details(grade.attempt), *_accommodations(grade, grade.attempt)]
            if grade.attempt and grade.answered_at
            else [],
        )
        for grade in grades.order_by("round_number", "pk")
    ]


def _accommodations(grade: Grade, attempt: Attempt) -> Iterator[tuple[str, str]]:
    if attempt.first_try:
        first = score(attempt.answer_key, Answer(**attempt.first_try))
        yield _("Premier essai, remplacé"), percent(first.total, 0)
    if attempt.free_hints:
        yield _("Indices gratuits"), str(attempt.free_hints)
    if grade.in_overtime:
        yield _("Temps majoré"), _("la situation est restée ouverte après la clôture.")


def _details(attempt: Attempt) -> Iterator[tuple[str, str]]:
    solution = attempt.posed.solution
    for index, cause in enumerate(solution.causes):
        if index in attempt.causes:
            yield _("Cause trouvée") if cause.is_true else _("Cause retenue à tort"), cause.text
        elif cause.is_true:
            yield _("Cause oubliée"), cause.text
    for model in solution.models:
        if model.key == attempt.model:
            yield _("Modèle choisi"), f"{model.name} ({RELEVANCE_LABELS[model.relevance].lower()})"
    answer = attempt.figure_text or _("aucune")
    yield (
        _("Calcul"),
        _("%(figure_question)s Sa réponse\u00a0: %(answer)s. Attendu\u00a0: %(figure_text)s.")
        % {
            "figure_question": attempt.posed.question.figure_question,
            "answer": answer,
            "figure_text": solution.figure_text,
        },
    )
