"""A program of its own: a workbook on standard input, its visible sheets as JSON on the output.

calamine lays a sheet out whole, and aborts its process when two distant cells ask for more memory
than there is. That process must not be the server. This one imports nothing of the project, so it
starts at once.
"""

import json
import signal
import sys
from io import BytesIO
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY, MAX_PROCESSOR_SECONDS = 400 * 2**20, 1.2
MAX_SHEETS, MAX_COLUMNS, MAX_CHARACTERS = 20, 100, 2 * 2**20
MAX_UNZIPPED_BYTES = 12 * 2**20
UNREADABLE, TOO_BIG = 10, 11  # Exit codes.


def main() -> None:
    _limit_this_process()
    try:
        json.dump(_sheets(sys.stdin.buffer.read()), sys.stdout)
    except CalamineError as error:
        sys.exit(TOO_BIG if "limit exceeded" in str(error) else UNREADABLE)
    except BadZipFile:
        sys.exit(UNREADABLE)


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, MAX_PROCESSOR_SECONDS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump would store the upload.
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def _sheets(data: bytes) -> list[list[tuple[int, list[str | float]]]]:
    """Each one's filled rows, with their numbers."""
    parts = ZipFile(BytesIO(data)).infolist() if data.startswith(b"PK") else []
    if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
        sys.exit(TOO_BIG)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    shown = [
        each.name
        for each in book.sheets_metadata
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
    ]
    sheets, characters = [], 0
    for name in shown[:MAX_SHEETS]:
        sheet, rows = book.get_sheet_by_name(name, load_merged_cells=False), []
        for number, row in enumerate(sheet.to_python(skip_empty_area=False), 1):
            if any(row[:MAX_COLUMNS]):
                cells = [_value(cell) for cell in row[:MAX_COLUMNS]]
                rows.append((number, cells))
                characters += len(cells) + sum(len(str(cell)) for cell in cells)
                if characters > MAX_CHARACTERS:
                    sys.exit(TOO_BIG)
        sheets.append(rows)
    return sheets


def _value(cell: object) -> str | float:
    """A number stays one, and all else is text. A pupil's number 12 comes as 12.0."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    return str(cell)


if __name__ == "__main__":
    main()
