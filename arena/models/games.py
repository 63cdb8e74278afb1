from datetime import datetime
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Self, cast

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic_core import to_json

from arena.engine.accounting.calendar import Period
from arena.engine.inputs.families import DrawnWorld
from arena.models.gates import Gate
from arena.scenarios.contract import VARIANT_TITLE, Manifest, Options, Rules
from arena.scenarios.economy import EconomyRules, on_engine
from arena.scenarios.registry import enabled_scenarios, installed_scenarios
from arena.scenarios.translations import in_language, languages_of
from arena.words.entries import entry_label, labels_of
from arena.words.log import GONE_TEAM, LOG
from common.db.fields import StoredJSON
from common.emblems import EMBLEMS, MACHINE_EMBLEMS
from common.languages import language, speaking
from common.palette import COLOURS
from common.phrases import worded

if TYPE_CHECKING:
    from arena.models.rounds import Turn

TEAM_NAME_LENGTH = 40
SEMINAR_TITLE_LENGTH = 76  # Its markets add their letter.
MARKET_LETTERS = "ABCDEFGHIJ"
_EMBLEMS, _MACHINE_EMBLEMS, _COLOURS = list(EMBLEMS), list(MACHINE_EMBLEMS), list(COLOURS)


class ScenarioSnapshot(models.Model):
    """A scenario's parameters as games froze them, stored once under their SHA-256."""

    digest = models.CharField(primary_key=True, max_length=64)
    parameters = StoredJSON()


class Seminar(models.Model):
    """Ties games together as its markets. Its teacher, list and code are those of the first."""

    slug = models.CharField(max_length=16, unique=True)
    title = models.CharField(max_length=SEMINAR_TITLE_LENGTH)

    def __str__(self) -> str:
        return self.title

    @cached_property
    def first_market(self) -> "Game":
        return self.markets.earliest("market_number")

    def market_title(self, number: int) -> str:
        return f"{self.title} · {MARKET_LETTERS[number - 1]}"


