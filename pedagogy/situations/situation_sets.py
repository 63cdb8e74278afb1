"""Which situations a team meets in a round. It is settled once, as the round before closes; for
round 1, when it is first needed."""

import re
from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from arena.economy.deciding.projection import is_forecast_hidden
from arena.extensions import ClosedRound
from arena.games.locking import lock_game
from arena.models import Game, Round, Team, Turn
from arena.scenarios.contract import PastRound
from arena.scenarios.formulas import Facts
from common.db.transactions import unhurried_transaction
from common.refusals import RefusedError
from pedagogy.models import SituationSet
from pedagogy.situations.drawing import situations_of
from pedagogy.situations.options import situation_options
from pedagogy.situations.questions import SITUATIONS_A_ROUND, choose

# A text that quotes what the coming round would bring.
_FORECAST = re.compile(r"\{[^{}'\"]*\bnext_(net_income|net_cash|revenue|receivables|bfr|frng)\b")


def poses_situations(game: Game) -> bool:
    """Not in practice: its round is round 1, whose correction would give the real one away."""
    if game.in_practice or game.teacher_options.get("without_situations"):
        return False
    return bool(game.rules.situations)


def situations_a_round(game: Game) -> int:
    """At most. On the engine, the level says, as it stood when the game opened."""
    rules = game.economy_rules
    return rules.setup.difficulty.situations if rules else SITUATIONS_A_ROUND


def situation_set_of(game: Game, team: Team, number: int) -> SituationSet:
    return team.situation_sets.filter(round_number=number).first() or _choose_for(
        game.pk, team, number
    )


def due_situations(game: Game, situation_set: SituationSet) -> list[str]:
    """The teacher can skip a situation after a team has been given it."""
    return [
        key
        for key in situation_set.situations
        if key not in situation_options(game).skipped_situations
    ]


def known_facts(game: Game, team: Team, number: int) -> Facts:
    """What the team knows as round `number` opens. One past the last round is the game's end."""
    return _Records(game, [team], number).facts(team)


def choose_next_situations(closed: ClosedRound) -> None:
    """Half of a closing's work, so done outside its lock. If lost, `situation_set_of` redoes it."""
    game, teams = closed.game, [team for team in closed.teams if not team.is_bot]
    if not poses_situations(game) or game.is_finished or not teams:
        return
    records = _Records(game, teams, game.open_round)

    def store() -> None:
        situation_sets = records.situation_sets()
        with unhurried_transaction():
            lock_game(game.pk)
            # Meanwhile the round may have been taken back, or a pupil may have come first.
            if Round.objects.filter(pk=records.round_id).exists():
                SituationSet.objects.bulk_create(situation_sets, ignore_conflicts=True)

    closed.afterwards.append(store)


def choose_situations(game: Game, teams: Sequence[Team], number: int) -> list[SituationSet]:
    """The caller holds the game's lock."""
    situation_sets = _Records(game, teams, number).situation_sets() if teams else []
    return SituationSet.objects.bulk_create(situation_sets)


class _Records:
    """What is stored of some teams as round `number` opens, read at once."""

    def __init__(self, game: Game, teams: Sequence[Team], number: int) -> None:
        self.game, self.teams, self.number = game, teams, number
        rounds = game.rounds.filter(number__lte=number).values_list("pk", "world", "public")
        *past, (self.round_id, self.world, _) = rounds
        self.public = [public for *_, public in past]
        self.turns = defaultdict(list)
        turns = Turn.objects.filter(team__in=[team.pk for team in teams], number__lte=number)
        for team_id, *turn in turns.values_list("team", "opening", "facts", "details", "played"):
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

    def situation_sets(self) -> list[SituationSet]:
        game, number, most = self.game, self.number, situations_a_round(self.game)
        situations = situations_of(game)
        if is_forecast_hidden(game, number):
            situations = {k: s for k, s in situations.items() if not _FORECAST.search(repr(s))}
        met = {team.pk: set(situation_options(game).skipped_situations) for team in self.teams}
        earlier = SituationSet.objects.filter(team__in=list(met), round_number__lt=number)
        for team_id, keys in earlier.values_list("team", "situations"):
            met[team_id].update(keys)
        return [
            SituationSet(
                team=team,
                round_number=number,
                facts=(facts := self.facts(team)),
                situations=choose(situations, facts, number, met[team.pk], most),
            )
            for team in self.teams
        ]


@transaction.atomic
def _choose_for(game_id: int, team: Team, number: int) -> SituationSet:
    game = lock_game(game_id)
    if not 1 <= number <= min(game.open_round, game.round_count):
        raise RefusedError(_("Le tour %(number)s n’est pas ouvert.") % {"number": number})
    stored = team.situation_sets.filter(round_number=number).first()
    return stored or choose_situations(game, [team], number)[0]
