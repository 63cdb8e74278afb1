from functools import cache

from django.conf import settings
from django.db import models

from arena.scenarios.contract import Json, Manifest
from arena.scenarios.registry import enabled_scenarios, installed_scenarios
from arena.scenarios.translations import language_of, rewritten_in
from common.db.fields import StoredJSON


class Variant(models.Model):
    """A teacher's own scenario. Its parameters have always passed `checking.check`."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="variants")
    shared_with = models.ForeignKey(
        "licensing.Institution", models.SET_NULL, null=True, related_name="variants"
    )
    title = models.CharField(max_length=60)
    summary = models.CharField(max_length=300, blank=True)
    base = models.CharField(max_length=40)
    parameters = StoredJSON()
    revision = models.PositiveIntegerField(default=1)  # Grows when the parameters change.
    changed_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def manifest(self) -> Manifest:
        return enabled_scenarios()[self.base]

    @property
    def language(self) -> str:
        return language_of(self.parameters)

    @property
    def original(self) -> Json:
        return original_in(self.base, self.language)

    @property
    def offer_key(self) -> str:
        return f"variante-{self.pk}"


@cache
def original_in(base: str, language: str) -> Json:
    """The scenario that a copy comes from, in the copy's language if it has it."""
    return rewritten_in(installed_scenarios()[base].parameters(), language)


class Trial(models.Model):
    """A variant's latest test, played one contender at a time."""

    variant = models.OneToOneField(Variant, models.CASCADE, related_name="trial")
    revision = models.PositiveIntegerField()
    level = models.PositiveSmallIntegerField()
    period = models.CharField(max_length=8)
    steps = models.PositiveSmallIntegerField()
    results = StoredJSON(default=list)

    @property
    def is_done(self) -> bool:
        return len(self.results) == self.steps
