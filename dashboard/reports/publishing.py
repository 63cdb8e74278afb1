"""Publishing freezes a copy of the marks. Later changes reach nobody until it is done again."""

from decimal import Decimal
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from arena.extensions import PUBLISHING_STEPS
from arena.games.seminars import in_every_market
from arena.games.teaching import store_teacher_options
from arena.models import Game
from common.refusals import RefusedError
from dashboard.reports.marks import Mark, MarkBook
from dashboard.reports.models import PublishedMark

Owner = tuple[int | None, int | None]  # A seat, or else a line of the class list.


def has_published_marks(game: Game) -> bool:
    """The option spares other games the query. It is not enough: copies and markets share it."""
    return game.teacher_options.get("has_published_marks", False) and game.published_marks.exists()


@in_every_market
def publish_marks(game: Game, author: str = "") -> None:
    if game.is_reopened:
        raise RefusedError(_("Un tour est rouvert\u00a0: clôturez-le avant de publier les notes."))
    book = MarkBook(game)
    before, after = _published(game), _copies(book) if book.has_marks else {}
    if not after and not game.seminar_id:
        raise RefusedError(_("Il n’y a pas encore de note à publier."))
    changed = {key for key in before | after if not _is_same(before.get(key), after.get(key))}
    if changed:
        game.published_marks.filter(pk__in=[before[k].pk for k in changed & set(before)]).delete()
        # A pupil may have come with theirs from another market of a seminar.
        PublishedMark.objects.filter(seat__game=game).exclude(game=game).delete()
        PublishedMark.objects.bulk_create(copy for key, copy in after.items() if key in changed)
        _announce(game, author, "marks_corrected" if before else "marks_published")


@in_every_market
def withdraw_marks(game: Game, author: str = "") -> None:
    if game.published_marks.all().delete()[0]:
        _announce(game, author, "marks_withdrawn")


def corrections(book: MarkBook) -> list[Mark]:
    """The marks that publishing again would change. None before the first time."""
    if not (before := _published(book.game)):
        return []
    after = _copies(book)
    return [m for m in book.marks if not _is_same(before.get(_owner(m)), after.get(_owner(m)))]


def _announce(game: Game, author: str, event: str) -> None:
    store_teacher_options(game, has_published_marks=True)
    game.log.create(author=author, phrase=(event, {}))
    for step in PUBLISHING_STEPS:
        step(game)


def _published(game: Game) -> dict[Owner, PublishedMark]:
    return {(row.seat_id, row.entry_id): row for row in game.published_marks.all()}


def _copies(book: MarkBook) -> dict[Owner, PublishedMark]:
    now = timezone.now()
    return {
        (owner := _owner(mark)): PublishedMark(
            game_id=book.game.pk,
            seat_id=owner[0],
            entry_id=owner[1],
            value=mark.value,
            comment=mark.adjustment.comment,
            workings=_workings(book, mark),
            published_at=now,
        )
        for mark in book.marks
        if mark.line.seat or mark.value is not None
    }


def _owner(mark: Mark) -> Owner:
    __, entry, seat = mark.line
    return (seat.pk, None) if seat else (None, entry.pk if entry else None)


def _is_same(one: PublishedMark | None, other: PublishedMark | None) -> bool:
    if one is None or other is None:
        return one is other
    return (one.value, one.comment, one.workings) == (other.value, other.comment, other.workings)


def _workings(book: MarkBook, mark: Mark) -> dict[str, Any]:
    """All that its pupil may read, and no more: it is in the export of their data."""
    return {
        "parts": [
            {
                "key": part.key,
                "share": part.share,
                "is_collective": part.is_collective,
                "score": _figure(mark.scores[part.key]),
                "rounds": [[n, _figure(score)] for n, score in mark.by_round(part.key)],
            }
            for part in book.parts
            if part.share
        ],
        "multiplier": _figure(mark.multiplier),
        "blended": _figure(mark.blended),
        "points": _figure(mark.adjustment.points),
        "is_imposed": mark.adjustment.override is not None,
        "is_excused": bool(mark.rounds) and mark.value is None,
        "excused": mark.excused,
    }


def _figure(value: Decimal | None) -> float | None:
    return None if value is None else float(value)
