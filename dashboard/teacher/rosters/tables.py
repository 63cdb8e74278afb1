"""From a file's bytes to rows of text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.games.seats.class_lists import MAX_PUPILS
from common.documents import uploads
from common.documents.workbook_reader import MAX_COLUMNS
from common.names import one_line
from common.refusals import RefusedError

MAX_BYTES = 2 * 2**20
MAX_ROWS = MAX_PUPILS + 30  # With room for titles, a header and a footer.
MAX_LINES = 5 * MAX_ROWS  # Empty ones included.
LONGEST_CELL = 300  # Longer than any name or identifier.
SEPARATORS = "\t;,|"

TOO_BIG = _("Ce fichier dépasse 2\u00a0Mo\u00a0: une liste de classe est bien plus légère.")
TOO_LONG = _("Cette liste dépasse 2\u202f000 lignes. Importez une classe à la fois.")
NOT_A_TABLE = _(
    "Ce fichier n’est ni un texte, ni un CSV, ni un classeur (.xlsx, .xls, .ods). Enregistrez la "
    "liste dans l’un de ces formats, ou copiez-collez les noms."
)
_ENDLESS_LINE = _("La ligne %(line)s est beaucoup trop longue pour être celle d’un élève.")
_TOO_VAST = _(
    "Ce classeur est trop volumineux une fois ouvert\u00a0: trop de texte, trop de styles, ou une "
    "cellule remplie très loin des autres. Copiez-collez les noms de la classe."
)
_UNREADABLE = _(
    "Ce fichier ne s’ouvre pas comme un classeur .xlsx, .xls ou .ods\u00a0: il est d’un autre "
    "type, abîmé, protégé par un mot de passe ou trop volumineux. Copiez-collez les noms."
)


class RosterRow(NamedTuple):
    number: int
    cells: list[str]

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def sheets_of(data: bytes) -> list[list[RosterRow]]:
    try:
        return [_rows(sheet) for sheet in uploads.read_workbook(data)]
    except uploads.UnreadableError as error:
        raise RefusedError(_UNREADABLE) from error
    except uploads.TooVastError as error:
        raise RefusedError(_TOO_VAST) from error


def text_of(data: bytes) -> str:
    try:
        return uploads.read_text(data)
    except uploads.UnreadableError as error:
        raise RefusedError(NOT_A_TABLE) from error


def splittings_of(text: str) -> Iterator[list[RosterRow]]:
    """The text cut at each separator that it contains, and last with its lines whole."""
    if len(text.rstrip(f"\r\n {SEPARATORS}").splitlines()) > MAX_LINES:
        raise RefusedError(TOO_LONG)
    for separator in [*(each for each in SEPARATORS if each in text), "\x1f"]:
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            yield _rows(enumerate(islice(lines, MAX_LINES), 1))
        except csv.Error as error:
            raise RefusedError(_ENDLESS_LINE % {"line": lines.line_num}) from error


def _rows(lines: Iterable[tuple[int, Sequence[str | float]]]) -> list[RosterRow]:
    rows, tidy = [], cache(one_line)
    for number, line in lines:
        cells = [tidy(str(cell).strip()[:LONGEST_CELL]) for cell in line[:MAX_COLUMNS]]
        if any(cell.strip(SEPARATORS) for cell in cells):
            rows.append(RosterRow(number, cells))
            if len(rows) > MAX_ROWS:
                raise RefusedError(TOO_LONG)
    return rows
