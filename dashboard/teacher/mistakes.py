"""Counting wrong answers. Each pupil draws their own causes, models and calculation, so a mistake
is counted among those who could have made it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from arena.models import Game
from pedagogy.models import Attempt, Grade
from pedagogy.situations.questions import Posed

_FIGURE = re.compile(r"[−+]?\d(?:[\d,\u202f]*\d)?")
_WRONG = ("misleading", "irrelevant")
_FAULTS = {
    "cause_missed": _("Cause oubliée"),
    "false_cause": _("Cause retenue à tort"),
    "model": _("Modèle choisi à tort"),
    "figure": _("Calcul manqué"),
}


class Trap(NamedTuple):
    """One way to go wrong, as one version of a situation words it."""

    key: str  # The situation's.
    situation: str
    fault: str
    subject: str  # The key of the cause, the model or the figure, if its author gave it one.
    statement: str
    why: str

    @property
    def kind(self) -> str:
        return str(_FAULTS[self.fault])

    @property
    def identity(self) -> tuple[str, str, str]:
        """The same in every version, whatever its figures."""
        return self.key, self.fault, self.subject or _FIGURE.sub("", self.statement)

    def without_figures(self) -> "Trap":
        situation, statement, why = (
            _FIGURE.sub("…", text) for text in (self.situation, self.statement, self.why)
        )
        return self._replace(situation=situation, statement=statement, why=why)


class Mistake(NamedTuple):
    trap: Trap  # In the version of the first pupil who fell into it.
    made: int
    asked: int


def graded_answers(game: Game, numbers: Iterable[int]) -> QuerySet[Attempt]:
    grades = Grade.objects.filter(team__game=game, round_number__in=numbers)
    return Attempt.objects.filter(pk__in=grades.values("attempt"), answered_at__isnull=False)


def count_mistakes(answers: Iterable[Attempt]) -> list[Mistake]:
    """Includes the traps into which nobody fell, so that rounds can be added up."""
    return added_up(
        Mistake(trap, int(fell), 1)
        for answer in answers
        for trap, fell in zip(traps_in(answer.posed), _falls(answer), strict=True)
    )


def added_up(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The commonest first; among equals, the one that fewest pupils avoided."""
    traps = {}
    made: Counter[tuple[str, str, str]] = Counter()
    asked: Counter[tuple[str, str, str]] = Counter()
    for each in mistakes:
        if not made[identity := each.trap.identity]:
            traps[identity] = each.trap
        made[identity] += each.made
        asked[identity] += each.asked
    totals = (Mistake(trap, made[identity], asked[identity]) for identity, trap in traps.items())
    return sorted(totals, key=lambda each: (-each.made, each.asked))


def traps_in(posed: Posed) -> Iterator[Trap]:
    question, solution = posed.question, posed.solution
    where = posed.key, question.title
    for cause in solution.causes:
        fault = "cause_missed" if cause.is_true else "false_cause"
        yield Trap(*where, fault, cause.key, cause.text, cause.why)
    # A model that is wrong for this pupil's question may be the best for a neighbour's.
    best = next(model.key for model in solution.models if model.relevance == "best")
    for model in solution.models:
        if model.relevance in _WRONG:
            statement = f"{question.model_question} {model.name}"
            yield Trap(*where, "model", f"{model.key} for {best}", statement, model.why)
    yield Trap(*where, "figure", question.figure_key, question.figure_question, solution.working)


def _falls(answer: Attempt) -> Iterator[bool]:
    """In the order of `traps_in`."""
    solution = answer.posed.solution
    for index, cause in enumerate(solution.causes):
        yield cause.is_true != (index in answer.causes)
    for model in solution.models:
        if model.relevance in _WRONG:
            yield model.key == answer.model
    yield answer.score.figure < 1
