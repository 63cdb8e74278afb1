"""Reading a file a group at a time, so that a large one that is no audit file is refused at once.

A parser that takes the whole text builds gigabytes of lists before anything can look at them.
"""

import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Annotated, Any, NoReturn, TypeVar

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from arena.engine.inputs.schema import Data
from competition.championship.audit.findings import AuditError
from competition.championship.audit.record import AuditRecord, Games, PlayedGroup
from competition.championship.draw import MAX_STAGES

LONGEST_PIECE = 2 * 10**6  # Characters, for a group's rounds or for any other field.
MOST_KEYS = 200  # In one object.
# The longest championship possible has 88,488 plays, of some 70 figures each.
MOST_FIGURES = 7 * 10**6

_GROUP: TypeAdapter[PlayedGroup] = TypeAdapter(PlayedGroup)
_SIGN = re.compile(r"[^ \t\r\n]")
Place = tuple[str | int, ...]
Valid = TypeVar("Valid")


def read_record(file: io.BufferedReader) -> AuditRecord:
    text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)))
    try:
        return _Reader(text).record()
    except (ValueError, RecursionError):
        _refuse(_("il n’est pas écrit en JSON"))


class _Reader:
    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text, self._window, self._at = text, "", 0
        self._lines_passed = self._figures = 0
        self._decoder = json.JSONDecoder(object_pairs_hook=_small_object)

    def record(self) -> AuditRecord:
        if self._peek() != "{":
            _refuse(_("il ne commence pas par un objet JSON"))
        fields = {
            key: self._games()
            if key == "games" and self._peek() == "{"
            else self._field(AuditRecord, key)
            for key in self._keys(set(AuditRecord.model_fields))
        }
        if self._peek():
            self._refuse_json(self._at)
        return _validated(AuditRecord.model_validate, fields)

    def _games(self) -> dict[str, Any]:
        return {
            key: self._stages() if key == "stages" else self._field(Games, key, "games")
            for key in self._keys(set(Games.model_fields), "games")
        }

    def _field(self, model: type[Data], key: str, *place: str) -> Any:
        field = model.model_fields[key]
        shape: Any = Annotated[field.annotation, field]
        return _validated(TypeAdapter(shape).validate_python, self._value(), *place, key)

    def _stages(self) -> list[list[PlayedGroup]]:
        stages = []
        for stage in self._indexes("games", "stages"):
            place = "games", "stages", stage
            stages.append([self._group(*place, group) for group in self._indexes(*place)])
        return stages

    def _group(self, *place: str | int) -> PlayedGroup:
        rounds = _validated(_GROUP.validate_python, self._value(), *place)
        self._figures += sum(play.size for played in rounds for play in played.plays)
        if self._figures > MOST_FIGURES:
            _refuse(_("il contient plus de chiffres que le plus long des concours"))
        return rounds

    def _keys(self, known: set[str], *place: str) -> Iterator[str]:
        """The caller reads each one's value."""
        for __ in self._items("{", "}", place):
            if not isinstance(key := self._value(), str) or not self._skip(":"):
                self._refuse_json(self._at)
            if key not in known:
                _refuse_field((*place, key))
            known.remove(key)
            yield key

    def _indexes(self, *place: str | int) -> Iterator[int]:
        for index, __ in enumerate(self._items("[", "]", place)):
            if index == MAX_STAGES:  # No stage has as many groups, either.
                _refuse_field(place)
            yield index

    def _items(self, opening: str, closing: str, place: Place) -> Iterator[None]:
        if not self._skip(opening):
            _refuse_field(place)
        if self._skip(closing):
            return
        yield
        while self._skip(","):
            yield
        if not self._skip(closing):
            self._refuse_json(self._at)

    def _value(self) -> Any:
        self._peek()
        try:
            value, self._at = self._decoder.raw_decode(self._window, self._at)
        except json.JSONDecodeError as error:
            is_cut = error.msg.startswith("Unterminated") or error.pos > len(self._window) - 10
            if is_cut and self._text.read(1):
                _refuse(_("un de ses champs dépasse deux millions de caractères"))
            self._refuse_json(error.pos)
        return value

    def _skip(self, sign: str) -> bool:
        is_there = self._peek() == sign
        self._at += is_there
        return is_there

    def _peek(self) -> str:
        """The next sign, with the longest piece after it in the window. Nothing, at the end."""
        while True:
            sign = _SIGN.search(self._window, self._at)
            self._at = sign.start() if sign else len(self._window)
            is_short = len(self._window) - self._at < LONGEST_PIECE
            if not is_short or not (more := self._text.read(LONGEST_PIECE)):
                return sign[0] if sign else ""
            self._lines_passed += self._window.count("\n", 0, self._at)
            self._window, self._at = self._window[self._at :] + more, 0

    def _refuse_json(self, position: int) -> NoReturn:
        line = 1 + self._lines_passed + self._window.count("\n", 0, position)
        _refuse(_("son JSON est illisible à la ligne %(line)s") % {"line": line})


def _small_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > MOST_KEYS:
        _refuse(_("un de ses objets a plus de %(most_keys)s champs") % {"most_keys": MOST_KEYS})
    if len(fields := dict(pairs)) < len(pairs):  # A person would read one, and the check the other.
        _refuse(_("un de ses objets a deux fois le même champ"))
    return fields


def _validated(validate: Callable[[Any], Valid], value: Any, *place: str | int) -> Valid:
    try:
        return validate(value)
    except ValidationError as error:
        _refuse_field((*place, *error.errors()[0]["loc"]))


def _refuse_field(place: Place) -> NoReturn:
    name = ".".join(str(step)[:40] for step in place)
    _refuse(_("le champ «\u00a0%(name)s\u00a0» est absent, inconnu ou invalide") % {"name": name})


def _refuse(problem: str) -> NoReturn:
    raise AuditError(
        _(
            "Ce n’est pas un fichier d’audit\u00a0: %(problem)s. Téléchargez-le à nouveau depuis "
            "la page publique du concours."
        )
        % {"problem": problem}
    ) from None
