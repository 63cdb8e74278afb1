from functools import cache, lru_cache
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models.holders import CodeHolder
from common.db.fields import StoredJSON
from common.languages import SOURCE_LANGUAGE, language
from common.names import FoldedName
from pedagogy.episodes.library import episode_in
from pedagogy.episodes.script import DECISIONS, Episode
from pedagogy.episodes.simulator import Simulator

LONGEST_NAME = 80
MOST_PLACES = 5000


class Cohort(models.Model):
    name = models.CharField(max_length=LONGEST_NAME)
    folded_name = FoldedName(default="")
    slug = models.SlugField(unique=True)
    invitation = models.CharField(max_length=32, unique=True)
    animator_digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    places = models.PositiveSmallIntegerField(default=MOST_PLACES)
    enrolments = models.PositiveIntegerField(default=0)  # Erasing a space gives no place back.

    @property
    def is_full(self) -> bool:
        return self.enrolments >= self.places


class Manager(CodeHolder):
    """Someone who plays episodes. No name and no address is ever asked for."""

    code_salt = "episodes"
    has_a_pin = False
    name = ""
    return_label = gettext_lazy("Reprendre mes épisodes")

    cohort = models.ForeignKey(Cohort, models.CASCADE, null=True, related_name="managers")
    counted_as_member = models.BooleanField(default=False)
    counted_as_finisher = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("episodes:home")

    @classmethod
    def openable(cls) -> models.QuerySet[Self]:
        return cls.objects.select_related("cohort")

    @property
    def place(self) -> str:
        return (
            _("Épisodes manager · %(cohort)s") % {"cohort": self.cohort.name}
            if self.cohort
            else _("Épisodes manager")
        )


class Edition(models.Model):
    """An episode's text and economy as they were when a play began."""

    digest = models.CharField(primary_key=True, max_length=64)
    document = StoredJSON()


@cache
def simulator_of(digest: str) -> Simulator:
    """One serves every language, since it reads no text."""
    return Simulator(_episode_of(digest, SOURCE_LANGUAGE))


def episode_of(digest: str) -> Episode:
    return _episode_of(digest, language())


@lru_cache(maxsize=64)
def _episode_of(digest: str, code: str) -> Episode:
    return episode_in(Edition.objects.get(pk=digest).document, code)


class Play(models.Model):
    manager = models.ForeignKey(Manager, models.CASCADE, related_name="plays")
    key = models.SlugField()
    edition = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    is_first = models.BooleanField()  # Any other is practice, and counts for nothing.
    seed = models.BigIntegerField()
    decided = models.PositiveSmallIntegerField(default=0)
    record = StoredJSON()  # A `record.PlayRecord`: all that the pages show, never recomputed.
    moment = StoredJSON(null=True)  # What the engine goes on from, until the play ends.
    is_counted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["manager", "key", "is_first"], name="one_first_play_and_one_practice"
            )
        ]

    @property
    def episode(self) -> Episode:
        return episode_of(self.edition_id)

    @property
    def is_finished(self) -> bool:
        return self.decided == DECISIONS


class Tally(models.Model):
    """Sums over whole groups of people: the only thing that an animator's pages read."""

    cohort = models.ForeignKey(Cohort, models.CASCADE, related_name="tallies")
    subject = models.CharField(max_length=60)  # An episode's key, or one of `tallies`' own.
    edition = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="+")
    people = models.PositiveIntegerField(default=0)
    counts = StoredJSON(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["cohort", "subject"], name="one_tally_a_subject")
        ]
