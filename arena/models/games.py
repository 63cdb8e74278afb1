from functools import lru_cache
from typing import cast

from django.conf import settings
from django.db import models

from arena.engine.calendar import Period
from arena.models.fields import StoredJSON
from arena.scenarios.contract import Manifest, Options, Rules
from arena.scenarios.registry import enabled_scenarios


class ScenarioSnapshot(models.Model):
    """A scenario's parameters as games froze them, stored once under their SHA-256."""

    digest = models.CharField(primary_key=True, max_length=64)
    parameters = StoredJSON()


class Game(models.Model):
    class Mode(models.TextChoices):
        LEARNING = "learning", "Apprentissage"
        COMPETITION = "competition", "Compétition"

    class Length(models.TextChoices):
        MONTH = "month", "Mois"
        QUARTER = "quarter", "Trimestre"
        YEAR = "year", "Année"

    # Addresses carry the slug, so that a shared screen or link never gives the code away.
    slug = models.CharField(max_length=16, unique=True)
    code = models.CharField(max_length=8, unique=True, null=True, blank=True)  # None in solo.
    title = models.CharField(max_length=80)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="games"
    )
    school_class = models.ForeignKey(
        "SchoolClass", models.SET_NULL, null=True, related_name="games"
    )
    is_solo = models.BooleanField(default=False)
    mode = models.CharField(max_length=12, choices=Mode, default=Mode.LEARNING)
    time_zone = models.CharField(max_length=64)

    scenario = models.CharField(max_length=40)
    snapshot = models.ForeignKey(ScenarioSnapshot, models.PROTECT, related_name="+")
    secret_seed = models.CharField(max_length=32)
    level = models.PositiveSmallIntegerField()
    period = models.CharField(max_length=8, choices=Length)
    vat = models.BooleanField()
    round_count = models.PositiveSmallIntegerField()

    # The teacher's options, which the apps above apply.
    ipg_weights = StoredJSON(null=True)  # By dimension; none means the usual ones.
    hint_cap = models.PositiveSmallIntegerField(null=True)  # It can only lower the level's.
    hint_quota = models.PositiveSmallIntegerField(null=True)  # For a team, over the whole game.
    answers_by_team = models.BooleanField(default=False)
    skipped_situations = StoredJSON(default=list)
    in_practice = models.BooleanField(default=False)  # Its round is unmarked, and then reset.

    open_round = models.PositiveSmallIntegerField(default=1)  # One past the last, once finished.
    deadline = models.DateTimeField(null=True, db_index=True)
    revision = models.PositiveIntegerField(default=0)  # Grows when the teacher's screen changes.
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def manifest(self) -> Manifest:
        return enabled_scenarios()[self.scenario]

    @property
    def options(self) -> Options:
        return Options(self.level, cast(Period, self.period), self.vat)

    @property
    def rules(self) -> Rules:
        return _frozen_rules(self.scenario, self.snapshot_id, self.options)

    @property
    def seed(self) -> int:
        return int(self.secret_seed, 16)

    @property
    def is_finished(self) -> bool:
        return self.open_round > self.round_count

    @property
    def is_competitive(self) -> bool:
        return self.mode == self.Mode.COMPETITION

    @property
    def closed_rounds(self) -> int:
        return self.open_round - 1

    @property
    def level_name(self) -> str:
        return self.rules.level_names[self.level - 1]


@lru_cache(maxsize=128)
def _frozen_rules(scenario: str, digest: str, options: Options) -> Rules:
    parameters = ScenarioSnapshot.objects.get(pk=digest).parameters
    return enabled_scenarios()[scenario].rules(parameters, options)


class Team(models.Model):
    """A company in a game, run by pupils or by a bot."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="teams")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=40)
    temperament = models.CharField(max_length=40, blank=True)  # A bot's.
    revision = models.PositiveIntegerField(default=0)  # Grows when its members' pages change.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_team_a_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        """The company's name in all that a scenario reads and writes."""
        return str(self.number)

    @property
    def is_bot(self) -> bool:
        return bool(self.temperament)
