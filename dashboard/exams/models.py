from datetime import datetime, timedelta
from math import ceil

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.engine.inputs.families import FamilyKey
from arena.models import Game, ScenarioSnapshot, Seat
from common.db.fields import StoredJSON


class Exam(models.Model):
    """That of a game, or of the whole seminar whose first market it is."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="exam")
    # The game's scenario, as `exam_parameters` changes it.
    snapshot = models.ForeignKey(ScenarioSnapshot, models.PROTECT, related_name="+")
    # Of all its worlds. Students have to find it out.
    family: "models.CharField[FamilyKey, FamilyKey]" = models.CharField(max_length=16)
    secret_seed = models.CharField(max_length=32)  # Of all its games: one luck for everybody.
    questions = StoredJSON()  # An exercise's key for each round.
    minutes = models.PositiveSmallIntegerField(default=60)
    decisions_share = models.PositiveSmallIntegerField(default=50)  # Per cent of the mark.
    # Students may start between these two. Whoever has started keeps their whole time.
    opens_at = models.DateTimeField(null=True)
    closes_at = models.DateTimeField(null=True)
    is_released = models.BooleanField(default=False)

    @property
    def is_over(self) -> bool:
        return bool(self.closes_at and self.closes_at <= timezone.now())

    @property
    def is_open(self) -> bool:
        return bool(self.opens_at and self.opens_at <= timezone.now()) and not self.is_over

    def minutes_for(self, seat: Seat) -> int:
        return ceil(self.minutes * (100 + seat.extra_time) / 100)


class Ruling(models.Model):
    """What a teacher has settled for one student. No reason is stored."""

    class Kind(models.TextChoices):
        ADMITTED = "admitted"  # They may start while the exam is closed.
        EXCUSED = "excused"  # It is no part of their mark.

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="exam_ruling")
    kind = models.CharField(max_length=8, choices=Kind)


class Sitting(models.Model):
    """One student's paper: their own game, their clock and their answers."""

    class Ending(models.TextChoices):
        HANDED_IN = "handed_in", _("Copie rendue")
        TIME_UP = "time_up", _("Temps écoulé")
        COLLECTED = "collected", _("Copie ramassée")

    exam = models.ForeignKey(Exam, models.CASCADE, related_name="sittings")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="sitting")  # In the class.
    # It goes with the sitting (`erase_own_game`), and the database refuses to let it go alone.
    game = models.OneToOneField(Game, models.DO_NOTHING, related_name="sitting")
    started_at = models.DateTimeField()
    usual_end = models.DateTimeField()  # Before any accommodation, which may change meanwhile.
    added_minutes = models.PositiveIntegerField(default=0)  # By a teacher, after incidents.
    ended_at = models.DateTimeField(null=True, db_index=True)
    ending = models.CharField(max_length=10, choices=Ending, blank=True)

    secret_exercises = StoredJSON(default=dict)  # By round. An `Exercise` holds its answers.
    # By round: what was `typed`, in which `language`, and the `figures` that could be read in it.
    replies = StoredJSON(default=dict)

    judgement = StoredJSON(null=True)
    decisions_mark = models.FloatField(null=True)  # Both out of 20.
    questions_mark = models.FloatField(null=True)

    @property
    def ends_at(self) -> datetime:
        extra = self.exam.minutes_for(self.seat) - self.exam.minutes
        return self.usual_end + timedelta(minutes=extra)

    @property
    def is_writing(self) -> bool:
        return not self.ended_at and timezone.now() < self.ends_at

    @property
    def mark(self) -> float | None:
        if self.decisions_mark is None or self.questions_mark is None:
            return None
        share = self.exam.decisions_share / 100
        return round(share * self.decisions_mark + (1 - share) * self.questions_mark, 2)
