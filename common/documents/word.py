"""Documents that a word processor edits, from an outline that a template can draw as well."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from docx.document import Document
    from docx.table import Table

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PAGE_MM, MARGIN_MM = (210, 297), 16
TEXT_MM = PAGE_MM[0] - 2 * MARGIN_MM


class Block(NamedTuple):
    """A `title` starts a page. A `table` has heads, and `figures` none. `squares` is graph paper:
    its two rows are the labels across and up, from zero."""

    kind: Literal["title", "heading", "text", "figures", "table", "squares"]
    text: str = ""
    rows: Sequence[Sequence[str]] = ()
    widths: Sequence[int] = ()  # Of the columns, in hundredths of the text's width.


def write_docx(title: str, language: str, blocks: Iterable[Block]) -> bytes:
    document = _blank_document(title, language)
    for place, block in enumerate(blocks):
        if block.kind == "title":
            document.add_heading(block.text, 1).paragraph_format.page_break_before = place > 0
        elif block.kind == "heading":
            document.add_heading(block.text, 2)
        elif block.kind == "text":
            document.add_paragraph(block.text)
        elif block.kind == "squares":
            _add_squares(document, *block.rows)
        else:
            _add_table(document, block)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _blank_document(title: str, language: str) -> "Document":
    import docx  # With lxml, it would weigh on every process that never writes one.
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt

    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = map(Mm, PAGE_MM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(MARGIN_MM)
    text = document.styles["Normal"]
    text.font.name, text.font.size = "Calibri", Pt(10)
    text.paragraph_format.space_before = text.paragraph_format.space_after = Pt(2)
    text.paragraph_format.line_spacing = 1
    for spelling in document.styles.element.iter(qn("w:lang")):
        spelling.set(qn("w:val"), language)
    about = document.core_properties
    about.title, about.language, about.author, about.comments = title[:255], language, "", ""
    return document


def _add_table(document: "Document", block: Block) -> None:
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Mm

    table = _empty_table(document, len(block.rows), block.widths)
    for place, (row, texts) in enumerate(zip(table.rows, block.rows, strict=True)):
        if not all(texts):
            row.height = Mm(7)  # Room to write by hand.
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph.add_run(text).bold = block.kind == "table" and not place
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if column else None
            paragraph.paragraph_format.keep_with_next = place < len(block.rows) - 1


def _add_squares(document: "Document", across: Sequence[str], up: Sequence[str]) -> None:
    """Each label stands at the top or at the right of its square."""
    from docx.enum.text import WD_ALIGN_PARAGRAPH
    from docx.shared import Mm

    columns = len(across) - 1
    table = _empty_table(document, len(up), [12, *[70 // columns] * columns])
    labels = [[tick, *[""] * columns] for tick in up[:0:-1]] + [list(across)]
    for row, texts in zip(table.rows, labels, strict=True):
        row.height = Mm(50 / (len(up) - 1)) if "" in texts else None
        for cell, text in zip(row.cells, texts, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph.text, paragraph.alignment = text, WD_ALIGN_PARAGRAPH.RIGHT
            paragraph.paragraph_format.keep_with_next = "" in texts


def _empty_table(document: "Document", rows: int, widths: Sequence[int]) -> "Table":
    from docx.shared import Mm

    table: Table = document.add_table(rows, len(widths), document.styles["Table Grid"])
    table.autofit = False
    for column, share in zip(table.columns, widths, strict=True):
        column.width = Mm(TEXT_MM * share / 100)  # LibreOffice reads this one, and Word the cells'.
        for cell in column.cells:
            cell.width = column.width
    document.add_paragraph()  # Or two tables in a row would become one.
    return table
