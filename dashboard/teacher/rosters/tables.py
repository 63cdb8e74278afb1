"""From a file's bytes to rows of text."""

import csv
import io
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from charset_normalizer import from_bytes

from arena.games.class_lists import MAX_PUPILS
from licensing.refusal import RefusedError

MAX_BYTES = 2 * 2**20
MAX_UNZIPPED_BYTES = 20 * 2**20
MAX_COLUMNS, MAX_SHEETS = 100, 20
MAX_ROWS = MAX_PUPILS + 30  # With room for titles, a header and a footer.
MAX_LINES = 5 * MAX_ROWS  # Empty ones included.
SEPARATORS = "\t;,|"

TOO_BIG = "Ce fichier dépasse 2\u00a0Mo\u00a0: une liste de classe est bien plus légère."
TOO_LONG = "Cette liste dépasse 2\u202f000 lignes. Importez une classe à la fois."
NOT_A_TABLE = (
    "Ce fichier n’est ni un texte, ni un CSV, ni un classeur .xlsx. Enregistrez la liste dans "
    "l’un de ces formats, ou copiez-collez les noms."
)


class Row(NamedTuple):
    number: int
    cells: list[str]


def sheets_of(data: bytes) -> list[list[Row]]:
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    try:
        if (
            sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist())
            > MAX_UNZIPPED_BYTES
        ):
            raise RefusedError("Ce classeur est trop volumineux pour être une liste de classe.")
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            return [
                _rows(sheet.iter_rows(1, MAX_LINES, 1, MAX_COLUMNS, values_only=True))
                for sheet in shown[:MAX_SHEETS]
            ]
    except RefusedError:
        raise
    except Exception as error:  # A damaged workbook can fail in any of three libraries' ways.
        raise RefusedError(NOT_A_TABLE) from error


def text_of(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if best is None or "\0" in (text := str(best)) or text.startswith("%PDF"):
        raise RefusedError(NOT_A_TABLE)
    return text


def splittings_of(text: str) -> Iterator[list[Row]]:
    """The text cut at each separator that it contains. Only a header can tell which is meant."""
    if len(text.rstrip(f"\r\n {SEPARATORS}").splitlines()) > MAX_LINES:
        raise RefusedError(TOO_LONG)
    for separator in [each for each in SEPARATORS if each in text] or [";"]:
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            yield _rows(islice(lines, MAX_LINES))
        except csv.Error as error:
            raise RefusedError(NOT_A_TABLE) from error


def _rows(lines: Iterable[Iterable[object]]) -> list[Row]:
    rows = []
    for number, line in enumerate(lines, 1):
        cells = ["" if cell is None else _clean(str(cell)) for cell in islice(line, MAX_COLUMNS)]
        if any(cells):
            rows.append(Row(number, cells))
            if len(rows) > MAX_ROWS:
                raise RefusedError(TOO_LONG)
    return rows


def _clean(cell: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", cell).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced)).strip()
