"""Extra time on a pupil's own situations. A team's decision never has any.

In learning mode the round closes for the class, and the pupil finishes in *overtime*. In
competition nobody may answer once a correction is out, so the round's publication waits instead.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.games.locking import lock_game
from arena.models import Game, Seat
from pedagogy.models import Attempt
from pedagogy.situations.attempts import Slate, attempts_of, count_unanswered
from pedagogy.situations.options import situation_options
from pedagogy.situations.second_try import is_unfinished
from pedagogy.situations.situation_sets import poses_situations


def has_extra_time(game: Game, seat: Seat) -> bool:
    return bool(seat.extra_time) and not situation_options(game).answers_by_team


def extra_time_ends(game: Game, seat: Seat, number: int) -> datetime | None:
    """When the pupil's own time for that round runs out, if it is known and still to come."""
    if not has_extra_time(game, seat):
        return None
    if game.is_competitive:
        is_open = number == game.open_round and not game.is_finished
        ends = game.deadline + _allowance(seat) if is_open and game.deadline else None
    else:
        moment = seat.overtime.get(str(number)) if number <= game.closed_rounds else None
        ends = datetime.fromisoformat(moment) if moment else None
    return ends if ends and ends > timezone.now() else None


def overtime_round(game: Game, seat: Seat) -> int | None:
    """The earliest closed round that the pupil may still answer."""
    running = (each for each in map(int, seat.overtime) if extra_time_ends(game, seat, each))
    return min(running, default=None)


def last_overtime_ends(game: Game, number: int) -> datetime | None:
    ends = (extra_time_ends(game, seat, number) for seat in game.seats.filter(extra_time__gt=0))
    return max(filter(None, ends), default=None)


def start_overtime(game: Game, seat: Seat, number: int, slate: Slate) -> set[str]:
    """As a round closes. Gives the situations that stay open for a pupil who came to play it."""
    if game.is_competitive or not has_extra_time(game, seat) or not seat.attended(number):
        return set()
    unfinished = {
        key
        for key, attempt in slate.items()
        if not attempt or (attempt.seat_id and is_unfinished(game, seat, attempt))
    }
    if unfinished:
        seat.overtime[str(number)] = (timezone.now() + _allowance(seat)).isoformat()
        seat.save(update_fields=["overtime"])
    return unfinished


@transaction.atomic
def end_overtime(game_id: int, seat_id: int, number: int) -> None:
    """The pupil has finished, or would rather read the correction."""
    seat = lock_game(game_id).seats.get(pk=seat_id)
    if seat.overtime.pop(str(number), None):
        seat.save(update_fields=["overtime"])


def drop_overtime(game: Game, number: int) -> None:
    """That round is reopened, and its next close starts the time afresh."""
    for seat in game.seats.filter(extra_time__gt=0):
        end_overtime(game.pk, seat.pk, number)


def corrections_of(game: Game, seat: Seat, number: int) -> list[Attempt]:
    """For showing a closed round's corrections: the pupil can then never answer them."""
    if number > game.closed_rounds or extra_time_ends(game, seat, number):
        return []
    attempts = attempts_of(game, seat, number)
    if unseen := [attempt.pk for attempt in attempts if not attempt.correction_shown]:
        Attempt.objects.filter(pk__in=unseen).update(correction_shown=True)
    return attempts


def time_owed_in(game: Game) -> timedelta:
    return time_owed_to(game.seats.all(), game.open_round)


def time_owed_to(seats: QuerySet[Seat], number: int) -> timedelta:
    """The longest extra time of those who came to round `number`, and have yet to answer."""
    entitled = seats.filter(extra_time__gt=0, status=Seat.Status.ACTIVE, game__open_round=number)
    for seat in entitled.select_related("game").order_by("-extra_time"):
        game = seat.game
        is_asked = has_extra_time(game, seat) and poses_situations(game) and seat.attended(number)
        if is_asked and count_unanswered(game, seat):
            return _allowance(seat)
    return timedelta(0)


def _allowance(seat: Seat) -> timedelta:
    return timedelta(minutes=seat.extra_minutes)
