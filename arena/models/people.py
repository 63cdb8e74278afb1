import secrets

from django.conf import settings
from django.db import models
from django.utils import timezone

from arena.models.base import BusyModel
from arena.models.games import Game, Team

NAME_LENGTH = 60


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

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="entries")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    moodle_id = models.CharField(max_length=254, blank=True)  # An e-mail address or an ID number.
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
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


def first_key_version() -> int:
    """Random, because a restored database gives old numbers to new seats, and cookies live on."""
    return secrets.randbelow(2**30)


class Seat(BusyModel):
    """A learner's place in one game."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        WAITING = "waiting"
        REMOVED = "removed"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="seats")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="seats")
    name = models.CharField(max_length=NAME_LENGTH)
    status = models.CharField(max_length=8, choices=Status)
    entry = models.ForeignKey(ClassEntry, models.SET_NULL, null=True, related_name="seats")
    is_confirmed = models.BooleanField(default=False)  # The teacher agrees with `entry`.
    attendance = models.PositiveIntegerField(default=0)  # Bit n: came to play round n.

    recovery_digest = models.CharField(max_length=64, unique=True)
    pin_digest = models.CharField(max_length=64)
    # False once a teacher has issued the code: it then opens this seat and nothing else.
    opens_profile = models.BooleanField(default=True)
    # A new code raises it, which signs every browser out.
    key_version = models.PositiveIntegerField(default=first_key_version)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["game", "learner"], name="one_seat_a_game"),
            models.UniqueConstraint(fields=["game", "entry"], name="one_claim_a_name"),
        ]

    def __str__(self) -> str:
        return self.name

    def attended(self, round_number: int) -> bool:
        return bool(self.attendance >> round_number & 1)


class CodeRequest(models.Model):
    """A new code that somebody holds, and that opens the seat if its teacher agrees."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="code_requests")
    recovery_digest = models.CharField(max_length=64, unique=True)
    pin_digest = models.CharField(max_length=64)
    asked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def mark(self) -> str:
        """Shown to the asker and to the teacher, since anyone can type a classmate's name."""
        return str(100 + int(self.recovery_digest, 16) % 900)
