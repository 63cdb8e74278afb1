"""Which seat is which line of the class list."""

import logging
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction

from arena.games import codes
from arena.games.credentials import set_code
from arena.games.locking import announce, lock_game
from arena.models import ClassEntry, Game, Seat
from arena.models.people import NAME_LENGTH
from licensing.names import in_any_order
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)


class Line(NamedTuple):
    name: str  # The list's, numbered among namesakes; or the seat's, for a pupil not listed.
    entry: ClassEntry | None
    seat: Seat | None  # None for a listed pupil who never came.


def register_of(game: Game) -> list[Line]:
    """The class list in its order, then the unlisted pupils. Seats come with their team, and
    include those that are waiting or were removed."""
    seats = list(game.seats.select_related("team"))
    by_entry = {seat.entry_id: seat for seat in seats}
    entries = list(ClassEntry.objects.filter(school_class=game.school_class_id or 0))
    lines = [
        Line(name, entry, by_entry.get(entry.pk))
        for entry, name in zip(entries, distinct_names(entries), strict=True)
    ]
    return lines + [Line(seat.name, None, seat) for seat in seats if not seat.entry_id]


def distinct_names(entries: Sequence[ClassEntry]) -> list[str]:
    keys = [in_any_order(entry.name) for entry in entries]
    totals, seen, names = Counter(keys), Counter[tuple[str, ...]](), []
    for entry, key in zip(entries, keys, strict=True):
        seen[key] += 1
        suffix = f" ({seen[key]})" if totals[key] > 1 else ""
        names.append(entry.name[: NAME_LENGTH - len(suffix)] + suffix)
    return names


def free_lines(game: Game) -> dict[int, Line]:
    """By entry."""
    lines = register_of(game) if game.school_class_id else []
    return {line.entry.pk: line for line in lines if line.entry and not line.seat}


def line_claimed(game: Game, name: str, entry_id: int | None) -> Line | None:
    free = free_lines(game)
    if entry_id is None:
        return next((x for x in free.values() if in_any_order(x.name) == in_any_order(name)), None)
    if entry_id not in free:
        raise RefusedError(
            "Quelqu’un vient de choisir ce nom. Si c’est le vôtre, prévenez votre professeur."
        )
    return free[entry_id]


def match_seats(game: Game) -> None:
    """For pupils who came before the list did. The caller holds the game's lock."""
    free = {in_any_order(line.name): line.entry for line in free_lines(game).values()}
    for seat in game.seats.filter(entry=None).exclude(status=Seat.Status.REMOVED):
        if entry := free.pop(in_any_order(seat.name), None):
            seat.entry, seat.is_confirmed = entry, False
            seat.save(update_fields=["entry", "is_confirmed"])
    announce(game)


@transaction.atomic
def confirm_claims(game_id: int, seat_ids: Collection[int]) -> None:
    """By id, so that “all” means those that the teacher had on screen."""
    game = lock_game(game_id)
    game.seats.filter(pk__in=seat_ids, entry__isnull=False).update(is_confirmed=True)
    announce(game)


@transaction.atomic
def undo_claim(game_id: int, seat_id: int) -> None:
    """Free the name for its owner, and sign out whoever took it. Their seat's work is kept."""
    game = lock_game(game_id)
    if seat := game.seats.filter(pk=seat_id, entry__isnull=False).first():
        seat.entry, seat.is_confirmed, seat.status = None, False, Seat.Status.REMOVED
        seat.key_version += 1
        set_code(seat, codes.new_code(codes.RECOVERY_CODE_LENGTH))
        seat.save()
        announce(game, seat.team_id)
        log.info("seat %s lost its claim", seat.pk)


@transaction.atomic
def link_seat(game_id: int, seat_id: int, entry_id: int) -> None:
    """The teacher says who a pupil is."""
    game = lock_game(game_id)
    seat = game.seats.get(pk=seat_id)
    if seat.entry_id == entry_id:
        return
    if not (line := free_lines(game).get(entry_id)):
        raise RefusedError("Ce nom de la liste est déjà pris par un autre élève.")
    seat.entry, seat.name, seat.is_confirmed = line.entry, line.name, True
    seat.save(update_fields=["entry", "name", "is_confirmed"])
    announce(game, seat.team_id)
