"""Finding the row that names a table's columns."""

import re
from collections import Counter
from collections.abc import Sequence

from dashboard.teacher.rosters.tables import RosterRow
from dashboard.teacher.rosters.words import heading_of, is_caption, is_in_register_style, is_name

HEADER_WITHIN = 20  # Rows.


def header_by_words(rows: Sequence[RosterRow]) -> RosterRow | None:
    """A title can be the one word « Élèves »: the header is the widest of them."""
    top = rows[:HEADER_WITHIN]
    counts = Counter(cell for row in top for cell in set(row.cells))
    # A column of roles has « Étudiant » on most lines.
    known = {c for c, count in counts.items() if count <= max(1, len(top) // 3) and heading_of(c)}
    found = [row for row in top[:-1] or top if known.intersection(row.cells)]
    return max(found, key=lambda row: row.width, default=None)


def header_by_shape(rows: Sequence[RosterRow]) -> RosterRow | None:
    """Its headings are unknown, but one is a word above a column of figures or addresses."""
    wide = [row for row in rows[: 2 * HEADER_WITHIN] if row.width > 1]
    if len(wide) < 3 or not all(map(_may_be_a_heading, filter(None, wide[0].cells))):
        return None
    first, *others = wide
    others = [row for row in others if not is_caption(next(filter(None, row.cells)))]
    for column, cell in enumerate(first.cells):
        is_word = is_name(cell) and not re.search(r"\d|^(abs|disp|non)", cell, re.IGNORECASE)
        figures = sum(bool(re.search(r"[\d@]", row.cell(column))) for row in others)
        if is_word and figures > max(1, 0.8 * len(others)):
            return first
    return None


def _may_be_a_heading(cell: str) -> bool:
    is_pupils = "@" in cell or (is_name(cell) and is_in_register_style(cell))
    return any(map(str.isalpha, cell)) and not is_pupils
