"""Whom a game's reports are about."""

from arena.games.claims import Line, register_of
from arena.models import Game, Seat


def pupils_of(game: Game) -> list[Line]:
    """The class list in its order, absentees included, then the unlisted who were not removed."""
    return [
        line
        for line in register_of(game)
        if line.entry or (line.seat and line.seat.status != Seat.Status.REMOVED)
    ]


def reference(line: Line) -> str:
    """Names the pupil in an address. A line of the list keeps its own once it is claimed."""
    if line.entry:
        return f"liste-{line.entry.pk}"
    assert line.seat
    return f"place-{line.seat.pk}"


def counted_rounds(game: Game) -> range:
    """The closed rounds, short of a practice round."""
    return range(1, 1 if game.in_practice else game.open_round)
