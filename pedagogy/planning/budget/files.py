"""A blank budget to fill in a spreadsheet, and reading it back."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.money import Cents, in_euros
from arena.scenarios.economy import EconomyRules
from common.documents import uploads
from common.documents.sheets import Input, Sheet, SheetRow, Value, write_sheets
from common.languages import LANGUAGES, language, speaking
from common.names import folded, one_line
from common.numbers import NumberError, number, parse_number, retyped
from common.refusals import RefusedError
from pedagogy.planning.budget.exercise import Exercise
from pedagogy.planning.budget.marking import Cells, laid_out
from pedagogy.planning.budget.wording import TITLES, assumptions_by_line, column_names, conventions
from pedagogy.planning.tables import line_caption, line_emphasis

MAX_BYTES = 2**20
MAX_ROWS, MAX_COLUMNS, LONGEST_CELL = 500, 50, 120  # What lies beyond is not looked at.
LARGEST = 10**10  # In euros.
_NIL = re.compile(r"[-–—\s€]*")  # As an accounting format writes zero.
_BRACKETED = re.compile(r"\((.+)\)(.*)")  # And a negative amount.
_EXPONENT = re.compile(r"-?\d{1,9}([.,]\d{1,20})?[eE][-+]?\d\d?", re.ASCII)

_TOO_BIG = gettext_lazy("Ce fichier est trop lourd pour un budget\u00a0: 1\u00a0Mo au plus.")
_UNREADABLE = gettext_lazy(
    "Ce fichier ne s’ouvre ni comme un classeur (.xlsx, .xls, .ods), ni comme un CSV."
)

Rows = Sequence[tuple[int, Sequence[str | float]]]


class Upload(NamedTuple):
    cells: dict[str, list[Cents | None]]
    skipped: list[str]  # The names of rows that have figures, and are no line of the budget.


class _Layout(NamedTuple):
    language: str
    lines: dict[str, str]  # By folded title.
    places: list[int]  # Of the budget's columns.
    width: int


def blank_file(owner: str, rules: EconomyRules, exercise: Exercise, typed: Cells) -> bytes:
    grid = []
    for line, cells in laid_out(exercise, typed).items():
        values: list[Value] = [Input(None if cell is None else cell / 100) for cell in cells]
        if exercise.is_given(line, 0):
            values[0] = in_euros(exercise.answers[line][0])
        grid.append(SheetRow([line_caption(line), *values], line_emphasis(line) and "subtotal"))
    columns = [(str(TITLES[exercise.kind]), 44), *((name, 15) for name in column_names(exercise))]
    note = _("Remplissez les cases jaunes, sans changer les titres. Les formules sont permises.")
    sheets = [Sheet(_("Budget"), columns, grid, note), _assumptions_sheet(rules, exercise)]
    return write_sheets(owner, sheets)


def _assumptions_sheet(rules: EconomyRules, exercise: Exercise) -> Sheet:
    columns = [(_("Opération"), 56), (_("Quantité"), 11), (_("Prix unitaire ou montant"), 26)]
    columns += (
        [(_("Taux de TVA"), 13), (_("Date de règlement"), 30)] if exercise.kind == "cash" else []
    )
    rows = []
    for line, assumptions in assumptions_by_line(rules, exercise).items():
        rows.append(SheetRow([line_caption(line), *[None] * (len(columns) - 1)], "section"))
        for each in assumptions:
            amount, vat = Decimal(each.amount / 100), Decimal(str(each.vat_rate)) or None
            values = [each.label, each.units or None, amount, vat, each.timing]
            rows.append(SheetRow(values[: len(columns)]))
    return Sheet(_("Hypothèses"), columns, rows, " ".join(conventions(exercise)))


def read_budget(exercise: Exercise, data: bytes) -> Upload:
    """Lines and columns are found by their titles, in any language, wherever they stand."""
    if len(data) > MAX_BYTES:
        raise RefusedError(_TOO_BIG)
    try:
        tables = list(_tables(data))
    except uploads.TooVastError as error:
        raise RefusedError(_TOO_BIG) from error
    except (uploads.UnreadableError, csv.Error) as error:
        raise RefusedError(_UNREADABLE) from error
    found = [
        upload
        for rows in tables
        if (upload := _read_table(exercise, rows[:MAX_ROWS]))
        and any(cell is not None for row in upload.cells.values() for cell in row)
    ]
    if len(found) > 1:
        raise RefusedError(_("Plusieurs feuilles portent un budget\u00a0: n’en gardez qu’une."))
    if not found:
        raise RefusedError(
            _(
                "Aucun montant n’a été trouvé. Gardez les titres du modèle, tels que "
                "«\u00a0%(column)s\u00a0» et «\u00a0%(line)s\u00a0», et enregistrez le fichier "
                "une fois rempli."
            )
            % {"column": column_names(exercise)[-1], "line": line_caption([*exercise.answers][-1])}
        )
    return found[0]


def read_amount(cell: str | float) -> Cents | None:
    if isinstance(cell, str) and not cell.strip():
        return None
    amount = _read_text(cell.strip()) if isinstance(cell, str) else Decimal(cell)
    if abs(amount) >= LARGEST:
        raise NumberError(_("Ce montant est trop grand."))
    return round(amount * 100)


def _read_text(text: str) -> Decimal:
    if _NIL.fullmatch(text):
        return Decimal(0)
    if _EXPONENT.fullmatch(text):
        return Decimal(text.replace(",", "."))
    amount = parse_number(_BRACKETED.sub(r"-\1\2", text))
    # An amount has two decimals, so three are more likely another language's thousands.
    if amount.as_tuple().exponent == -3 and 1 <= abs(amount) < 1000:
        raise NumberError(
            _("«\u00a0%(typed)s\u00a0» est ambigu\u00a0: écrivez %(large)s ou %(small)s.")
            % {"typed": text, "large": number(amount * 1000), "small": number(amount, 2)}
        )
    return amount


def _tables(data: bytes) -> Iterator[Rows]:
    if data.startswith(uploads.WORKBOOK_SIGNATURES):
        yield from uploads.read_workbook(data)
        return
    text = uploads.read_text(data)
    for separator in "\t;,|":
        lines = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        yield list(enumerate(islice(lines, MAX_ROWS), 1))


def _read_table(exercise: Exercise, rows: Rows) -> Upload | None:
    for code in sorted(LANGUAGES, key=lambda code: code != language()):
        with speaking(code):
            names = [folded(name) for name in column_names(exercise)]
            lines = {folded(line_caption(line)): line for line in exercise.answers}
        for index, (__, row) in enumerate(rows):
            if set(names) <= set(titles := _titles(row)):
                layout = _Layout(code, lines, [titles.index(name) for name in names], len(row))
                return _read_lines(exercise, rows[index + 1 :], layout)
    return None


def _titles(row: Sequence[str | float]) -> list[str]:
    return [folded(str(cell)[:LONGEST_CELL]) for cell in row[:MAX_COLUMNS]]


def _read_lines(exercise: Exercise, rows: Rows, layout: _Layout) -> Upload:
    upload = Upload({}, [])
    for rank, row in rows:
        values = [row[place] if place < len(row) else "" for place in layout.places]
        if not any(str(value).strip() for value in values):
            continue
        if not (line := next(filter(None, map(layout.lines.get, _titles(row))), None)):
            name = one_line(" ".join(map(str, row[: min(layout.places)]))[:LONGEST_CELL])
            upload.skipped.append(name or _("ligne %(number)s") % {"number": rank})
            continue
        try:
            if line in upload.cells:
                raise RefusedError(_("Elle figure deux fois."))
            if any(row[layout.width :]):  # A decimal comma was taken for a separator.
                raise RefusedError(_("Elle a plus de cases que la ligne des titres."))
            upload.cells[line] = [
                None if exercise.is_given(line, column) else _read_in(layout.language, value)
                for column, value in enumerate(values)
            ]
        except (NumberError, RefusedError) as error:
            raise RefusedError(
                _("Ligne %(number)s, «\u00a0%(line)s\u00a0». %(cause)s")
                % {"number": rank, "line": line_caption(line), "cause": error}
            ) from error
    return upload


def _read_in(code: str, cell: str | float) -> Cents | None:
    """A file's numbers are written as its titles are, whoever uploads it."""
    return read_amount(retyped(cell, code) if isinstance(cell, str) else cell)
