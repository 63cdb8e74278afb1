"""Which situations a team meets in a round. It is settled once, as the round before closes; for
round 1, when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import FilteredRelation, Q, QuerySet

from arena.extensions import ClosedRound
from arena.games.locking import lock_game, unhurried_transaction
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
    return _Records(game, [team], number).facts(team)


def brief_next_round(closed: ClosedRound) -> None:
    """Half of a closing's work, so done outside its lock. If lost, `briefing_of` redoes it."""
    game, teams = closed.game, [team for team in closed.teams if not team.is_bot]
    if not poses_situations(game) or game.is_finished or not teams:
        return
    records = _Records(game, teams, game.open_round)

    def brief() -> None:
        briefings = records.briefings()
        with unhurried_transaction():
            lock_game(game.pk)
            # Meanwhile the round may have been taken back, or a pupil may have come first.
            if rows := _briefed(records.round_id, records.number):
                briefed = {team_id for team_id, briefing_id in rows if briefing_id}
                insert_rows(each for each in briefings if each.team_id not in briefed)

    closed.afterwards.append(brief)


def brief_teams(game: Game, teams: Sequence[Team], number: int) -> list[Briefing]:
    """The caller holds the game's lock."""
    briefings = _Records(game, teams, number).briefings() if teams else []
    insert_rows(briefings)
    return briefings


class _Records:
    """What is stored of some teams as round `number` opens, read at once."""

    def __init__(self, game: Game, teams: Sequence[Team], number: int) -> None:
        self.game, self.teams, self.number = game, teams, number
        *past, (self.round_id, self.world, _) = _rounds(game.pk, number)
        self.public = [public for *_, public in past]
        self.turns = defaultdict(list)
        for team_id, *turn in _turns(*span_of(teams), number):
            self.turns[team_id].append(turn)

    def facts(self, team: Team) -> Facts:
        *closes, (opening, *_) = self.turns[team.pk]
        own = team.key
        history = [
            PastRound(facts, details, played, [v for key, v in public.items() if key != own])
            for (_, facts, details, played), public in zip(closes, self.public, strict=True)
        ]
        if self.number == 1 and (own_opening := self.game.manifest.own_opening):
            opening = own_opening(self.game.rules, opening, self.game.seed, own)
        return self.game.rules.known_facts(self.world, opening, self.number, history)

    def briefings(self) -> list[Briefing]:
        game, number = self.game, self.number
        met = {team.pk: set(game.skipped_situations) for team in self.teams}
        for team_id, keys in _situations_met(game.pk, number):
            met.get(team_id, set()).update(keys)
        return [
            Briefing(
                team=team,
                round_number=number,
                facts=(facts := self.facts(team)),
                situations=choose(game.rules.situations, facts, number, met[team.pk]),
            )
            for team in self.teams
        ]


@compiled
def _briefed(round_id: int, number: int) -> QuerySet[Any, Any]:
    """Each team of the round, with its briefing's key if it has one."""
    own = FilteredRelation("team__briefings", condition=Q(team__briefings__round_number=number))
    return Turn.objects.filter(round=round_id).annotate(own=own).values_list("team_id", "own__id")


@compiled
def _situations_met(game_id: int, before: int) -> QuerySet[Briefing, Any]:
    earlier = Briefing.objects.filter(team__game=game_id, round_number__lt=before)
    return earlier.values_list("team_id", "situations")


@compiled
def _rounds(game_id: int, up_to: int) -> QuerySet[Round, Any]:
    rounds = Round.objects.filter(game=game_id, number__lte=up_to)
    return rounds.values_list("pk", "world", "public")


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
