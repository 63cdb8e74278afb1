"""What pupils were asked, answered and earned. Rows name a round by its number and hold no key to
it, since reopening deletes the following round and must keep the work done on it."""

from collections.abc import Mapping

from django.db import models

from arena.models import Seat, Team
from arena.models.people import NAME_LENGTH
from arena.scenarios.registry import installed_scenarios
from common.db.fields import StoredJSON
from common.languages import language
from common.numbers import number, with_unit, without_idle_zeros
from pedagogy.exercises.words.review import reply_text
from pedagogy.grades.scoring import Answer, Score, score
from pedagogy.situations.questions import Posed, Solution
from pedagogy.situations.stored_versions import StoredVersion
from pedagogy.situations.versions import Version

JUSTIFICATION_LENGTH = 600


class SituationSet(models.Model):
    """What a team knew as a round opened, and the situations that it met there."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="situation_sets")
    round_number = models.PositiveSmallIntegerField()
    facts = StoredJSON()
    situations = StoredJSON()  # Their keys, the scripted one first.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["team", "round_number"], name="one_situation_set_a_round"
            )
        ]


class Attempt(models.Model):
    """One respondent's own version of a situation, with their hints and their answer."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="attempts")
    # None when the team answers as one.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="attempts")
    round_number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=60)
    secret_seed = models.CharField(max_length=32)
    content = StoredJSON()  # A `StoredVersion`. Release 0.1.0 stored a `Posed`, in French.
    is_outdated = models.BooleanField(default=False)  # Posed on a close that was then reopened.

    hints_opened = models.PositiveSmallIntegerField(default=0)
    free_hints = models.PositiveSmallIntegerField(default=0)  # The first ones, which cost nothing.
    causes = StoredJSON(default=list)  # Indexes into the question's.
    model = models.CharField(max_length=60, blank=True)
    figure = models.FloatField(null=True)
    reply = StoredJSON(null=True)  # To an exercise, which is asked in place of the figure.
    justification = models.CharField(max_length=JUSTIFICATION_LENGTH, blank=True)
    author = models.CharField(max_length=NAME_LENGTH, blank=True)
    answered_at = models.DateTimeField(null=True)
    first_try = StoredJSON(null=True)  # The `Answer` that a second try has replaced.
    correction_shown = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "round_number", "key"], name="one_attempt_a_pupil"
            ),
            models.UniqueConstraint(
                fields=["team", "round_number", "key"],
                condition=models.Q(seat=None),
                name="one_attempt_a_team",
            ),
        ]

    _last_read: tuple[object, str, Posed] | None = None  # From which content, in which language.

    @property
    def posed(self) -> Posed:
        """In the reader's language, if the game's scenario has it."""
        if not self._last_read or self._last_read[:2] != (self.content, language()):
            stored = self._stored_version
            posed = stored.worded(self.key) if stored else Posed.model_validate(self.content)
            self._last_read = self.content, language(), posed
        return self._last_read[2]

    @property
    def can_be_read(self) -> bool:
        """Not once the package of its scenario has been uninstalled."""
        return not (stored := self._stored_version) or stored.scenario in installed_scenarios()

    @property
    def answer_key(self) -> Version | Solution:
        """What marks need, with no text to write."""
        return stored.version if (stored := self._stored_version) else self.posed.solution

    @property
    def _stored_version(self) -> StoredVersion | None:
        return StoredVersion.model_validate(self.content) if "version" in self.content else None

    @property
    def answer(self) -> Answer:
        return Answer(self.causes, self.model or None, self.reply or self.figure)

    def take(self, answer: Answer) -> None:
        """Not saved."""
        self.causes, self.model = sorted(set(answer.causes)), answer.model or ""
        given = answer.figure
        if given is None or isinstance(given, Mapping):
            self.figure, self.reply = None, dict(given) if given else None
        else:
            self.figure, self.reply = float(given), None

    @property
    def score(self) -> Score:
        """It gives the correction away, so no page shows it while the round is open."""
        return score(self.answer_key, self.answer, self.hints_opened, self.free_hints)

    @property
    def figure_text(self) -> str:
        if self.reply and (exercise := self.answer_key.exercise):
            return reply_text(exercise, self.reply)
        if self.figure is None:
            return ""
        digits = without_idle_zeros(number(self.figure, 4))
        return with_unit(digits, self.posed.question.figure_unit)

    @property
    def is_final(self) -> bool:
        return bool(self.answered_at) or self.correction_shown


class HintOpening(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="openings")
    level = models.PositiveSmallIntegerField()
    # The one whose quota it used, even if the pupil has moved since.
    team = models.ForeignKey(Team, models.CASCADE, related_name="hint_openings")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="hint_openings")
    is_free = models.BooleanField(default=False)  # It used none of that quota.
    opened_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attempt", "level"], name="one_opening_a_hint")
        ]


class Participation(models.Model):
    """A pupil's team at a round's first close. Moving or removing them later leaves it alone."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="participations")
    team = models.ForeignKey(Team, models.CASCADE, related_name="+")
    round_number = models.PositiveSmallIntegerField()
    # The keys of those on which they were graded. None while their grades say so.
    situations = StoredJSON(null=True)
    # Scripted situations that made no sense for the team. They are left out of the pupil's mark.
    spared = StoredJSON(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "round_number"], name="one_team_in_a_round")
        ]


class Grade(models.Model):
    """A pupil's score on a situation of a closed round. Every member of the team then has one,
    whether they answered, their team answered for them, or nobody did."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="grades")
    team = models.ForeignKey(Team, models.CASCADE, related_name="grades")
    round_number = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=60)
    scripted = models.BooleanField()
    concepts = StoredJSON()
    # None if the situation was never opened.
    attempt = models.ForeignKey(Attempt, models.SET_NULL, null=True, related_name="grades")
    answered_at = models.DateTimeField(null=True)
    hints_opened = models.PositiveSmallIntegerField(default=0)
    # It was still open to the pupil as the round closed, so it is no part of the team's Maîtrise.
    in_overtime = models.BooleanField(default=False)
    # From 0 to 1. The three parts are before hints, and the total after.
    diagnosis = models.FloatField(default=0)
    model = models.FloatField(default=0)
    figure = models.FloatField(default=0)
    total = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["seat", "round_number", "key"], name="one_grade_a_situation"
            )
        ]

    def take_from(self, attempt: Attempt) -> None:
        """Not saved."""
        self.attempt, self.answered_at = attempt, attempt.answered_at
        self.hints_opened = attempt.hints_opened
        if attempt.answered_at:
            earned = attempt.score
            self.diagnosis, self.model, self.figure = earned.diagnosis, earned.model, earned.figure
            self.total = earned.total


class StoredDebrief(models.Model):
    team = models.ForeignKey(Team, models.CASCADE, related_name="debriefs")
    round_number = models.PositiveSmallIntegerField()
    content = StoredJSON()  # Its `Findings`. Release 0.1.0 stored a `Debrief`, in French.

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["team", "round_number"], name="one_debrief_a_round")
        ]
