"""Which situations a team meets in a round. It is settled once, as the round before closes; for
round 1, when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from arena.extensions import ClosedRound
from arena.games.locking import lock_game
from arena.models import Game, Round, Team, Turn
from arena.models.batches import insert_rows
from arena.models.compiled import compiled
from arena.models.games import span_of
from arena.scenarios.contract import PastRound
from arena.scenarios.formulas import Facts
from licensing.refusal import RefusedError
from pedagogy.models import Briefing
from pedagogy.posing import choose


def poses_situations(game: Game) -> bool:
    """Not in practice: its round is round 1, whose correction would give the real one away."""
    return bool(game.rules.situations) and not game.in_practice


def briefing_of(game: Game, team: Team, number: int) -> Briefing:
    return team.briefings.filter(round_number=number).first() or _brief(game.pk, team, number)


def due_situations(game: Game, briefing: Briefing) -> list[str]:
    """The teacher can skip a situation after a team has been given it."""
    return [key for key in briefing.situations if key not in game.skipped_situations]


def known_facts(game: Game, team: Team, number: int) -> Facts:
    """What the team knows as round `number` opens. One past the last round is the game's end."""
    return _known_facts(game, [team], number)[team]


def brief_next_round(closed: ClosedRound) -> None:
    game = closed.game
    if poses_situations(game) and not game.is_finished:
        brief_teams(game, [team for team in closed.teams if not team.is_bot], game.open_round)


def brief_teams(game: Game, teams: Sequence[Team], number: int) -> list[Briefing]:
    """The caller holds the game's lock."""
    if not teams:
        return []
    met: dict[int, set[str]] = defaultdict(lambda: set(game.skipped_situations))
    for team_id, keys in _situations_met(game.pk, number):
        met[team_id].update(keys)
    briefings = [
        Briefing(
            team=team,
            round_number=number,
            facts=facts,
            situations=choose(game.rules.situations, facts, number, met[team.pk]),
        )
        for team, facts in _known_facts(game, teams, number).items()
    ]
    insert_rows(briefings)
    return briefings


def _known_facts(game: Game, teams: Sequence[Team], number: int) -> dict[Team, Facts]:
    *past, (world, _) = _rounds(game.pk, number)
    turns = defaultdict(list)
    for team_id, *turn in _turns(*span_of(teams), number):
        turns[team_id].append(turn)
    known = {}
    for team in teams:
        *closes, (opening, *_) = turns[team.pk]
        own = team.key
        history = [
            PastRound(facts, details, played, [v for key, v in public.items() if key != own])
            for (_, facts, details, played), (_, public) in zip(closes, past, strict=True)
        ]
        known[team] = game.rules.known_facts(world, opening, number, history)
    return known


@compiled
def _situations_met(game_id: int, before: int) -> QuerySet[Briefing, Any]:
    earlier = Briefing.objects.filter(team__game=game_id, round_number__lt=before)
    return earlier.values_list("team_id", "situations")


@compiled
def _rounds(game_id: int, up_to: int) -> QuerySet[Round, Any]:
    return Round.objects.filter(game=game_id, number__lte=up_to).values_list("world", "public")


@compiled
def _turns(game_id: int, first: int, last: int, up_to: int) -> QuerySet[Turn, Any]:
    theirs = Turn.objects.filter(team__game=game_id, team__number__range=(first, last))
    columns = "team_id", "opening", "facts", "details", "played"
    return theirs.filter(number__lte=up_to).values_list(*columns)


@transaction.atomic
def _brief(game_id: int, team: Team, number: int) -> Briefing:
    game = lock_game(game_id)
    if not 1 <= number <= min(game.open_round, game.round_count):
        raise RefusedError(f"Le tour {number} n’est pas ouvert.")
    stored = team.briefings.filter(round_number=number).first()
    return stored or brief_teams(game, [team], number)[0]
