"""Whom a game's reports are about."""

from arena.games.seats.claims import RegisterLine, register_of
from arena.models import ClassEntry, Game, Seat


def pupils_of(game: Game, register: list[RegisterLine] | None = None) -> list[RegisterLine]:
    """The class list in its order, absentees included, then the unlisted who were not removed.

    A pupil who never came stays for a mark typed here, though they left or their class is gone.
    """
    marked = list(ClassEntry.objects.filter(adjustments__game=game).order_by("position", "pk"))
    lines = register_of(game, with_all_leavers=True) if register is None else register
    lines = lines + [
        RegisterLine(entry.name, entry, None) for entry in marked if not entry.school_class_id
    ]

    def is_shown(line: RegisterLine) -> bool:
        if line.entry:
            return bool(line.seat) or not line.entry.has_left or line.entry in marked
        return line.seat is not None and line.seat.status != Seat.Status.REMOVED

    return list(filter(is_shown, lines))


def is_on_the_list(line: RegisterLine) -> bool:
    """On the latest one, which is that of the school's mark book."""
    return bool(line.entry and line.entry.school_class_id and not line.entry.has_left)


def counted_rounds(game: Game) -> range:
    """The closed rounds, short of a practice round."""
    return range(1, 1 if game.in_practice else game.open_round)
