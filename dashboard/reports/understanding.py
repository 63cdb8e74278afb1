"""What a class has understood, from this game's closed rounds alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.games.seats.claims import RegisterLine
from arena.models import Game
from dashboard.reports.pupils import pupils_of
from dashboard.teacher.examples import title_of
from pedagogy.cards import LessonCard, concepts
from pedagogy.grades.mastery import REVIEW_BELOW, Evidence, mastery
from pedagogy.models import Grade
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options


class GradeRow(NamedTuple):
    """The columns of a `Grade` that are read here."""

    seat: int
    key: str
    answered_at: datetime | None
    hints_opened: int
    diagnosis: float
    model: float
    figure: float
    total: float


class PupilMastery(NamedTuple):
    name: str
    reference: str
    levels: dict[str, int]  # By concept met, from 0 to 100.
    posed: int
    answered: int
    hints: int


@dataclass(frozen=True)
class ClassLevel:
    """Where a class stands on a concept, or on a group of them."""

    pupils: list[tuple[PupilMastery, int]]  # Those who answered, with their level.
    silent: list[PupilMastery]  # It was put to them, and they did not answer.

    @property
    def mean(self) -> int:
        return round(fmean(level for _, level in self.pupils))

    @property
    def acquired(self) -> int:
        return sum(level >= REVIEW_BELOW for _, level in self.pupils)

    @property
    def verdict(self) -> tuple[str, str]:
        """In words, and as a badge's tone."""
        if not self.pupils and not self.silent:
            return _("Pas encore abordée"), ""
        if len(self.pupils) < len(self.silent):
            return _("Trop peu de réponses"), ""
        if 3 * self.acquired >= 2 * len(self.pupils):
            return _("Comprise"), "success"
        if 3 * self.acquired >= len(self.pupils):
            return _("Fragile"), "warning"
        return _("À reprendre"), "error"


@dataclass(frozen=True)
class Notion(ClassLevel):
    """Its `pupils` come weakest first."""

    card: LessonCard
    due_round: int | None  # That of its next scripted situation.


class SituationOutcome(NamedTuple):
    """How a situation went. The means are over those who answered."""

    key: str
    title: str
    round_number: int | None  # None for a detected one.
    posed: int
    answered: int
    means: list[float]  # Diagnosis, model, figure, then the total with hints deducted.
    helped: int  # Pupils who opened a hint.
    hints: int


class Understanding:
    def __init__(self, game: Game) -> None:
        self.game, self.situations = game, situations_of(game)
        lines = pupils_of(game)
        grades = Grade.objects.filter(seat__in=[line.seat.pk for line in lines if line.seat])
        grades = grades.exclude(key__in=situation_options(game).skipped_situations).order_by(
            "answered_at", "pk"
        )
        self._by_seat: dict[int, list[GradeRow]] = defaultdict(list)
        self._by_situation: dict[str, list[GradeRow]] = defaultdict(list)
        for result in map(GradeRow._make, grades.values_list(*GradeRow._fields)):
            self._by_seat[result.seat].append(result)
            self._by_situation[result.key].append(result)
        self._posed_to: dict[str, list[PupilMastery]] = defaultdict(list)
        self.pupils = [self._pupil(line) for line in lines]

    @cached_property
    def notions(self) -> list[Notion]:
        """Those that the scenario teaches, in the cards' order."""
        taught = {key for each in self.situations.values() for key in each.concepts}
        return [self._notion(card) for key, card in concepts().items() if key in taught]

    @cached_property
    def met(self) -> list[Notion]:
        return [notion for notion in self.notions if notion.pupils]

    @property
    def weakest_first(self) -> list[Notion]:
        return sorted(self.met, key=lambda each: (each.acquired / len(each.pupils), each.mean))

    @property
    def heat_map(self) -> list[tuple[PupilMastery, list[int | None]]]:
        keys = [notion.card.key for notion in self.met]
        return [(pupil, [pupil.levels.get(key) for key in keys]) for pupil in self.pupils]

    @cached_property
    def outcomes(self) -> list[SituationOutcome]:
        found = [self._outcome(key, results) for key, results in self._by_situation.items()]
        return sorted(found, key=lambda o: (not o.round_number, o.round_number, -o.posed, o.key))

    @property
    def hint_depths(self) -> Counter[int]:
        """How many situations were met with so many hints open."""
        return Counter(each.hints_opened for results in self._by_seat.values() for each in results)

    def _pupil(self, line: RegisterLine) -> PupilMastery:
        results = self._by_seat.get(line.seat.pk, []) if line.seat else []
        answers = [
            Evidence(self.situations[each.key].concepts, each.total, each.hints_opened)
            for each in results
            if each.answered_at
        ]
        known = mastery(answers).concepts
        levels = {key: round(level) for key, level in known.items() if level is not None}
        hints = sum(each.hints_opened for each in results)
        pupil = PupilMastery(line.name, line.reference, levels, len(results), len(answers), hints)
        for key in {key for each in results for key in self.situations[each.key].concepts}:
            self._posed_to[key].append(pupil)
        return pupil

    def _notion(self, card: LessonCard) -> Notion:
        game, posed = self.game, self._posed_to[card.key]
        levels = [(pupil, pupil.levels[card.key]) for pupil in posed if card.key in pupil.levels]
        first = 1 if game.in_practice else game.open_round
        to_come = [
            each.round
            for key, each in self.situations.items()
            if each.round and first <= each.round <= game.round_count
            if card.key in each.concepts and key not in situation_options(game).skipped_situations
        ]
        return Notion(
            sorted(levels, key=lambda pair: pair[1]),
            [pupil for pupil in posed if card.key not in pupil.levels],
            card,
            min(to_come, default=None),
        )

    def _outcome(self, key: str, results: list[GradeRow]) -> SituationOutcome:
        scores = [(r.diagnosis, r.model, r.figure, r.total) for r in results if r.answered_at]
        hints = [each.hints_opened for each in results if each.hints_opened]
        return SituationOutcome(
            key,
            title_of(self.game, key),
            self.situations[key].round,
            len(results),
            len(scores),
            [fmean(column) for column in zip(*scores, strict=True)],
            len(hints),
            sum(hints),
        )
