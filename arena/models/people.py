from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from arena.models.accommodations import extra_minutes
from arena.models.games import Game, Team
from arena.models.holders import CodeHolder, digest_of_pin
from arena.models.holders import first_key_version as first_key_version  # Migration 0002 names it.
from arena.scenarios.registry import enabled_scenarios
from common.db.fields import StoredJSON

NAME_LENGTH = 60
LISTED_NAME_LENGTH, MOODLE_ID_LENGTH = 150, 254


class SchoolClass(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="classes")
    name = models.CharField(max_length=60)
    listed_at = models.DateTimeField(default=timezone.now)  # Its last import.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["teacher", "name"], name="one_class_a_name")]

    def __str__(self) -> str:
        return self.name


class ClassEntry(models.Model):
    """A line of a class list. In each game, at most one seat claims it."""

    # None once the class is deleted, for a line that still bears a mark.
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, null=True, related_name="entries")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=LISTED_NAME_LENGTH)
    # An e-mail address or an ID number, unless it is a username.
    moodle_id = models.CharField(max_length=MOODLE_ID_LENGTH, blank=True)
    is_username = models.BooleanField(default=False)
    has_left = models.BooleanField(default=False)  # The latest whole list lacks them.
    # Where the teacher has put the pupil before they came: at most one team in each game.
    planned_teams = models.ManyToManyField(Team, related_name="expected")

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name


class Learner(models.Model):
    """A person who plays, from one game to the next. They need no account."""

    name = models.CharField(max_length=NAME_LENGTH)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="learner"
    )
    chosen_language = models.CharField(max_length=16, blank=True)  # Else their browser's.
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Seat(CodeHolder):
    """A learner's place in one game."""

    return_label = _("Reprendre la partie")

    class Status(models.TextChoices):
        ACTIVE = "active"
        WAITING = "waiting"
        REMOVED = "removed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="seats")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="seats")
    # The pupil's usual seat, for a game that they play from it. This one then has no usable code.
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="children")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=8, choices=Status)
    entry = models.ForeignKey(ClassEntry, models.SET_NULL, null=True, related_name="seats")
    is_confirmed = models.BooleanField(default=False)  # The teacher agrees with `entry`.
    attendance = models.PositiveIntegerField(default=0)  # Bit n: came to play round n.

    # Accommodations, which only the pupil and their teachers see.
    extra_time = models.PositiveSmallIntegerField(default=0)  # An `ExtraTime`.
    has_free_hints = models.BooleanField(default=False)
    has_second_try = models.BooleanField(default=False)
    overtime = StoredJSON(default=dict)  # By closed round: when their time ends, in ISO 8601.

    pin_digest = models.CharField(max_length=64)
    # False once a teacher has issued the code: it then opens this seat and nothing else.
    opens_profile = models.BooleanField(default=True)
    pin_opens_profile = models.BooleanField(default=True)  # The same, for a forgotten PIN.
    # Tells which seats of this game one browser made. It matches nothing in another game.
    browser = models.CharField(max_length=16, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "learner"], name="one_seat_a_game"),
            models.UniqueConstraint(fields=["game", "entry"], name="one_claim_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play:home", args=[self.game.slug])

    @classmethod
    def openable(cls) -> models.QuerySet[Self]:
        return cls.objects.filter(game__scenario__in=enabled_scenarios()).select_related("game")

    @property
    def place(self) -> str:
        return self.game.title

    @property
    def extra_minutes(self) -> int:
        return extra_minutes(self.extra_time)

    @property
    def is_in_overtime(self) -> bool:
        return any(datetime.fromisoformat(end) > timezone.now() for end in self.overtime.values())

    def has_pin(self, pin: str) -> bool:
        return constant_time_compare(self.pin_digest, digest_of_pin(self.recovery_digest, pin))

    def attended(self, round_number: int) -> bool:
        return bool(self.attendance >> round_number & 1)


class CodeRequest(models.Model):
    """A new code and PIN that somebody holds, and that open the seat if its teacher agrees."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="code_requests")
    recovery_digest = models.CharField(max_length=64, unique=True)
    pin_digest = models.CharField(max_length=64)
    keeps_code = models.BooleanField(default=False)  # Only the PIN is forgotten.
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def mark(self) -> str:
        """Shown to the asker and to the teacher, since anyone can type a classmate's name."""
        return str(100 + int(self.recovery_digest, 16) % 900)
