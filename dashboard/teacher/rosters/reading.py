"""From a file or a paste to a table, and a first guess at its columns."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.games.seats.class_lists import MAX_PUPILS
from arena.games.seats.list_matching import Pupil
from common.documents.uploads import WORKBOOK_SIGNATURES
from common.refusals import RefusedError
from dashboard.teacher.rosters import tables
from dashboard.teacher.rosters.columns import BULLET, Columns, RosterTable, narrowed
from dashboard.teacher.rosters.headers import header_by_words
from dashboard.teacher.rosters.lines import ReadLine, lines_of
from dashboard.teacher.rosters.tables import RosterRow
from dashboard.teacher.rosters.words import is_name

NO_LIST = _(
    "Ce n’est pas une liste d’élèves\u00a0: on n’y trouve pas de noms. Il faut un nom par ligne, "
    "ou un tableau dont une colonne contient les noms."
)
SEVERAL_SHEETS = _(
    "Ce classeur a plusieurs feuilles de noms. N’en gardez qu’une, ou copiez-collez les noms de la "
    "classe."
)
# An address, or a code with a digit in it. Not the short number that tells namesakes apart.
_NO_PART_OF_A_NAME = re.compile(r"(?!\(?\d{1,4}\)?$).*[\d@]")


class Roster(NamedTuple):
    table: RosterTable
    columns: Columns
    lines: list[ReadLine]

    @property
    def pupils(self) -> list[Pupil]:
        return [line.pupil for line in self.lines if not line.doubt]


def read_roster(data: bytes) -> Roster:
    if len(data) > tables.MAX_BYTES:
        raise RefusedError(tables.TOO_BIG)
    if not data.startswith(WORKBOOK_SIGNATURES):
        return read_pasted(tables.text_of(data))
    rosters = [roster for rows in tables.sheets_of(data) if (roster := _guess(rows))]
    # A sheet of remarks beside the list has no header, and hardly a line that looks like a name.
    rosters = [each for each in rosters if each.table.header.number] or rosters
    rosters = [each for each in rosters if len(each.pupils) > 2] or rosters
    if len(rosters) > 1:
        raise RefusedError(SEVERAL_SHEETS)
    return _checked(rosters[0] if rosters else None)


def read_pasted(text: str) -> Roster:
    *splittings, whole_lines = tables.splittings_of(text)
    rows = max([whole_lines, *splittings], key=_likelihood)
    if rows is whole_lines:
        rows = max(rows, list(map(_cut_at_spaces, rows)), key=_likelihood)
    elif len(rows) == 1 and _is_a_run_of_names(rows[0]):
        rows = [RosterRow(number, [cell]) for number, cell in enumerate(rows[0].cells, 1) if cell]
    return _checked(_guess(rows))


def _is_a_run_of_names(row: RosterRow) -> bool:
    """Not the header of an empty export."""
    are_names = all(map(is_name, filter(None, row.cells)))
    return row.width > 2 and are_names and not header_by_words([row])


def _cut_at_spaces(line: RosterRow) -> RosterRow:
    """A table copied from a PDF or a mail has lost its tabs: the name, then each other word."""
    words = BULLET.sub("", line.cells[0]).split()
    codes = [word for word in words if _NO_PART_OF_A_NAME.match(word)]
    name = " ".join(word for word in words if word not in codes)
    return (
        RosterRow(line.number, [name, *(code.strip("<>(),") for code in codes)]) if name else line
    )


def _likelihood(rows: Sequence[RosterRow]) -> tuple[int, int]:
    """The right separator gives the widest header, or else cuts most lines: not a title alone."""
    header, cut = header_by_words(rows), sum(len(row.cells) > 1 for row in rows)
    return len(header.cells) if header else 0, cut if 2 * cut >= len(rows) else 0


def _guess(rows: Sequence[RosterRow]) -> Roster | None:
    found = narrowed(rows)
    roster = Roster(*found, lines_of(*found)) if found else None
    return roster if roster and roster.pupils else None


def _checked(roster: Roster | None) -> Roster:
    if not roster:
        raise RefusedError(NO_LIST)
    if len(roster.pupils) > MAX_PUPILS:
        raise RefusedError(tables.TOO_LONG)
    return roster
