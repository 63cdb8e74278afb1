"""The ranking across markets. Half of a market's own IPG is a rank among its rivals, which says
nothing outside it, so this one rests on the bounds alone."""

from collections import defaultdict

from arena.models import Game, Seat
from competition import ipg
from competition.models import Scoring
from competition.options import ranking_options
from competition.ranking import RankedTeam, weighted_dimensions
from dashboard.seminars.splitting import teams_of


def seminar_ranking(game: Game, number: int) -> list[RankedTeam]:
    """After round `number`, best first, without bots or teams that have nobody."""
    seats = Seat.objects.filter(game__seminar=game.seminar_id, status=Seat.Status.ACTIVE)
    manned = set(seats.values_list("team", flat=True))
    teams = {_key(team.game_id, team.key): team for team in teams_of(game) if team.pk in manned}
    scorings = Scoring.objects.filter(round__game__seminar=game.seminar_id)
    rounds: dict[int, dict[str, ipg.RoundScore]] = defaultdict(dict)
    for each, market, scores in scorings.filter(round__number__lte=number).values_list(
        "round__number", "round__game", "scores"
    ):
        for company, stored in scores.items():
            if (key := _key(market, company)) in teams:
                score = ipg.RoundScore(*stored)
                rounds[each][key] = score._replace(dimensions=score.bounded)
    history = [rounds[each] for each in sorted(rounds)]
    no_tie_break, weights = dict.fromkeys(teams, 0), ranking_options(game).ipg_weights
    before = {x.company: x.rank for x in ipg.standings(history[:-1], no_tie_break, weights)}
    dimensions = weighted_dimensions(game)
    return [
        RankedTeam(
            teams[key],
            rank,
            index,
            [(each, None if each.key == ipg.MASTERY else parts[each.key]) for each in dimensions],
            reason="",
            climb=before.get(key, rank) - rank,
        )
        for key, rank, index, parts in ipg.standings(history, no_tie_break, weights)
    ]


def _key(market_id: int, company: str) -> str:
    return f"{market_id}/{company}"
