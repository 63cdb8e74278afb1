"""Finding the pupils in rows of text. Every column but the name and an identifier is dropped."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arena.games.class_lists import MAX_PUPILS, Pupil
from arena.models.people import NAME_LENGTH
from dashboard.teacher.rosters import tables
from dashboard.teacher.rosters.tables import Row
from licensing.names import folded
from licensing.refusal import RefusedError


def _headings(names: str) -> frozenset[str]:
    return frozenset(map(folded, names.split(",")))


SURNAME = _headings(
    "nom, noms, nom de famille, nom d’usage, nom élève, nom de l’élève, nom étudiant, "
    "nom de l’étudiant, last name, surname, family name, name"
)
GIVEN_NAME = _headings(
    "prénom, prénoms, prénom usuel, prénom élève, prénom de l’élève, prénom étudiant, "
    "prénom de l’étudiant, first name, given name"
)
FULL_NAME = _headings(
    "élève, élèves, étudiant, étudiants, étudiante, apprenant, apprenants, identité, nom prénom, "
    "nom et prénom, noms et prénoms, prénom nom, prénom et nom, nom complet, full name, student"
)
EMAIL = _headings(
    "adresse de courriel, courriel, adresse e-mail, e-mail, mail, adresse mail, mél, email address"
)
ID_NUMBER = _headings("numéro d’identification, ID number")
PRONOTE = folded("Élèves")  # Its addresses are private ones, which Moodle does not know.

HEADER_WITHIN = 20  # Rows.
MOST_WORDS = 8
MAX_ID_LENGTH = 254
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’`.,()‐‑–-])*(?:\(?\d{1,4}\)?)?")
_CAPTION = re.compile(
    r"(liste|classe|groupe|terminale|premi[eè]re|seconde|bts|total|effectif|nombre|ann[ée]e"
    r"|[ée]dit[ée]|imprim[ée]|export\w*|g[ée]n[ée]r[ée]|page \d+)\b",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^(\d{1,4}[.)]?|[-•*]) ")
ADVICE = "Il faut un nom par ligne, ou un tableau dont une colonne s’intitule «\u00a0Nom\u00a0»."
NO_LIST = f"Ce n’est pas une liste d’élèves\u00a0: on n’y trouve pas de noms. {ADVICE}"


class Roster(NamedTuple):
    pupils: list[Pupil]
    ignored_lines: list[int]  # Taken for a title or a footer.


class _Columns(NamedTuple):
    header: Row
    names: list[int]
    identifiers: list[int]  # The first that is filled throughout is kept.


def read_roster(data: bytes) -> Roster:
    if len(data) > tables.MAX_BYTES:
        raise RefusedError(tables.TOO_BIG)
    if not data.startswith(b"PK\x03\x04"):
        return read_pasted(tables.text_of(data))
    sheets = [rows for rows in tables.sheets_of(data) if rows]
    lists = [rows for rows in sheets if _columns(rows)] or sheets
    if len(lists) > 1:
        raise RefusedError(
            "Ce classeur a plusieurs feuilles remplies. N’en gardez qu’une, ou copiez-collez "
            "les noms de la classe."
        )
    return _read(lists or [[]])


def read_pasted(text: str) -> Roster:
    return _read(list(tables.splittings_of(text)))


def _read(splittings: Sequence[list[Row]]) -> Roster:
    headed = [(columns, rows) for rows in splittings if (columns := _columns(rows))]
    if headed:
        columns, rows = max(headed, key=lambda each: len(each[0].header.cells))
        roster = _trimmed(_under_header(columns, rows))
    else:
        roster = _trimmed(_without_header(splittings[0]))
    if len(roster.pupils) > MAX_PUPILS:
        raise RefusedError(tables.TOO_LONG)
    return roster


def _columns(rows: Sequence[Row]) -> _Columns | None:
    found = []
    for row in rows[:HEADER_WITHIN]:
        keys = [folded(cell[:NAME_LENGTH]) for cell in row.cells]
        surname, given, full, email, number = (
            [index for index, key in enumerate(keys) if key in headings][:1]
            for headings in (SURNAME, GIVEN_NAME, FULL_NAME, EMAIL, ID_NUMBER)
        )
        if names := (surname + given if surname and given else full + given or surname):
            found.append(_Columns(row, names, [] if keys[names[0]] == PRONOTE else email + number))
    # A title can be the one word “Élèves”: the header is the widest of them.
    return max(found, key=lambda each: sum(map(bool, each.header.cells)), default=None)


def _under_header(columns: _Columns, rows: Sequence[Row]) -> list[tuple[int, Pupil | None]]:
    header = columns.header
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    names = [" ".join(filter(None, (_cell(row, i) for i in columns.names))) for row in body]
    named = [(row, name) for row, name in zip(body, names, strict=True) if name]
    pupils = [row for row, name in named if _is_name(name)]
    for row, name in named if pupils else ():
        is_footer = row.number > pupils[-1].number and sum(map(bool, row.cells)) == 1
        if not (_is_name(name) or is_footer or _CAPTION.match(name)):
            raise _not_a_name(row.number)
    kept = max(
        columns.identifiers, key=lambda i: sum(bool(_cell(r, i)) for r in pupils), default=-1
    )
    return [
        (row.number, Pupil(name, _cell(row, kept)) if _is_name(name) else None)
        for row, name in named
    ]


def _without_header(rows: Sequence[Row]) -> list[tuple[int, Pupil | None]]:
    """A name in one cell or two. With no header, a further cell could be anything."""
    lines: list[tuple[int, Pupil | None]] = []
    widths = {}
    for row in rows:
        emails = [cell for cell in row.cells if "@" in cell and " " not in cell]
        words = [c for c in row.cells if c not in emails and any(map(str.isalpha, c))]
        name = _BULLET.sub("", " ".join(words))
        if _is_name(name):
            widths[len(words)] = row.number
        lines.append((row.number, Pupil(name, "".join(emails[:1])) if _is_name(name) else None))
    if 2 * sum(bool(pupil) for _, pupil in lines) < len(lines):
        raise RefusedError(NO_LIST)
    if len(widths) > 1 or max(widths, default=0) > 2:
        raise RefusedError(
            f"Ligne {widths[max(widths)]}\u00a0: impossible de savoir quelles colonnes forment le "
            f"nom. {ADVICE}"
        )
    return lines


def _trimmed(lines: Sequence[tuple[int, Pupil | None]]) -> Roster:
    """What is no name may stand above or below the list, but not inside it."""
    pupils = {number: pupil for number, pupil in lines if pupil}
    others = [number for number, pupil in lines if not pupil]
    if not pupils:
        raise RefusedError(NO_LIST)
    first, last = min(pupils), max(pupils)
    if inside := [number for number in others if first < number < last]:
        raise _not_a_name(inside[0])
    if long := [n for n, pupil in pupils.items() if len(pupil.moodle_id) > MAX_ID_LENGTH]:
        raise RefusedError(f"Ligne {long[0]}\u00a0: l’identifiant Moodle est trop long.")
    return Roster(list(pupils.values()), others)


def _not_a_name(line: int) -> RefusedError:
    return RefusedError(
        f"La ligne {line} ne ressemble pas à un nom d’élève (des lettres, {NAME_LENGTH} au plus). "
        "Corrigez-la ou retirez-la."
    )


def _is_name(text: str) -> bool:
    if len(text) > NAME_LENGTH or text.count(" ") >= MOST_WORDS:
        return False
    return bool(_NAME.fullmatch(text)) and not _CAPTION.match(text)


def _cell(row: Row, index: int) -> str:
    return row.cells[index] if 0 <= index < len(row.cells) else ""
