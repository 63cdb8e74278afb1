from django.conf import settings
from django.db import models

from arena.models.games import Game, Team

NAME_LENGTH = 60


class SchoolClass(models.Model):
    teacher = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="classes")
    name = models.CharField(max_length=60)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["teacher", "name"], name="one_class_a_name")]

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


class Seat(models.Model):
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

    recovery_digest = models.CharField(max_length=64, unique=True)
    pin_digest = models.CharField(max_length=64)
    # False once a teacher has issued the code: it then opens this seat and nothing else.
    opens_profile = models.BooleanField(default=True)
    key_version = models.PositiveIntegerField(default=1)  # A new code signs every browser out.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "learner"], name="one_seat_a_game")]

    def __str__(self) -> str:
        return self.name
