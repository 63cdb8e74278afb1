"""Questions that a jury may ask, each on something that this team or this student did."""

from collections.abc import Sequence
from itertools import cycle, islice, starmap
from typing import NamedTuple

from arena.models import Game, Seat, Turn
from common.languages import Text
from dashboard.meeting.moves import Move, moves_of, varied
from dashboard.meeting.question_words import Question, Tie, angle_of, on_move, on_results
from pedagogy.roles.desks import DESKS, controls_by_desk
from pedagogy.roles.models import Holding

TEAM_QUESTIONS, OWN_QUESTIONS = 4, 2


class Questions(NamedTuple):
    for_team: list[Question]
    by_seat: dict[int, list[Question]]
    desks: dict[int, list[Text]]  # By seat: those held, in a game with roles.


def questions_for(game: Game, turns: Sequence[Turn], members: Sequence[Seat]) -> Questions:
    """A student is asked about the levers that they set, then about those of their desks. Failing
    both, each gets another of the team's decisions: on a shared computer, one types for all."""
    moves = moves_of(game, turns)
    holdings = list(Holding.objects.filter(team=turns[0].team_id, number__lte=turns[-1].number))
    held = {(each.seat_id, each.number, desk) for each in holdings for desk in each.desks}
    by_desk = controls_by_desk(moves[0].rules.setup) if moves else {}
    desk_of = {each.name: desk for desk, controls in by_desk.items() for each in controls}
    by_seat = {}
    for seat in members:
        own = [(move, Tie.OWN) for move in moves if move.setter == seat.pk]
        answered_for = [
            (move, Tie.DESK)
            for move in moves
            if (seat.pk, move.turn.number, desk_of[move.control.name]) in held
        ]
        by_seat[seat.pk] = _unlike([*own, *answered_for], OWN_QUESTIONS)
    taken = {id(move) for chosen in by_seat.values() for move, __ in chosen}
    free = varied([move for move in moves if id(move) not in taken], len(moves))
    without = [chosen for chosen in by_seat.values() if not chosen]
    for chosen, move in zip(without, cycle(free or moves), strict=False):
        chosen.append((move, Tie.TEAM))
    for_team = list(islice(on_results(turns), TEAM_QUESTIONS - 1))
    left = [(move, Tie.TEAM) for move in free[len(without) :]]
    for_team += starmap(on_move, _unlike(left, TEAM_QUESTIONS - len(for_team)))
    return Questions(
        for_team,
        {seat_id: list(starmap(on_move, chosen)) for seat_id, chosen in by_seat.items()},
        {seat.pk: _desks_of(seat, holdings) for seat in members},
    )


def _desks_of(seat: Seat, holdings: Sequence[Holding]) -> list[Text]:
    keys = {desk for each in holdings if each.seat_id == seat.pk for desk in each.desks}
    return [desk.title for key, desk in DESKS.items() if key in keys]


def _unlike(moves: Sequence[tuple[Move, Tie]], count: int) -> list[tuple[Move, Tie]]:
    """The first ones, but no two that would be asked about in the same words."""
    firsts: dict[tuple[str, ...], tuple[Move, Tie]] = {}
    for move, tie in moves:
        firsts.setdefault(angle_of(move).levers, (move, tie))
    return list(firsts.values())[:count]
