"""A second try. The pupil learns which parts to look at again, and never what they should hold."""

from arena.models import Game, Seat
from pedagogy.models import Attempt
from pedagogy.situations.participation import may_still_answer

PARTS = ("diagnosis", "model", "figure")


def parts_to_review(attempt: Attempt) -> list[str]:
    earned = attempt.score
    return [part for part in PARTS if getattr(earned, part) < 1]


def may_retry(game: Game, seat: Seat, attempt: Attempt) -> bool:
    """Never on a team's answer, where teammates would see it and share in it."""
    if not seat.has_second_try or game.is_competitive or attempt.seat_id != seat.pk:
        return False
    if not attempt.answered_at or attempt.first_try or attempt.correction_shown:
        return False
    is_reopened = game.is_reopened and attempt.round_number == game.open_round
    return bool(parts_to_review(attempt)) and (not is_reopened or seat.pk in may_still_answer(game))


def is_unfinished(game: Game, seat: Seat, attempt: Attempt) -> bool:
    return not attempt.is_final or may_retry(game, seat, attempt)
