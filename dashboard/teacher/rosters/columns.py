"""Which columns hold the name and an identifier. Those that could hold neither are dropped."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from common.names import folded
from dashboard.teacher.rosters.headers import header_by_shape, header_by_words
from dashboard.teacher.rosters.tables import RosterRow
from dashboard.teacher.rosters.words import Heading, heading_of, is_caption, is_name

SAMPLE = 60  # Rows are enough to tell what a column holds.
MOST_OFFERED = 6  # For the name, and as many for the identifier.
SURNAMES = (Heading.USUAL_SURNAME, Heading.SURNAME)
GIVEN_NAMES = (Heading.USUAL_GIVEN_NAME, Heading.GIVEN_NAME)
IDENTIFIERS = (Heading.EMAIL, Heading.ID_NUMBER, Heading.USERNAME)
PRONOTE = {"eleves", "adresseemail"}  # Its addresses are private ones, which Moodle does not know.
BULLET = re.compile(r"^((\d{1,4} ?[.)-]?|[-•*]) |\d{1,4}[.)](?=[^\W\d])(?!\S*@))")
_GROUP = re.compile(r" (groupe?|[ée]quipe|team|td|tp) \w{1,2}$", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(?!\d{1,4}[-/.]\d\d?([-/.]\d+)?$)\S{3,}")  # Not a date, nor a mark.


class Columns(NamedTuple):
    name: int  # The surname, or the whole name.
    given_name: int | None
    identifier: int | None


class RosterTable(NamedTuple):
    """All that is kept of a file. It travels in the preview's form, and is never stored."""

    header: RosterRow  # Line 0 if there is none.
    rows: list[RosterRow]
    name_columns: list[int]  # Those that the teacher may pick.
    identifier_columns: list[int]
    lone_lines: list[int]  # Those that had a single cell filled.

    @classmethod
    def from_json(cls, fields: Sequence[Any]) -> Self:
        header, rows, *others = fields
        return cls(RosterRow(*header), [RosterRow(*row) for row in rows], *others)

    def body(self) -> list[RosterRow]:
        return [row for row in self.rows if row.number > self.header.number]


def narrowed(rows: Sequence[RosterRow]) -> tuple[RosterTable, Columns] | None:
    """The columns worth offering and a first guess among them, unless no column holds names."""
    header = header_by_words(rows) or header_by_shape(rows) or RosterRow(0, [])
    headings = {i: heading for i, cell in enumerate(header.cells) if (heading := heading_of(cell))}
    # A header known by its shape alone stays as a line, for the teacher to tick if it is a pupil.
    rows = [_completed(row, headings) for row in rows if not headings or row.cells != header.cells]
    body = [row for row in rows if row.number > header.number]
    usual_width = Counter(row.width for row in body).most_common(1)[0][0] if body else 0
    sample = [row for row in body if 2 * row.width > usual_width][:SAMPLE]
    cells = {
        i: [row.cell(i) for row in sample if row.cell(i)]
        for i in range(max((len(row.cells) for row in body), default=0))
        if any(row.cell(i) for row in body)
    }
    headings = {i: heading for i, heading in headings.items() if i in cells}
    names = {i: _names_among(cells[i]) for i in cells if headings.get(i) not in IDENTIFIERS}
    names = {i: each for i, each in names.items() if i in headings or 3 * len(each) > len(sample)}
    if not names:
        return None
    name, given_name = _name_columns(names, headings)
    varied = [i for i in names if i in headings or len(set(names[i])) > 1]
    name_columns = _offered([name, given_name, *varied])
    keys = {} if set(map(folded, header.cells)) >= PRONOTE else cells
    keys = {i: each for i, each in keys.items() if i not in (name, given_name)}
    identifier = _identifier_column(keys, headings, body)
    unique = [
        i
        for i in keys
        if (headings[i] in IDENTIFIERS if i in headings else _are_identifiers(keys[i]))
    ]
    identifier_columns = _offered([identifier, *unique])
    kept = {*name_columns, *identifier_columns}

    def cut(row: RosterRow) -> RosterRow:
        return RosterRow(
            row.number, [row.cell(i) if i in kept else "" for i in range(max(kept) + 1)]
        )

    lone = [row.number for row in rows if row.width == 1]
    table = RosterTable(cut(header), list(map(cut, rows)), name_columns, identifier_columns, lone)
    return table, Columns(name, given_name, identifier)