class Game(Gate):
    class Mode(models.TextChoices):
        LEARNING = "learning", _("Apprentissage")
        COMPETITION = "competition", _("Compétition")

    class Length(models.TextChoices):
        MONTH = "month", _("Mois")
        QUARTER = "quarter", _("Trimestre")
        YEAR = "year", _("Année")

    # Addresses carry the slug, so that a shared screen or link never gives the code away.
    slug = models.CharField(max_length=16, unique=True)
    code = models.CharField(max_length=8, unique=True, null=True, blank=True)  # None in solo.
    title = models.CharField(max_length=80)
    teacher = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="games"
    )
    co_teachers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="shared_games")
    invitation = models.CharField(max_length=32, unique=True, null=True, blank=True)  # Single use.
    school_class = models.ForeignKey(
        "SchoolClass", models.SET_NULL, null=True, related_name="games"
    )
    seminar = models.ForeignKey(Seminar, models.PROTECT, null=True, related_name="markets")
    market_number = models.PositiveSmallIntegerField(default=1)
    is_solo = models.BooleanField(default=False)
    mode = models.CharField(max_length=12, choices=Mode, default=Mode.LEARNING)
    time_zone = models.CharField(max_length=64)
    language = models.CharField(max_length=16, blank=True)  # Its pupils', if a teacher fixed it.

    scenario = models.CharField(max_length=40)
    snapshot = models.ForeignKey(ScenarioSnapshot, models.PROTECT, related_name="+")
    world = StoredJSON(null=True, db_index=True)  # A `DrawnWorld`; none for the reference world.
    secret_seed = models.CharField(max_length=32)
    level = models.PositiveSmallIntegerField()
    period = models.CharField(max_length=8, choices=Length)
    vat = models.BooleanField()
    round_count = models.PositiveSmallIntegerField()
    goals = StoredJSON(default=dict)  # By number of rounds: the profit that the board asks for.

    # By name. The apps above give them their meanings and their defaults: `arena` reads none.
    teacher_options = StoredJSON(default=dict)
    in_practice = models.BooleanField(default=False)  # Its round is unmarked, and then reset.
    is_locked = models.BooleanField(default=False)  # No pupil comes in or changes team.
    is_archived = models.BooleanField(default=False)
    is_sealed = models.BooleanField(default=False)  # An exam's: nothing explains it or helps in it.

    open_round = models.PositiveSmallIntegerField(default=1)  # One past the last, once finished.
    is_reopened = models.BooleanField(default=False)  # The open round has been closed before.
    revealed_round = models.PositiveSmallIntegerField(default=0)
    deadline = models.DateTimeField(null=True, db_index=True)  # The open round's.
    # In competition, past the deadline: the results wait for a pupil's extra time.
    held_until = models.DateTimeField(null=True)
    schedule = StoredJSON(default=dict)  # By round number: its deadline, in ISO 8601.
    is_schedule_suspended = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def market_letter(self) -> str:
        return MARKET_LETTERS[self.market_number - 1]

    @property
    def join_code(self) -> str:
        """The one that pupils are shown. Any market's own leads to the same door."""
        return (self.seminar.first_market if self.seminar else self).code or ""

    @property
    def manifest(self) -> Manifest:
        return enabled_scenarios()[self.scenario]

    @property
    def scenario_title(self) -> str:
        return frozen_title(self.scenario, self.snapshot_id)

    @property
    def options(self) -> Options:
        return Options(self.level, cast(Period, self.period), self.vat)

    @property
    def rules(self) -> Rules:
        """With the texts in `story_language`. The figures are the same in every language."""
        return self._rules_in(self.story_language)

    @property
    def written_rules(self) -> Rules:
        """With the texts as their author wrote them, whoever is reading."""
        return self._rules_in(self.written_language)

    @property
    def story_language(self) -> str:
        return story_language(self.snapshot_id)

    @property
    def written_language(self) -> str:
        return frozen_languages(self.snapshot_id)[0]

    def _rules_in(self, code: str) -> Rules:
        frozen = self.scenario, self.snapshot_id, self.options, code
        return _world_rules(*frozen, to_json(self.world)) if self.world else _rules(*frozen)

    @property
    def drawn_world(self) -> DrawnWorld | None:
        return DrawnWorld.model_validate(self.world) if self.world else None

    @property
    def economy_rules(self) -> EconomyRules | None:
        return on_engine(self.rules)

    @property
    def seed(self) -> int:
        return int(self.secret_seed, 16)

    @property
    def is_finished(self) -> bool:
        return self.open_round > self.round_count

    @property
    def is_competitive(self) -> bool:
        return self.mode == self.Mode.COMPETITION

    def takes_work_for(self, round_number: int) -> bool:
        """In competition a deadline binds at once: by its closing, other groups have results."""
        if self.is_finished or self.open_round != round_number:
            return False
        return not (self.is_competitive and self.deadline and self.deadline <= timezone.now())

    @property
    def planned_deadline(self) -> datetime | None:
        """The open round's. A practice round has none."""
        moment = None if self.in_practice else self.schedule.get(str(self.open_round))
        return datetime.fromisoformat(moment) if moment else None

    @property
    def has_countdown(self) -> bool:
        return self.deadline not in (None, self.planned_deadline)

    @property
    def closed_rounds(self) -> int:
        return self.open_round - 1

    @property
    def has_fixed_teams(self) -> bool:
        """A championship's group, whose teams come from different schools."""
        return self.is_competitive and self.teacher_id is None

    @property
    def is_under_way(self) -> bool:
        """Teams have results that count, and so secrets to keep from a newcomer."""
        return (self.closed_rounds > 0 or self.is_reopened) and not self.in_practice

    @property
    def awaits_real_start(self) -> bool:
        return self.in_practice and self.closed_rounds > 0

    @property
    def level_name(self) -> str:
        return self.rules.level_names[self.level - 1]


@lru_cache(maxsize=256)
def frozen_languages(digest: str) -> tuple[str, ...]:
    return languages_of(ScenarioSnapshot.objects.get(pk=digest).parameters)


