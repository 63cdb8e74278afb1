"""Tables as an .xlsx file that is ready to read and to print."""

import datetime
from collections.abc import Iterable, Sequence
from decimal import Decimal
from io import BytesIO
from typing import TYPE_CHECKING, Literal, NamedTuple

from common.languages import Text

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

Look = Literal["", "title", "heading", "section", "subtotal", "total", "note"]

HEADING_ROW = 3
AMOUNT = "#,##0.00"
_FORMATS = {Decimal: AMOUNT, datetime.date: "dd/mm/yyyy"}


class Formula(NamedTuple):
    """Never build one from a user's text."""

    text: str  # Without its equals sign.
    number_format: str = AMOUNT


class Input(NamedTuple):
    """A cell that the reader is invited to change."""

    value: float | None
    number_format: str = AMOUNT


Value = str | int | Decimal | datetime.date | Formula | Input | None


class SheetRow(NamedTuple):
    values: Sequence[Value]
    look: Look = ""


class Sheet(NamedTuple):
    title: str
    columns: Sequence[tuple[Text, int]]  # A heading and a width, in characters.
    rows: Sequence[SheetRow]
    note: str = ""
    filtered: bool = False


def write_sheets(owner: str, sheets: Iterable[Sheet]) -> bytes:
    # openpyxl is slow to import and few requests need it.
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        page = book.create_sheet(sheet.title)
        rows = [
            SheetRow([f"{owner} — {sheet.title}"], "title"),
            SheetRow([]),
            SheetRow([str(heading) for heading, _ in sheet.columns], "heading"),
            *sheet.rows,
        ]
        if sheet.note:
            rows += [SheetRow([]), SheetRow([sheet.note], "note")]
        _fill(page, rows)
        _lay_out(page, sheet)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(page: "Worksheet", rows: Iterable[SheetRow]) -> None:
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

    def font(size: int = 11, *, bold: bool = True, colour: str = "000000") -> Font:
        return Font(name="Calibri", size=size, bold=bold, color=colour)

    left, inviting = Alignment(horizontal="left"), PatternFill("solid", "FFF6CC")
    looks: dict[Look, dict[str, object]] = {
        "": {},
        "title": {"font": font(14)},
        "heading": {"font": font(colour="FFFFFF"), "fill": PatternFill("solid", "1F3552")},
        "section": {"font": font(), "fill": PatternFill("solid", "E4EAF2")},
        "subtotal": {"font": font()},
        "total": {"font": font(), "border": Border(top=Side("thin"))},
        "note": {"font": font(10, bold=False, colour="555555")},
    }
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row.values, 1):
            cell = page.cell(row_number, column_number)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value)
                cell.data_type = "s"  # A name that starts with = would be run as a formula.
            elif isinstance(value, Formula):
                cell.value, cell.number_format = f"={value.text}", value.number_format
            elif isinstance(value, Input):
                cell.value, cell.number_format = value
                cell.fill = inviting
            elif value is not None:
                if number_format := _FORMATS.get(type(value)):
                    cell.number_format = number_format
                if not isinstance(value, Decimal):  # A year or a date would touch the next column.
                    cell.alignment = left
                cell.value = value
            for name, style in looks[row.look].items():
                setattr(cell, name, style)


def _lay_out(page: "Worksheet", sheet: Sheet) -> None:
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.properties import PageSetupProperties

    for index, (_, width) in enumerate(sheet.columns):
        page.column_dimensions[get_column_letter(index + 1)].width = width
        if any(isinstance(row.values[index], Decimal | Formula | Input) for row in sheet.rows):
            side = "center" if sheet.filtered else "right"  # A filter's button sits at the right.
            page.cell(HEADING_ROW, index + 1).alignment = Alignment(horizontal=side)
    if sheet.filtered:
        page.auto_filter.ref = f"A{HEADING_ROW}:{get_column_letter(page.max_column)}{page.max_row}"
    if sheet.note:
        last = page.max_row
        page.merge_cells(None, last, 1, last, len(sheet.columns))
        page.cell(last, 1).alignment = Alignment(wrap_text=True, vertical="top")
        lines = len(sheet.note) // sum(width for _, width in sheet.columns) + 2
        page.row_dimensions[last].height = 14 * lines
    page.freeze_panes = f"B{HEADING_ROW + 1}"
    page.print_title_rows = f"{HEADING_ROW}:{HEADING_ROW}"
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    page.page_setup.orientation = "landscape"
    page.page_setup.paperSize = page.PAPERSIZE_A4
    page.page_setup.fitToHeight = 0