def _completed(row: RosterRow, headings: dict[int, Heading]) -> RosterRow:
    """Without a bullet or a group, and with the official name where the usual one is empty."""
    cells = [_GROUP.sub("", BULLET.sub("", row.cells[0])), *row.cells[1:]]
    for usual, *official in (
        (*SURNAMES, Heading.SOME_SURNAME),
        (*GIVEN_NAMES, Heading.SOME_GIVEN_NAME),
    ):
        if (column := _first(headings, usual)) is not None:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cells[column] or row.cell(_first(headings, *official))
    return RosterRow(row.number, cells)


def _names_among(cells: Sequence[str]) -> list[str]:
    """Not the groups « A » and « G1 », nor « Moyenne »."""
    words = [cell for cell in cells if not re.fullmatch(r"[A-Za-z]|\S{0,3}\d+", cell)]
    return [each for each in words if is_name(each) and not (" " in each and is_caption(each))]


def _name_columns(
    names: dict[int, list[str]], headings: dict[int, Heading]
) -> tuple[int, int | None]:
    surname, full_name = _first(headings, *SURNAMES), _first(headings, Heading.FULL_NAME)
    given_name = _first(headings, *GIVEN_NAMES, Heading.SOME_GIVEN_NAME)
    if surname is not None and full_name is not None and not names[full_name]:
        full_name = None  # « Étudiant » above their numbers.
    if surname is None and full_name is None:
        surname = _first(headings, Heading.SOME_SURNAME)
    if surname is not None and given_name is not None:
        return surname, given_name
    # Pupils differ more than their groups do, and have capitals that usernames have not.
    variety = {i: len({name for name in each if not name.islower()}) for i, each in names.items()}
    if not any(variety.values()):
        variety = {i: len(set(each)) for i, each in names.items()}
    most = max(variety.values())
    varied = (i for i in names if variety[i] >= 0.7 * most)
    main = next(i for i in (full_name, surname, given_name, *varied) if i is not None)
    if given_name not in (None, main):
        return main, given_name
    others = [i for i in names if i != main and 2 * variety[i] > variety[main]]
    others = [i for i in others if headings.get(i) not in (*SURNAMES, *GIVEN_NAMES) or i == surname]
    other = min(others, key=lambda i: (abs(i - main), -i), default=None)
    if other is None or _are_whole(names[main], beside=names[other]):
        return main, None
    return (other, main) if main == given_name or other == surname else (main, other)


def _are_whole(names: Sequence[str], beside: Sequence[str]) -> bool:
    """DA SILVA has two words too, but capitals next to small letters are surnames."""
    if all(map(str.isupper, names)) and not any(map(str.isupper, beside)):
        return False
    return sum(" " in name for name in names) > 0.75 * len(names)


def _identifier_column(
    cells: dict[int, list[str]], headings: dict[int, Heading], body: Sequence[RosterRow]
) -> int | None:
    """The one that tells the most pupils apart, so not an address that they all share."""
    columns = [i for kind in IDENTIFIERS for i in cells if headings.get(i) is kind]
    columns = columns or [i for i in cells if not headings and any("@" in c for c in cells[i])]
    return max(
        columns, key=lambda i: len({r.cell(i).casefold() for r in body} - {""}), default=None
    )


def _are_identifiers(cells: Sequence[str]) -> bool:
    keys = {cell for cell in cells if _IDENTIFIER.fullmatch(cell)}
    return len(keys) > max(1, 0.7 * len(cells))


def _first(headings: dict[int, Heading], *wanted: Heading) -> int | None:
    return next((i for each in wanted for i, heading in headings.items() if heading is each), None)


def _offered(columns: Sequence[int | None]) -> list[int]:
    return sorted([i for i in dict.fromkeys(columns) if i is not None][:MOST_OFFERED])