def story_language(digest: str) -> str:
    """The reader's, or else the one in which the scenario was written."""
    known = frozen_languages(digest)
    return code if len(known) > 1 and (code := language()) in known else known[0]


def frozen_rules(scenario: str, digest: str, options: Options) -> Rules:
    return _rules(scenario, digest, options, story_language(digest))


@lru_cache(maxsize=128)
def _rules(scenario: str, digest: str, options: Options, code: str) -> Rules:
    parameters = ScenarioSnapshot.objects.get(pk=digest).parameters
    with speaking(code):
        return installed_scenarios()[scenario].rules(in_language(parameters, code), options)


@lru_cache(maxsize=512)
def _world_rules(scenario: str, digest: str, options: Options, code: str, world: bytes) -> Rules:
    reference = cast(EconomyRules, _rules(scenario, digest, options, code))
    return reference.in_world(DrawnWorld.model_validate_json(world))


def frozen_title(scenario: str, digest: str) -> str:
    return _variant_title(digest) or str(enabled_scenarios()[scenario].title)


@lru_cache(maxsize=128)
def _variant_title(digest: str) -> str:
    return str(ScenarioSnapshot.objects.get(pk=digest).parameters.get(VARIANT_TITLE, ""))


class LogEntry(models.Model):
    """Something done to a game that its teachers may have to account for."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    at = models.DateTimeField(auto_now_add=True)
    author = models.CharField(max_length=80, blank=True)  # Nobody, at a deadline.
    phrase = StoredJSON()  # A key of `LOG`, and its figures.

    class Meta:
        ordering = ["-id"]

    @property
    def text(self) -> str:
        return worded(self.phrase, LOG, teams=self._team_names, event=self._event_title)

    def _team_names(self, ids: list[int]) -> str:
        """Today's, since a name may be changed or erased."""
        models.prefetch_related_objects([self.game], "teams")
        names = {team.pk: team.name for team in self.game.teams.all()}
        return ", ".join(names.get(pk) or str(GONE_TEAM) for pk in ids)

    def _event_title(self, key: str) -> str:
        return entry_label(f"event.{key}", labels_of(self.game.rules))


class TeamQuerySet(models.QuerySet["Team"]):
    def human(self) -> Self:
        return self.filter(temperament="")


class Team(models.Model):
    """A company in a game, run by pupils or by a bot."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="teams")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=TEAM_NAME_LENGTH)  # The one that anybody may be shown.
    # What its pupils typed. Only they and the teacher see these, until one becomes the name.
    wished_name = models.CharField(max_length=TEAM_NAME_LENGTH, blank=True)
    refused_name = models.CharField(max_length=TEAM_NAME_LENGTH, blank=True)
    chosen_emblem = models.CharField(max_length=16, blank=True)
    chosen_colour = models.CharField(max_length=16, blank=True)
    brand_version = models.PositiveIntegerField(default=0)  # How often its pupils have chosen.
    temperament = models.CharField(max_length=40, blank=True)  # A bot's.
    is_withdrawn = models.BooleanField(default=False)  # From a championship: it plays by default.
    revision = models.PositiveIntegerField(default=0)  # Grows when its members' pages change.

    objects = TeamQuerySet.as_manager()
    loaded_turn: "Turn | None" = None  # The open one, if it was read along with the team.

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

    @property
    def own_name(self) -> str:
        """For the pages that only its members see."""
        return self.wished_name or self.name

    @property
    def emblem(self) -> str:
        if self.is_bot:
            return _MACHINE_EMBLEMS[self.number % len(_MACHINE_EMBLEMS)]
        return self.chosen_emblem or _EMBLEMS[self.number - 1]

    @property
    def colour(self) -> str:
        """Teams take the palette from its start and bots from its end, so that they meet last."""
        place = -self.number if self.is_bot else self.number - 1
        return self.chosen_colour or _COLOURS[place % len(_COLOURS)]

    @property
    def open_turn(self) -> "Turn | None":
        """None if a round has been taken back since the game was read."""
        return self.loaded_turn or self.turns.filter(number=self.game.open_round).first()
