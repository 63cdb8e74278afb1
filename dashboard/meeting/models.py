"""A game's jurors, and what they marked. A level is stored under its criterion's key."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from arena.models import Game, Seat, Team
from arena.models.people import NAME_LENGTH
from common.db.fields import StoredJSON

LINK_LIFETIME = timedelta(days=30)
REMARK_LENGTH = 1000


class Juror(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="jurors")
    name = models.CharField(max_length=NAME_LENGTH)
    token = models.CharField(max_length=32, unique=True, null=True, blank=True)  # None if revoked.
    issued_at = models.DateTimeField(default=timezone.now)
    hears_all_markets = models.BooleanField(default=False)  # Those of its game's seminar.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def expires_at(self) -> datetime:
        return self.issued_at + LINK_LIFETIME

    @property
    def has_link(self) -> bool:
        return bool(self.token) and timezone.now() < self.expires_at


class Sheet(models.Model):
    """One juror's marks for one team."""

    juror = models.ForeignKey(Juror, models.CASCADE, related_name="sheets")
    team = models.ForeignKey(Team, models.CASCADE, related_name="jury_sheets")
    levels = StoredJSON(default=dict)
    remark = models.CharField(max_length=REMARK_LENGTH, blank=True)  # For the teacher alone.
    setters = StoredJSON(default=dict)  # By field of the form: the open page that last changed it.

    class Meta:
        ordering = ["juror_id"]
        constraints = [models.UniqueConstraint(fields=["juror", "team"], name="one_sheet_a_team")]


class Hearing(models.Model):
    """A student was in the team when a juror marked it. They keep that mark if they then move."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="hearings")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="hearings")
    levels = StoredJSON(default=dict)  # On the criteria that are marked for each student.

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["sheet", "seat"], name="one_hearing_a_seat")]


class Presence(models.Model):
    """The teacher's word on a student, where the sheets do not tell the whole story."""

    class Status(models.TextChoices):
        PRESENT = "present", _("Compte avec son équipe actuelle")
        EXCUSED = "excused", _("Absence excusée\u00a0: pas de note")
        ABSENT = "absent", _("Absence non excusée\u00a0: zéro")

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="meeting_presence")
    status = models.CharField(max_length=8, choices=Status)
