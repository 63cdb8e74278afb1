"""Scoring the IPG as a round closes."""

from collections.abc import Collection

from arena.extensions import ClosedRound
from arena.models import Game, Turn
from competition import ipg
from competition.models import Scoring
from competition.options import ranking_options
from pedagogy.grades.grading import team_mastery
from pedagogy.models import Grade
from pedagogy.situations.options import situation_options


def score_closed_round(closed: ClosedRound) -> None:
    game = closed.game
    turns = {team.key: turn for team, turn in zip(closed.teams, closed.turns, strict=True)}
    yardsticks = game.rules.yardsticks(len(turns), closed.number)
    measures = {key: turn.measures for key, turn in turns.items()}
    scores = ipg.score_round(yardsticks, measures, team_mastery(game, closed.number))
    net_cash = {key: turn.facts["net_cash"] for key, turn in turns.items()}
    standings = ipg.standings(
        [*round_scores(game), scores], net_cash, ranking_options(game).ipg_weights
    )
    Scoring.objects.create(round_id=closed.turns[0].round_id, scores=scores, standings=standings)


def rescore_mastery(game: Game, regraded: Collection[tuple[int, str]]) -> None:
    """After grades have been taken out, by round and company. Only Maîtrise is worked out again,
    and the standings that follow from it: every other score stays as it was published."""
    rounds = round_scores(game)
    stored = Scoring.objects.filter(round__game=game).order_by("round__number")
    first = min((number for number, _ in regraded), default=len(rounds) + 1)
    for number, (scores, scoring) in enumerate(zip(rounds, stored, strict=True), 1):
        if number < first:
            continue
        if changed := {key for round_number, key in regraded if round_number == number}:
            mastery = {
                key: value if key in changed else scores[key].bounded[ipg.MASTERY]
                for key, value in team_mastery(game, number).items()
            }
            for key, new in ipg.score_round([], {key: {} for key in scores}, mastery).items():
                scores[key].dimensions[ipg.MASTERY] = new.dimensions[ipg.MASTERY]
                scores[key].bounded[ipg.MASTERY] = new.bounded[ipg.MASTERY]
        turns = Turn.objects.filter(round=scoring.round_id).values_list("team__number", "facts")
        net_cash = {str(team): facts["net_cash"] for team, facts in turns}
        scoring.scores = scores
        scoring.standings = ipg.standings(
            rounds[:number], net_cash, ranking_options(game).ipg_weights
        )
        scoring.save()


def rescore_situation(game: Game, key: str) -> None:
    """No rank rests on a situation that is set aside."""
    graded = Grade.objects.filter(team__game=game, key=key)
    if rows := set(graded.values_list("round_number", "team__number")):
        rescore_mastery(game, {(number, str(team)) for number, team in rows})
        change = (
            "situation_skipped"
            if key in situation_options(game).skipped_situations
            else "situation_restored"
        )
        first = min(number for number, _ in rows)
        game.log.create(phrase=(change, {"round": first}))


def unscore_round(game: Game, number: int) -> None:
    Scoring.objects.filter(round__game=game, round__number=number).delete()


def round_scores(game: Game) -> list[dict[str, ipg.RoundScore]]:
    stored = Scoring.objects.filter(round__game=game).order_by("round__number")
    return [
        {key: ipg.RoundScore(*score) for key, score in scores.items()}
        for scores in stored.values_list("scores", flat=True)
    ]
