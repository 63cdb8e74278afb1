"""Who submitted or withdrew a decision. A turn lists these acts by seat, and holds no name."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils import timezone

from arena.models import Seat, Turn

Kind = Literal["submitted", "withdrawn"]


class Act(NamedTuple):
    kind: Kind
    name: str  # Empty if the seat no longer exists.
    at: datetime


def note_act(turn: Turn, kind: Kind, seat: Seat) -> None:
    """The caller saves the turn."""
    now = timezone.now()
    turn.submitted_at = now if kind == "submitted" else None
    turn.acts = [*turn.acts, [kind, seat.pk, now.isoformat()]]


def acts_of(turns: Iterable[Turn]) -> list[tuple[Turn, list[Act]]]:
    turns = list(turns)
    names = seat_names(seat_id for turn in turns for _, seat_id, _ in turn.acts)
    return [(turn, _acts(turn, names)) for turn in turns]


def withdrawal_of(turn: Turn) -> Act | None:
    """The act that left this decision a draft again, if any."""
    if turn.submitted_at or not turn.acts or turn.acts[-1][0] != "withdrawn":
        return None
    [(_, acts)] = acts_of([turn])
    return acts[-1]


def seat_names(seat_ids: Iterable[int]) -> dict[int, str]:
    return dict(Seat.objects.filter(pk__in=set(seat_ids)).values_list("pk", "name"))


def _acts(turn: Turn, names: dict[int, str]) -> list[Act]:
    if not turn.acts and turn.submitted_at and turn.source in ("", Turn.Source.SUBMITTED):
        return [Act("submitted", turn.author, turn.submitted_at)]  # All that database 0.1.0 kept.
    return [
        Act(kind, names.get(seat_id, ""), datetime.fromisoformat(at))
        for kind, seat_id, at in turn.acts
    ]
