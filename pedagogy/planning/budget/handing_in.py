"""Starting and saving a budget, marking it at the close, and what the marks add up to."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from statistics import fmean

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.economy.deciding.desks import ESTIMATE
from arena.economy.deciding.open_round import OpenRound
from arena.engine.accounting.money import Cents
from arena.engine.inputs.levers import Decision
from arena.extensions import ClosedRound
from arena.games.locking import lock_game
from arena.models import Game, Seat, Team
from common.refusals import RefusedError
from pedagogy.planning.budget.exercise import Exercise, exercise_of
from pedagogy.planning.budget.marking import laid_out, mark
from pedagogy.planning.models import Budget
from pedagogy.planning.options import asks_budget, planning_options
from pedagogy.situations.participation import participants

_MARKS = ("team", "score", "credits", "is_off_decision")


def current_exercise(game: Game, team: Team) -> tuple[Exercise, Decision]:
    """On the team's decision as it stands."""
    open_round = OpenRound(game, team)
    decision = open_round.starting_point()
    return exercise_of(planning_options(game).budget_kind, open_round.outlook, decision), decision


def takes_budgets(game: Game, number: int) -> bool:
    return game.takes_work_for(number) and not game.awaits_real_start and asks_budget(game, number)


def take_assumptions(seat: Seat, team: Team, number: int) -> None:
    """Start a budget, or move it to the team's latest decision. What was typed stays."""
    _check_round(seat.game, number)
    exercise, decision = current_exercise(seat.game, team)
    with transaction.atomic():
        budget = _open_budget(seat, number) or Budget(seat=seat, round_number=number)
        budget.assumptions, budget.decision = exercise.model_dump(mode="json"), dict(decision)
        budget.save()


@transaction.atomic
def save_cells(seat: Seat, number: int, changes: Mapping[str, Mapping[int, Cents | None]]) -> None:
    """`changes` is by line, then by column. The other cells stay as they are."""
    if not (budget := _open_budget(seat, number)):
        raise RefusedError(_("Ce budget n’existe plus. Rechargez la page."))
    budget.cells = {
        line: [changes.get(line, {}).get(column, cell) for column, cell in enumerate(row)]
        for line, row in laid_out(budget.exercise, budget.cells).items()
    }
    budget.save(update_fields=["cells"])


def mark_budgets(closed: ClosedRound) -> None:
    """Whoever was in a team and wrote nothing gets a zero. A practice round has no participants."""
    game, number = closed.game, closed.number
    if not asks_budget(game, number):
        return
    played = {turn.team_id: turn.played for turn in closed.turns}
    started = {each.seat_id: each for each in _of_round(game, number)}
    marked = []
    for each in participants(game, number):
        budget = started.get(each.seat_id) or Budget(seat_id=each.seat_id, round_number=number)
        if budget.score is not None:
            continue
        budget.team_id, budget.score = each.team_id, 0
        if budget.assumptions:
            marking = mark(budget.exercise, budget.cells)
            budget.score, budget.credits = marking.score, marking.credits
            budget.is_off_decision = _differs(budget.decision, played[each.team_id])
        budget.pk = None
        marked.append(budget)
    Budget.objects.bulk_create(
        marked, update_conflicts=True, unique_fields=["seat", "round_number"], update_fields=_MARKS
    )


def unmark_budgets(game: Game, number: int) -> None:
    """As a round is reopened. A student who has read their correction keeps their mark."""
    unseen = _of_round(game, number).filter(is_correction_seen=False)
    unseen.filter(assumptions__isnull=True).delete()
    unseen.update(team=None, score=None, credits={}, is_off_decision=False)


def drop_budgets(game: Game) -> None:
    Budget.objects.filter(seat__game=game).delete()


def budget_scores(game: Game, excused: Collection[tuple[int, int]] = ()) -> dict[int, float]:
    """By seat: the mean of the closed rounds, but for the `excused` (seat, round) pairs."""
    scores = defaultdict(list)
    marked = Budget.objects.filter(seat__game=game, round_number__lt=game.open_round)
    for seat, number, score in marked.values_list("seat", "round_number", "score"):
        if score is not None and (seat, number) not in excused and asks_budget(game, number):
            scores[seat].append(score)
    return {seat: fmean(own) for seat, own in scores.items()}


def _of_round(game: Game, number: int) -> QuerySet[Budget]:
    return Budget.objects.filter(seat__game=game, round_number=number)


def _open_budget(seat: Seat, number: int) -> Budget | None:
    """Takes the game's lock."""
    _check_round(lock_game(seat.game_id), number)
    budget = Budget.objects.filter(seat=seat, round_number=number).first()
    if budget and budget.score is not None:
        raise RefusedError(_("Vous avez déjà lu le corrigé\u00a0: ce budget est définitif."))
    return budget


def _check_round(game: Game, number: int) -> None:
    if not takes_budgets(game, number):
        raise RefusedError(
            _("Le budget du tour %(number)s ne peut plus être modifié.") % {"number": number}
        )


def _differs(assumed: Decision, played: Decision) -> bool:
    """A round that the team let pass is played with no estimate."""
    return any(
        played.get(name, value) != value and (played[name] or not name.startswith(ESTIMATE))
        for name, value in assumed.items()
    )
