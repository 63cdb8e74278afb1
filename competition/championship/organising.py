"""Creating a championship, ending its registration, and erasing it."""

import json
import logging
import secrets
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.opening import MAX_ROUNDS, MAX_TEAMS, MIN_ROUNDS, freeze, unused_code
from arena.games.rounds.undoing import erase_game
from arena.models.games import frozen_rules
from arena.scenarios.contract import Capability, Json, Manifest, Options, Rules
from arena.scenarios.registry import enabled_scenarios, installed_scenarios
from arena.scenarios.translations import as_written
from common.refusals import RefusedError
from competition import ipg
from competition.championship.bracket import MIN_GROUP_SIZE, MIN_TEAMS
from competition.championship.draw import fingerprint
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Championship
from licensing.licences import check_may_open_game
from licensing.models import User

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ChampionshipDesign:
    title: str
    scenario: str
    level: int = 1
    round_count: int = 6
    group_size: int = 6
    qualifiers: int = 2
    hint_quota: int = 6  # For a team, in each stage.
    round_minutes: int | None = None
    registration_ends: datetime | None = None
    parameters: Json | None = None  # In place of the scenario's own.


def championship_scenarios() -> dict[str, Manifest]:
    return {
        key: manifest
        for key, manifest in enabled_scenarios().items()
        if Capability.CHAMPIONSHIP in manifest.capabilities
    }


def rules_of(championship: Championship) -> Rules:
    options = options_of(installed_scenarios()[championship.scenario], championship.level)
    return frozen_rules(championship.scenario, championship.snapshot_id, options)


def options_of(manifest: Manifest, level: int) -> Options:
    """A championship is played by quarters, unless its scenario has a length of its own."""
    return Options(level, manifest.fixed_period or "quarter")


def published_scenario(parameters: Json) -> str:
    """All that a replay needs. The situations stay out: they hold the answers of every class."""
    written = as_written(parameters)
    return json.dumps({key: value for key, value in written.items() if key != "situations"})


@transaction.atomic
def create_championship(design: ChampionshipDesign, organiser: User) -> Championship:
    """Freeze the scenario and pick the seeds, whose fingerprints are public from now on."""
    check_may_open_game(organiser)
    _check(design)
    fields = dict(vars(design))
    parameters = fields.pop("parameters") or championship_scenarios()[design.scenario].parameters()
    institution = organiser.institution
    championship = Championship.objects.create(
        **fields,
        slug=secrets.token_hex(6),
        code=unused_code(),
        organiser=organiser,
        time_zone=institution.time_zone if institution else settings.TIME_ZONE,
        snapshot_id=freeze(parameters),
        scenario_fingerprint=fingerprint(published_scenario(parameters)),
        ipg_weights=ipg.WEIGHTS,
        draw_secret=secrets.token_hex(32),
        games_seed=secrets.token_hex(32),
    )
    if not 1 <= design.level <= len(rules_of(championship).level_names):
        raise RefusedError(_("Ce scénario ne propose pas ce niveau."))
    log.info("championship %s created", championship.slug)
    return championship


@transaction.atomic
def close_registration(championship_id: int) -> None:
    championship = lock_championship(championship_id)
    if championship.is_registering:
        check_enough_teams(championship.entries.count())
        _end_registration(championship, timezone.now())


@transaction.atomic
def schedule_registration(championship_id: int, ends: datetime | None) -> None:
    """Once past, the date only moves for a championship that would else have too few teams."""
    championship = lock_championship(championship_id)
    if not championship.is_registering and championship.entries.count() >= MIN_TEAMS:
        raise RefusedError(_("Les inscriptions sont closes\u00a0: les équipes sont figées."))
    _check_to_come(ends)
    _end_registration(championship, ends)


def erase_championship(championship_id: int) -> None:
    with transaction.atomic():
        championship = lock_championship(championship_id)
        games = list(championship.games().select_for_update(of=["self"]))
        championship.delete()
        for game in games:
            erase_game(game.pk)
    log.info("championship %s erased", championship.slug)


def check_enough_teams(count: int) -> None:
    if count < MIN_TEAMS:
        raise RefusedError(
            _(
                "Il faut au moins %(min_teams)s équipes. Laissez les inscriptions ouvertes, ou "
                "prolongez-les, et diffusez le code du concours."
            )
            % {"min_teams": MIN_TEAMS}
        )


def _end_registration(championship: Championship, ends: datetime | None) -> None:
    championship.registration_ends = ends
    championship.save(update_fields=["registration_ends"])
    announce_change(championship)
    log.info("championship %s registers until %s", championship.slug, ends)


def _check(design: ChampionshipDesign) -> None:
    if design.scenario not in championship_scenarios():
        raise RefusedError(_("Ce scénario ne se joue pas en concours. Choisissez-en un autre."))
    if not MIN_ROUNDS <= design.round_count <= MAX_ROUNDS:
        raise RefusedError(
            _("Une étape dure de %(min_rounds)s à %(max_rounds)s tours.")
            % {"min_rounds": MIN_ROUNDS, "max_rounds": MAX_ROUNDS}
        )
    if not MIN_GROUP_SIZE <= design.group_size <= MAX_TEAMS:
        raise RefusedError(
            _("Un groupe compte de %(min_group_size)s à %(max_teams)s équipes.")
            % {"min_group_size": MIN_GROUP_SIZE, "max_teams": MAX_TEAMS}
        )
    if not 1 <= design.qualifiers < design.group_size:
        raise RefusedError(
            _(
                "Une étape doit éliminer au moins une équipe\u00a0: dans des groupes de "
                "%(group_size)s, qualifiez-en de 1 à %(most)s."
            )
            % {"group_size": design.group_size, "most": design.group_size - 1}
        )
    _check_to_come(design.registration_ends)


def _check_to_come(ends: datetime | None) -> None:
    if ends and ends <= timezone.now():
        raise RefusedError(
            _("Cette fin des inscriptions est passée\u00a0: choisissez une date à venir.")
        )
