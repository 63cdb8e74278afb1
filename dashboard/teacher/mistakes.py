"""Counting wrong answers. Each pupil draws their own causes, models and calculation, so a mistake
is counted among those who could have made it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from arena.models import Game
from pedagogy.grades.scoring import score
from pedagogy.models import Attempt, Grade
from pedagogy.situations.questions import ModelVerdict, Posed
from pedagogy.situations.versions import DrawnModel, Version

_FIGURE = re.compile(r"[−+]?\d(?:[\d,\u202f]*\d)?")
_WRONG = ("misleading", "irrelevant")
_FAULTS = {
    "cause_missed": _("Cause oubliée"),
    "false_cause": _("Cause retenue à tort"),
    "model": _("Modèle choisi à tort"),
    "figure": _("Calcul manqué"),
}
Model = TypeVar("Model", ModelVerdict, DrawnModel)
Identity = tuple[str, str, str]  # A trap's situation, fault and subject.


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
    def identity(self) -> Identity:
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


class Count(NamedTuple):
    """A mistake before it is worded, which is the slow part and depends on the reader."""

    identity: Identity
    made: int
    asked: int
    attempt: int  # That of the first pupil who made it,
    place: int  # and where it comes among that attempt's traps.


def graded_answers(game: Game, numbers: Iterable[int]) -> QuerySet[Attempt]:
    grades = Grade.objects.filter(team__game=game, round_number__in=numbers)
    return Attempt.objects.filter(pk__in=grades.values("attempt"), answered_at__isnull=False)


def count_mistakes(game: Game, answers: Iterable[Attempt]) -> list[Count]:
    """Includes the traps into which nobody fell, so that rounds can be added up."""
    return added_up(
        Count(identity, int(fell), 1, answer.pk, place)
        for answer in answers
        for place, (identity, fell) in enumerate(_outcomes(game, answer))
    )


def added_up(counts: Iterable[Count]) -> list[Count]:
    """The commonest first; among equals, the one that fewest pupils avoided."""
    first: dict[Identity, Count] = {}
    made: Counter[Identity] = Counter()
    asked: Counter[Identity] = Counter()
    for each in counts:
        if not made[each.identity]:
            first[each.identity] = each
        made[each.identity] += each.made
        asked[each.identity] += each.asked
    totals = (each._replace(made=made[key], asked=asked[key]) for key, each in first.items())
    return sorted(totals, key=lambda each: (-each.made, each.asked))


def worded_mistakes(counts: Sequence[Count]) -> list[Mistake]:
    attempts = Attempt.objects.in_bulk([each.attempt for each in counts])
    return [
        Mistake(list(traps_in(attempt.posed))[each.place], each.made, each.asked)
        for each in counts
        if (attempt := attempts.get(each.attempt))
    ]


def traps_in(posed: Posed) -> Iterator[Trap]:
    question, solution = posed.question, posed.solution
    where = posed.key, question.title
    for cause in solution.causes:
        yield Trap(*where, _cause_fault(cause.is_true), cause.key, cause.text, cause.why)
    for subject, model in _wrong_models(solution.models):
        yield Trap(*where, "model", subject, f"{question.model_question} {model.name}", model.why)
    yield Trap(*where, "figure", question.figure_key, question.figure_question, solution.working)


def _outcomes(game: Game, answer: Attempt) -> Iterator[tuple[Identity, bool]]:
    """Each of `traps_in`, and whether the pupil fell into it."""
    key = answer.answer_key
    identities = _identities(game, answer.key, key) if isinstance(key, Version) else []
    if not identities or not all(subject for *__, subject in identities):
        identities = [trap.identity for trap in traps_in(answer.posed)]
    truths = [cause.is_true for cause in key.causes]
    falls = [
        *(is_true != (index in answer.causes) for index, is_true in enumerate(truths)),
        *(model.key == answer.model for model in key.models if model.relevance in _WRONG),
        score(key, answer.answer).figure < 1,
    ]
    return zip(identities, falls, strict=True)


def _identities(game: Game, key: str, version: Version) -> list[Identity]:
    situation, exercise = game.rules.situations[key], version.exercise
    figure = f"exercise.{exercise.key}" if exercise else situation.figures[version.figure_place].key
    return [
        *((key, _cause_fault(true), situation.causes[place].key) for place, true in version.causes),
        *((key, "model", subject) for subject, __ in _wrong_models(version.models)),
        (key, "figure", figure),
    ]


def _cause_fault(is_true: bool) -> str:
    return "cause_missed" if is_true else "false_cause"


def _wrong_models(models: Sequence[Model]) -> list[tuple[str, Model]]:
    """A model that is wrong for this pupil's question may be the best for a neighbour's."""
    best = next(model.key for model in models if model.relevance == "best")
    return [(f"{model.key} for {best}", model) for model in models if model.relevance in _WRONG]
