"""The one way in which a game comes to exist."""

import hashlib
import json
import logging
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from arena.engine.accounting.calendar import Period
from arena.engine.inputs.families import DrawnWorld
from arena.engine.worlds import draw_world
from arena.games.identity import codes
from arena.games.identity.blocked_joins import gate_of
from arena.games.rounds.postings import post_entries
from arena.models import Game, Round, ScenarioSnapshot, SchoolClass, Seminar, Team, Turn
from arena.models.games import MARKET_LETTERS, SEMINAR_TITLE_LENGTH
from arena.scenarios.contract import Capability, Json
from arena.scenarios.registry import enabled_scenarios
from common.refusals import RefusedError
from licensing.licences import check_may_open_game
from licensing.models import User

log = logging.getLogger(__name__)

MIN_COMPANIES = 2
MAX_TEAMS = 12
MAX_BOTS = 7
MIN_ROUNDS, MAX_ROUNDS = 4, 12
MIN_MARKETS, MAX_MARKETS = 2, len(MARKET_LETTERS)
TEAM_NAMES = (
    "Altaïr",
    "Bételgeuse",
    "Capella",
    "Deneb",
    "Électre",
    "Fomalhaut",
    "Gemma",
    "Hydre",
    "Izar",
    "Lyre",
    "Mira",
    "Orion",
)


@dataclass(frozen=True)
class GameDesign:
    title: str
    scenario: str
    teams: int = 1
    bots: int = 2
    level: int = 1
    period: Period = "quarter"
    rounds: int = 6
    vat: bool = False
    mode: str = Game.Mode.LEARNING
    language: str = ""
    class_name: str = ""
    is_solo: bool = False
    is_sealed: bool = False
    teacher_options: Json = field(default_factory=dict)
    practice: bool = False
    world: DrawnWorld | Literal["new", "reference"] = "new"  # A new one is drawn from the seed.
    # For games that must all face the same market, such as the groups of a championship.
    team_names: Sequence[str] = TEAM_NAMES
    seed: str | None = None  # 128 bits, in hexadecimal.
    parameters: Json | None = None  # In place of the scenario's own.
    snapshot_id: str = ""  # The same, already frozen, which spares reading a megabyte.


@transaction.atomic
def open_game(design: GameDesign, teacher: User | None) -> Game:
    """A game with no teacher has no code: whoever opens it also seats its players."""
    _check(design)
    manifest = enabled_scenarios()[design.scenario]
    if teacher:
        check_may_open_game(teacher)
    school_class = None
    if teacher and design.class_name:
        school_class, __ = SchoolClass.objects.get_or_create(
            teacher=teacher, name=design.class_name
        )
    institution = teacher.institution if teacher else None
    game = Game(
        slug=secrets.token_hex(6),
        code=unused_code() if teacher else None,
        title=design.title,
        teacher=teacher,
        school_class=school_class,
        is_solo=design.is_solo,
        is_sealed=design.is_sealed,
        mode=design.mode,
        language=design.language,
        time_zone=institution.time_zone if institution else settings.TIME_ZONE,
        scenario=design.scenario,
        snapshot_id=design.snapshot_id or freeze(design.parameters or manifest.parameters()),
        secret_seed=design.seed or secrets.token_hex(16),
        level=design.level,
        period=manifest.fixed_period or design.period,
        vat=design.vat and manifest.has_vat,
        round_count=design.rounds,
        teacher_options=design.teacher_options,
        in_practice=design.practice,
    )
    if not 1 <= design.level <= len(game.rules.level_names):
        raise RefusedError(_("Ce scénario ne propose pas ce niveau."))
    if world := _world_of(design, game):
        game.world = world.model_dump(mode="json")
    game.save()
    teams = [
        Team(game=game, number=number, name=name)
        for number, name in enumerate(design.team_names[: design.teams], 1)
    ]
    # Bots are numbered after the last possible team, so that one can still be added.
    teams += [
        Team(game=game, number=number, name=bot.name, temperament=bot.temperament)
        for number, bot in enumerate(game.rules.bots(design.bots), MAX_TEAMS + 1)
    ]
    first_round = Round.objects.create(game=game, number=1, world=game.rules.opening().world)
    found_companies(game, first_round, teams)
    log.info("game %s opened", game.slug)
    return game


