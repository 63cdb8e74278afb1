"""Telling a teacher that a throttle is refusing their pupils, and letting those in."""

import logging
from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from arena.extensions import GATES
from arena.games.identity.codes import GAME_CODE_LENGTH
from arena.games.seminars import markets_of
from arena.models import Game, Seat
from arena.models.gates import Gate

log = logging.getLogger(__name__)

BLOCKED_FOR = timedelta(minutes=10)  # As long as a throttle's own memory.
LET_IN_FOR = timedelta(hours=1)


def games_opened_by(code: str) -> QuerySet[Game]:
    if len(code) == GAME_CODE_LENGTH:
        return Game.objects.filter(code=code)
    return Game.objects.filter(seats__recovery_digest=Seat.digest_of(code))


def gate_of(code: str) -> Any:
    """It makes the same queries for any code, so that its speed tells a guesser nothing."""
    fields = ("slug", "code", "blocked_until", "let_in_until")
    found = [gate for opened_by in GATES for gate in opened_by(code).only(*fields)]
    return found[0] if found else None


def note_blocked(gate: Gate) -> None:
    if not gate.is_blocked:
        _change(gate, blocked_until=timezone.now() + BLOCKED_FOR)


def let_in(gate: Gate) -> None:
    """Guesses are then free, but only at this gate's own few codes."""
    _change(gate, blocked_until=None, let_in_until=timezone.now() + LET_IN_FOR)
    log.info("throttles lifted for %s %s", gate._meta.model_name, gate.pk)


def _change(gate: Gate, **fields: Any) -> None:
    fields["revision"] = F("revision") + 1
    gates = markets_of(gate) if isinstance(gate, Game) else [gate]  # A seminar has one door.
    type(gate)._default_manager.filter(pk__in=[each.pk for each in gates]).update(**fields)
