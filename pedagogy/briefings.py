"""Which situations a team meets in a round. It is settled once, as the round before closes; for
round 1, when it is first needed."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from arena.extensions import ClosedRound
from arena.games.locking import lock_game
from arena.models import Game, Team, Turn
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
    met = {team.pk: set(game.skipped_situations) for team in teams}
    earlier = Briefing.objects.filter(team__in=teams, round_number__lt=number)
    for team_id, keys in earlier.values_list("team_id", "situations"):
        met[team_id].update(keys)
    return Briefing.objects.bulk_create(
        Briefing(
            team=team,
            round_number=number,
            facts=facts,
            situations=choose(game.rules.situations, facts, number, met[team.pk]),
        )
        for team, facts in _known_facts(game, teams, number).items()
    )


def _known_facts(game: Game, teams: Sequence[Team], number: int) -> dict[Team, Facts]:
    *past, (world, _) = game.rounds.filter(number__lte=number).values_list("world", "public")
    turns = Turn.objects.filter(team__in=teams)
    openings = dict(turns.filter(number=number).values_list("team_id", "opening"))
    closes = defaultdict(list)
    closed = turns.filter(number__lt=number).values_list("team_id", "facts", "details", "played")
    for team_id, *close in closed:
        closes[team_id].append(close)
    known = {}
    for team in teams:
        history = [
            PastRound(facts, details, played, [v for key, v in public.items() if key != team.key])
            for (facts, details, played), (_, public) in zip(closes[team.pk], past, strict=True)
        ]
        known[team] = game.rules.known_facts(world, openings[team.pk], number, history)
    return known


@transaction.atomic
def _brief(game_id: int, team: Team, number: int) -> Briefing:
    game = lock_game(game_id)
    if not 1 <= number <= min(game.open_round, game.round_count):
        raise RefusedError(f"Le tour {number} n’est pas ouvert.")
    stored = team.briefings.filter(round_number=number).first()
    return stored or brief_teams(game, [team], number)[0]
