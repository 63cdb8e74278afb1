from datetime import datetime
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity.credentials import first_pin
from arena.models import Game, Learner, ScenarioSnapshot
from arena.models.gates import Gate
from arena.models.holders import CodeHolder
from arena.models.people import NAME_LENGTH
from arena.scenarios.registry import enabled_scenarios
from common.db.fields import StoredJSON
from competition.championship import bracket, draw

TITLE_LENGTH = 48  # With its stage and group, it must fit a game's title.
TEAM_NAME_LENGTH = 40
SCHOOL_LENGTH = 80


class Championship(Gate):
    slug = models.CharField(max_length=16, unique=True)
    code = models.CharField(max_length=8, unique=True)
    title = models.CharField(max_length=TITLE_LENGTH)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="championships"
    )
    time_zone = models.CharField(max_length=64)

    scenario = models.CharField(max_length=40)
    snapshot = models.ForeignKey(ScenarioSnapshot, models.PROTECT, related_name="+")
    scenario_fingerprint = models.CharField(max_length=64)
    level = models.PositiveSmallIntegerField()
    round_count = models.PositiveSmallIntegerField()
    group_size = models.PositiveSmallIntegerField()
    qualifiers = models.PositiveSmallIntegerField()
    hint_quota = models.PositiveSmallIntegerField()
    ipg_weights = StoredJSON()
    round_minutes = models.PositiveIntegerField(null=True)  # What a stage's calendar starts from.

    draw_secret = models.CharField(max_length=64)  # Never shown: see `draw.draw_seed`.
    games_seed = models.CharField(max_length=64)  # Shown once it is over.

    registration_ends = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def is_registering(self) -> bool:
        return not self.registration_ends or timezone.now() < self.registration_ends

    @property
    def draw_fingerprint(self) -> str:
        return draw.draw_seed(self.draw_secret, 0)

    @property
    def games_fingerprint(self) -> str:
        return draw.fingerprint(self.games_seed)

    def games(self) -> models.QuerySet[Game]:
        return Game.objects.filter(group__stage__championship=self)


class Entry(models.Model):
    """A team, from its registration to its last stage. It has a company in each of its games."""

    championship = models.ForeignKey(Championship, models.CASCADE, related_name="entries")
    name = models.CharField(max_length=TEAM_NAME_LENGTH)
    school = models.CharField(max_length=SCHOOL_LENGTH, blank=True)
    code = models.CharField(max_length=8, unique=True)  # Teammates join with it.
    withdrawn_at = models.DateTimeField(null=True)
    withdrawn_in = models.PositiveSmallIntegerField(null=True)  # The stages launched by then.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Member(CodeHolder):
    """One recovery code opens all of a member's seats in the championship."""

    return_label = gettext_lazy("Retrouver mon équipe")

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="members")
    name = models.CharField(max_length=NAME_LENGTH)
    learner = models.ForeignKey(Learner, models.SET_NULL, null=True, related_name="memberships")
    opens_profile = models.BooleanField(default=True)  # As for a seat.
    extra_time = models.PositiveSmallIntegerField(default=0)  # That of their seat in each stage.

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("championship:team", args=[self.entry.championship.slug])

    @classmethod
    def openable(cls) -> models.QuerySet[Self]:
        members = cls.objects.filter(entry__championship__scenario__in=enabled_scenarios())
        return members.select_related("entry__championship")

    @property
    def place(self) -> str:
        return _("%(championship)s · équipe %(entry)s") % {
            "championship": self.entry.championship,
            "entry": self.entry,
        }

    @property
    def pin(self) -> str:
        """The same in every stage. It cannot come from the code, which a launch does not know."""
        return first_pin(self.recovery_digest)

    def has_pin(self, pin: str) -> bool:
        return constant_time_compare(self.pin, pin)


class Stage(models.Model):
    championship = models.ForeignKey(Championship, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    qualifiers = models.PositiveSmallIntegerField(null=True)  # A group. None in the final.
    calendar = StoredJSON(default=dict)  # By round: when it closes, in ISO 8601.
    released_round = models.PositiveSmallIntegerField(default=0)  # The last that the public sees.

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["championship", "number"], name="one_stage_a_number")
        ]

    def __str__(self) -> str:
        return bracket.stage_name(self.number, is_final=self.is_final)

    @property
    def is_final(self) -> bool:
        return self.qualifiers is None

    @property
    def deadlines(self) -> dict[int, datetime]:
        return {int(key): datetime.fromisoformat(text) for key, text in self.calendar.items()}


class Group(models.Model):
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="groups")
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, related_name="group")
    entry_ids = StoredJSON()  # In the order of the draw, which is that of the game's teams.

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return (
            str(self.stage)
            if self.stage.is_final
            else _("%(stage)s, groupe %(number)s") % {"stage": self.stage, "number": self.number}
        )


class AuditFile(models.Model):
    """Written once, since anyone may ask for it."""

    championship = models.OneToOneField(Championship, models.CASCADE, related_name="+")
    content = models.TextField()
    digest = models.CharField(max_length=64)  # Of the content. It is published with the podium.
