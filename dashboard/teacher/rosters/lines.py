"""Which lines of a table are pupils, once its columns are chosen."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from arena.games.seats.list_matching import Pupil
from arena.models.people import LISTED_NAME_LENGTH, MOODLE_ID_LENGTH
from common.names import folded, in_any_order
from dashboard.teacher.rosters.columns import Columns, RosterTable
from dashboard.teacher.rosters.words import (
    Heading,
    heading_of,
    is_caption,
    is_in_register_style,
    is_name,
)

EXTREMES = {"min", "max", "mini", "maxi"}  # Alone among whole names, Max is the best mark.


class Doubt(TextChoices):
    """Why a line is not ticked at first."""

    CAPTION = "caption", _("un titre ou un total")
    NO_NAME = "no_name", _("pas un nom")
    REPEATED = "repeated", _("déjà lu plus haut")
    TOO_LONG = (
        "too_long",
        format_lazy(
            _("plus de {listed_name_length} caractères"), listed_name_length=LISTED_NAME_LENGTH
        ),
    )


class ReadLine(NamedTuple):
    number: int
    pupil: Pupil
    doubt: Doubt | None
    has_shared_identifier: bool = False  # It was dropped.

    @property
    def can_be_ticked(self) -> bool:
        is_barred = self.doubt in (Doubt.REPEATED, Doubt.TOO_LONG)
        return not is_barred and any(map(str.isalnum, self.pupil.name))

    @property
    def reason(self) -> str:
        return str(self.doubt.label) if self.doubt else ""


def lines_of(table: RosterTable, columns: Columns) -> list[ReadLine]:
    is_username = heading_of(table.header.cell(columns.identifier)) is Heading.USERNAME
    lines = []
    for row in table.rows:
        name = f"{row.cell(columns.name)} {row.cell(columns.given_name)}".strip()
        key = row.cell(columns.identifier)
        key = key if len(key) <= MOODLE_ID_LENGTH and any(map(str.isalnum, key)) else ""
        if name:
            doubt = Doubt.CAPTION if row.number <= table.header.number else _doubt_about(name)
            if row.cell(columns.given_name).isdigit():
                doubt = doubt or Doubt.NO_NAME
            lines.append(ReadLine(row.number, Pupil(name, key, bool(key) and is_username), doubt))
    return _without_repeats(_without_strays(lines, table))


def _doubt_about(name: str) -> Doubt | None:
    if len(name) > LISTED_NAME_LENGTH:
        return Doubt.TOO_LONG
    if is_caption(name):
        return Doubt.CAPTION
    return None if is_name(name) else Doubt.NO_NAME


def _without_strays(lines: Sequence[ReadLine], table: RosterTable) -> list[ReadLine]:
    """A title in words that we do not know: one cell, unlike the pupils' and outside their run."""
    names = {line.number: line.pupil.name for line in lines if not line.doubt}
    lone = names.keys() & table.lone_lines
    extremes = {number for number, name in names.items() if folded(name) in EXTREMES}
    unlike = extremes | {number for number in lone if not is_in_register_style(names[number])}
    if not unlike or 3 * len(unlike) > len(names):
        return list(lines)
    first, last = min(names.keys() - unlike), max(names.keys() - unlike)
    # Just above a table of several columns, a lone cell is its title. Elsewhere it is a pupil.
    while first - 1 in names and (table.header.number or first in lone):
        first -= 1
    while last + 1 in names:
        last += 1
    strays = {number for number in unlike if not first <= number <= last} | extremes
    return [x._replace(doubt=Doubt.CAPTION) if x.number in strays else x for x in lines]


def _without_repeats(lines: Sequence[ReadLine]) -> list[ReadLine]:
    """One identifier on one name is one pupil. On several names, it is nobody's."""
    bearers = defaultdict(set)
    for line in lines:
        if line.pupil.moodle_id and not line.doubt:
            bearers[line.pupil.moodle_id.casefold()].add(in_any_order(line.pupil.name))
    kept, seen = [], set()
    for line in lines:
        key = line.pupil.moodle_id.casefold()
        if len(bearers[key]) > 1:
            line = line._replace(pupil=Pupil(line.pupil.name), has_shared_identifier=True)
        elif key and not line.doubt:
            line = line._replace(doubt=Doubt.REPEATED) if key in seen else line
            seen.add(key)
        kept.append(line)
    return kept
