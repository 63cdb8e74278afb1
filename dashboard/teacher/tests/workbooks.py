"""Spreadsheets in the three formats, from rows or from raw XML."""

import io
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import xlwt
from openpyxl import Workbook

OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def xls(rows, far_cells=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Classe")
    for number, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    for cell in far_cells:
        sheet.write(*cell)
    book.save(file)
    return file.getvalue()


def ods(rows, more=""):
    table = "".join(ods_row("".join(map(ods_cell, row))) for row in rows) + more
    spaces = " ".join(f'xmlns:{x}="{OPEN_DOCUMENT}:{x}:1.0"' for x in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Classe">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'


def ods_cell(text, times=1):
    tag = f'table:table-cell table:number-columns-repeated="{times}"'
    if not text:
        return f"<{tag}/>"
    return f'<{tag} office:value-type="string"><text:p>{escape(text)}</text:p></table:table-cell>'


def zipped(parts):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(workbook):
    archive = ZipFile(io.BytesIO(workbook))
    return {name: archive.read(name).decode() for name in archive.namelist()}