@transaction.atomic
def open_seminar(design: GameDesign, teacher: User, markets: int) -> Seminar:
    """`design` is that of each market. One seed gives them all the same world and draws."""
    _check(design)
    if enabled_scenarios()[design.scenario].live_position:
        raise RefusedError(_("Ce scénario ne se joue pas en séminaire."))
    if not MIN_MARKETS <= markets <= MAX_MARKETS:
        raise RefusedError(
            _("Un séminaire compte de %(least)s à %(most)s marchés.")
            % {"least": MIN_MARKETS, "most": MAX_MARKETS}
        )
    seminar = Seminar.objects.create(
        slug=secrets.token_hex(6), title=design.title[:SEMINAR_TITLE_LENGTH]
    )
    design = replace(design, seed=design.seed or secrets.token_hex(16))
    for number in range(1, markets + 1):
        market = open_game(replace(design, title=seminar.market_title(number)), teacher)
        market.seminar, market.market_number = seminar, number
        market.save(update_fields=["seminar", "market_number"])
    return seminar


def found_companies(game: Game, first_round: Round, teams: Sequence[Team]) -> None:
    opening = game.rules.opening()
    Team.objects.bulk_create(teams)
    Turn.objects.bulk_create(
        Turn(round=first_round, team=team, number=1, opening=opening.company) for team in teams
    )
    post_entries(0, [(team, opening.entries) for team in teams])


def _world_of(design: GameDesign, game: Game) -> DrawnWorld | None:
    rules = game.economy_rules
    if not rules or design.world == "reference":
        return None
    return draw_world(rules.reference, game.seed) if design.world == "new" else design.world


def _check(design: GameDesign) -> None:
    if design.scenario not in enabled_scenarios():
        raise RefusedError(_("Ce scénario n’est pas disponible."))
    capabilities = enabled_scenarios()[design.scenario].capabilities
    if design.practice and Capability.REOPEN not in capabilities:
        raise RefusedError(_("Ce scénario ne propose pas de tour d’essai."))
    if not 1 <= design.teams <= MAX_TEAMS:
        raise RefusedError(
            _("Une partie compte de 1 à %(max_teams)s équipes.") % {"max_teams": MAX_TEAMS}
        )
    if not 0 <= design.bots <= MAX_BOTS:
        raise RefusedError(
            _("Une partie compte de 0 à %(max_bots)s robots.") % {"max_bots": MAX_BOTS}
        )
    if design.teams + design.bots < MIN_COMPANIES:
        raise RefusedError(_("Il faut au moins deux entreprises\u00a0: ajoutez un robot."))
    if not MIN_ROUNDS <= design.rounds <= MAX_ROUNDS:
        raise RefusedError(
            _("Une partie dure de %(min_rounds)s à %(max_rounds)s tours.")
            % {"min_rounds": MIN_ROUNDS, "max_rounds": MAX_ROUNDS}
        )


def freeze(parameters: Json) -> str:
    """Store a scenario's parameters, once, and return their `ScenarioSnapshot`'s key."""
    digest = hashlib.sha256(json.dumps(parameters).encode()).hexdigest()
    if not ScenarioSnapshot.objects.filter(pk=digest).exists():
        snapshot = ScenarioSnapshot(digest=digest, parameters=parameters)
        ScenarioSnapshot.objects.bulk_create([snapshot], ignore_conflicts=True)
    return digest


def unused_code() -> str:
    """/join takes games', championships' and teams' codes alike."""
    while gate_of(code := codes.new_code(codes.GAME_CODE_LENGTH)):
        pass
    return code
