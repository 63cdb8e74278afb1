"""A seminar's one mark book. Each mark is worked out in its own market."""

from collections.abc import Sequence

from arena.games.seats.claims import RegisterLine, registers_of
from arena.games.teaching import taught_games
from arena.models import Game
from dashboard.reports.marks import MarkBook, scheme_of
from dashboard.reports.models import Scheme
from licensing.models import User


class JoinedBook(MarkBook):
    def __init__(self, game: Game, markets: Sequence[Game], scheme: Scheme) -> None:
        registers = registers_of(markets, with_all_leavers=True)
        self._books = books = [MarkBook(market, scheme, registers[market]) for market in markets]
        self.game, self.scheme = game, scheme
        self.rounds, self.parts = books[0].rounds, books[0].parts
        self.scripted = {key: number for book in books for key, number in book.scripted.items()}
        self.has_peer_factor = any(book.has_peer_factor for book in books)
        marks = [mark for book in books for mark in book.marks]
        self.marks = sorted(marks, key=lambda mark: _list_order(mark.line))

    @property
    def books(self) -> Sequence[MarkBook]:
        return self._books

    @property
    def title(self) -> str:
        return str(self.game.seminar)

    @property
    def has_marks(self) -> bool:
        return any(book.has_marks for book in self._books)


def book_of(teacher: User, game: Game, scheme: Scheme | None = None) -> MarkBook:
    """In a seminar, that of all the markets which this teacher has."""
    if not game.seminar_id:
        return MarkBook(game, scheme)
    markets = taught_games(teacher).filter(seminar=game.seminar_id).order_by("market_number")
    return JoinedBook(game, list(markets), scheme or scheme_of(game))


def _list_order(line: RegisterLine) -> tuple[int, int, int]:
    """The list, then those who left it, then those who never were on it."""
    if not (entry := line.entry):
        return 2, 0, 0
    return entry.has_left or not entry.school_class_id, entry.position, entry.pk
