"""Which seat is which line of the class list."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from arena.games.identity import codes
from arena.games.identity.credentials import set_code
from arena.games.locking import announce, lock_game
from arena.games.seats.markets import markets_by_line
from arena.models import ClassEntry, Game, Seat
from arena.models.people import NAME_LENGTH
from common.names import in_any_order
from common.refusals import RefusedError

log = logging.getLogger(__name__)


class RegisterLine(NamedTuple):
    name: str  # The list's, numbered among namesakes; or the seat's, for a pupil not listed.
    entry: ClassEntry | None
    seat: Seat | None  # None for a listed pupil who never came.

    @property
    def reference(self) -> str:
        """Names the pupil in an address or a form. A list's line keeps its own once claimed."""
        if self.entry:
            return f"liste-{self.entry.pk}"
        assert self.seat
        return f"place-{self.seat.pk}"


def register_of(game: Game, *, with_all_leavers: bool = False) -> list[RegisterLine]:
    """The class list in its order, those who played and have left the class, then the unlisted
    pupils. Seats come with their team, and include those that are waiting or were removed.

    A seminar's market has its own share of the list. For the marks, `with_all_leavers`, the first
    also answers for those whom no market expects."""
    return registers_of([game], with_all_leavers=with_all_leavers)[game]


def registers_of(
    markets: Sequence[Game], *, with_all_leavers: bool = False
) -> dict[Game, list[RegisterLine]]:
    """`register_of` for several markets of one seminar, whose list is read once."""
    game = markets[0]
    seats = [seat for market in markets for seat in market.seats.select_related("team")]
    lines = _register(game, seats, with_all_leavers)
    if not game.seminar_id:
        return {game: lines}
    placed = markets_by_line(game.seminar_id)
    unplaced = next((x.pk for x in markets if with_all_leavers and x.market_number == 1), None)
    by_market = defaultdict(list)
    for line in lines:
        if line.entry:
            by_market[placed.get(line.entry.pk, unplaced)].append(line)
        elif line.seat:
            by_market[line.seat.game_id].append(line)
    return {market: by_market[market.pk] for market in markets}


def whole_register(game: Game) -> list[RegisterLine]:
    """As `register_of`, over all of a seminar's markets."""
    return _register(game, list(seats_around(game).select_related("team")), False)


def seats_around(game: Game) -> QuerySet[Seat]:
    """Those of the game, and of its seminar's other markets."""
    if game.seminar_id:
        return Seat.objects.filter(game__seminar=game.seminar_id)
    return game.seats.all()


def _register(game: Game, seats: Sequence[Seat], with_all_leavers: bool) -> list[RegisterLine]:
    by_entry = {seat.entry_id: seat for seat in seats}
    listed = ClassEntry.objects.filter(school_class=game.school_class_id or 0)
    entries = sorted(listed, key=lambda entry: entry.has_left)
    lines = [
        RegisterLine(name, entry, by_entry.get(entry.pk))
        for entry, name in zip(entries, distinct_names(entries), strict=True)
        if with_all_leavers or not entry.has_left or entry.pk in by_entry
    ]
    return lines + [RegisterLine(seat.name, None, seat) for seat in seats if not seat.entry_id]


def distinct_names(entries: Sequence[ClassEntry]) -> list[str]:
    """Namesakes are numbered as they were added, so that a new order renumbers nobody."""
    namesakes = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.pk):
        namesakes[in_any_order(entry.name)].append(entry.pk)
    groups = (keys for keys in namesakes.values() if len(keys) > 1)
    suffixes = {pk: f" ({number})" for keys in groups for number, pk in enumerate(keys, 1)}
    return [entry.name + suffixes.get(entry.pk, "") for entry in entries]


def seat_name(name: str) -> str:
    """A list's name may be longer than a seat's. Its end has the given name, and any number."""
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 21]}…{name[-20:]}"


def free_lines(game: Game) -> dict[int, RegisterLine]:
    """By entry, under the name that a seat would take."""
    lines = whole_register(game) if game.school_class_id else []
    return {
        line.entry.pk: line._replace(name=seat_name(line.name))
        for line in lines
        if line.entry and not line.seat
    }


def line_claimed(game: Game, name: str, entry_id: int | None) -> RegisterLine | None:
    free = free_lines(game)
    if entry_id is None:
        return next((x for x in free.values() if in_any_order(x.name) == in_any_order(name)), None)
    if entry_id not in free:
        raise RefusedError(
            _("Quelqu’un vient de choisir ce nom. Si c’est le vôtre, prévenez votre professeur.")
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


def rename_seat_of(game: Game, entry: ClassEntry) -> None:
    """As its line is now named, unless another seat is. The caller holds the game's lock."""
    for line in register_of(game):
        name = seat_name(line.name)
        if line.entry == entry and line.seat and not game.seats.filter(name=name).exists():
            line.seat.name = name
            line.seat.save(update_fields=["name"])
            announce(game, line.seat.team_id)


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
        raise RefusedError(_("Ce nom de la liste est déjà pris par un autre élève."))
    seat.entry, seat.name, seat.is_confirmed = line.entry, line.name, True
    seat.save(update_fields=["entry", "name", "is_confirmed"])
    announce(game, seat.team_id)
