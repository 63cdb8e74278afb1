"""Marks in the forms that a school's software takes."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import StringIO

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.seats.list_matching import shared_identifiers
from common import numbers
from common.documents.sheets import Sheet, SheetRow, write_sheets
from dashboard.reports.marks import Mark, MarkBook
from dashboard.reports.pupils import is_on_the_list

# Moodle matches a whole file on one field, so each kind of key has its own file.
MOODLE_KEYS = {
    "courriel": gettext_lazy("Adresse de courriel"),
    "numero": gettext_lazy("Numéro d’identification"),
    "utilisateur": gettext_lazy("Nom d’utilisateur"),
}
_FORMULA_STARTS = ("=", "+", "-", "@")


def workbook(book: MarkBook) -> bytes:
    shares = [
        _("%(part)s\u00a0: %(share)s\u00a0%%.") % {"part": part.label, "share": part.share}
        for part in book.parts
    ]
    legend = _("Abs\u00a0: n’a jamais joué. Disp\u00a0: rien à noter, ses tours étant excusés.")
    rows = [SheetRow(_cells(book, mark)) for mark in book.marks]
    sheet = Sheet(_("Notes"), _columns(book), rows, " ".join([*shares, legend]))
    return write_sheets(book.title, [sheet])


def plain_csv(book: MarkBook) -> bytes:
    """As the reader's spreadsheet expects it: semicolons go with decimal commas."""
    point = numbers.marks()[1]
    rows = [
        [
            f"{cell:.2f}".replace(".", point) if isinstance(cell, Decimal) else _as_text(cell or "")
            for cell in _cells(book, mark)
        ]
        for mark in book.marks
    ]
    separator = ";" if point == "," else ","
    return _csv([[heading for heading, __ in _columns(book)], *rows], separator).encode("utf-8-sig")


def moodle_csv(book: MarkBook, kind: str) -> bytes:
    rows = [
        [
            _as_text(mark.line.entry.moodle_id),
            "-" if mark.value is None else f"{mark.value:.2f}",
            _as_text(mark.adjustment.comment),
        ]
        for mark in by_moodle_key(book).get(kind, ())
        if mark.line.entry
    ]
    # Moodle names a new grade item after this heading, and sets it out of 100.
    heading = [
        str(MOODLE_KEYS[kind]),
        _as_text(_("%(game)s (sur 20)") % {"game": book.title}),
        _("Commentaire"),
    ]
    return _csv([heading, *rows], ",").encode()


def by_moodle_key(book: MarkBook) -> dict[str, list[Mark]]:
    """Under a blank kind are those whose row would make Moodle give up the whole import, or mark
    somebody else: they have no key, or share one. Pupils who have left are nowhere."""
    marks = [m for m in book.marks if is_on_the_list(m.line) or not m.line.entry]
    shared = shared_identifiers(mark.line.entry for mark in marks if mark.line.entry)
    kinds = defaultdict(list)
    for mark in marks:
        entry = mark.line.entry
        if not entry or not entry.moodle_id or entry.moodle_id.casefold() in shared:
            kinds[""].append(mark)
        elif entry.is_username:
            kinds["utilisateur"].append(mark)
        else:
            kinds["courriel" if "@" in entry.moodle_id else "numero"].append(mark)
    return dict(kinds)


def column(book: MarkBook) -> list[Mark]:
    """With a class list, its lines and no other: one more would spill out of the mark book."""
    return [mark for mark in book.marks if is_on_the_list(mark.line)] or book.marks


def _columns(book: MarkBook) -> list[tuple[str, int]]:
    return [
        (_("Élève"), 32),
        (_("Équipe"), 22),
        (_("Note sur 20"), 13),
        *((_("%(part)s sur 20") % {"part": part.label}, 18) for part in book.parts),
        *([(_("Coefficient des pairs"), 22)] if book.has_peer_factor else []),
        (_("Points ajoutés"), 16),
        (_("Tours excusés"), 16),
        (_("Commentaire"), 60),
    ]


def _cells(book: MarkBook, mark: Mark) -> list[str | Decimal | None]:
    return [
        mark.line.name,
        mark.team_name,
        mark.text if mark.value is None else mark.value,
        *(mark.scores[part.key] for part in book.parts),
        *([mark.multiplier] if book.has_peer_factor else []),
        mark.adjustment.points or None,
        mark.excused_rounds,
        mark.adjustment.comment,
    ]


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _csv(rows: Iterable[Sequence[str]], separator: str) -> str:
    file = StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    return file.getvalue()
