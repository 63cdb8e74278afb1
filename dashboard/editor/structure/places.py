"""One spot in a scenario's data: its value, its shape, and what a teacher calls it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from arena.scenarios.contract import Json
from arena.scenarios.formulas import FIELD, typeset
from arena.scenarios.translations import as_written
from common import wording as punctuation
from common.refusals import RefusedError
from dashboard.editor.structure.shapes import Shape, scenario_shape
from dashboard.editor.structure.wording import FieldWording, book, name_of, readable, vocabulary

Key = str | int
Path = tuple[Key, ...]

_UNWORDED = FieldWording(long=True)
_LEVER_FIGURES = [f"levers.*.{name}" for name in ("unit", "minimum", "maximum", "neutral")]


@dataclass(frozen=True)
class Place:
    shape: Shape
    value: Any  # None where the data has nothing.
    scenario: Json
    parent: "Place | None" = None
    path: Path = ()
    pattern: str = ""

    @classmethod
    def root(cls, scenario: Json) -> "Place":
        """Without its translations, which `library.save` carries over."""
        return cls(scenario_shape(), as_written(scenario), scenario)

    @cached_property
    def wording(self) -> FieldWording:
        return book().fields.get(self.pattern, _UNWORDED)

    @property
    def names(self) -> Mapping[str, str]:
        return vocabulary(self.wording.among, self.scenario) if self.wording.among else {}

    @property
    def is_shown(self) -> bool:
        wording, levers = self.wording, self.scenario["levers"]
        if self.pattern in _LEVER_FIGURES:
            return levers[self.path[1]]["kind"] in ("money", "count")
        is_choice_of_lever = wording.cents and isinstance(self.value, str)
        is_idle = wording.lever and wording.lever not in levers
        is_idle = is_idle or (wording.stocked and self.scenario.get("trade") == "services")
        is_idle = is_idle or (wording.several_products and len(self.scenario["products"]) == 1)
        is_idle = is_idle or (wording.needs and not self.scenario.get(wording.needs))
        is_idle = is_idle or bool(self.scenario.get(wording.unless))
        is_idle = is_idle or (wording.if_set and self.value is None)
        return bool(wording.label) and not is_choice_of_lever and not is_idle

    @property
    def keys(self) -> Sequence[Key]:
        if isinstance(self.value, dict):
            return list(self.value)
        return range(len(self.value)) if isinstance(self.value, list) else ()

    def child(self, key: Key) -> "Place":
        shape = self.shape.item or self.shape.parts[key]
        value = self.value[key] if key in self.keys else None
        if shape.kind == "either":
            is_text = isinstance(value, str)
            fitting = [each for each in shape.options if (each.kind == "text") == is_text]
            shape = (fitting or shape.options)[0]
        pattern = f"{self.pattern}.{'*' if self.shape.item else key}".removeprefix(".")
        return Place(shape, value, self.scenario, self, (*self.path, key), pattern)

    def children(self) -> Iterator["Place"]:
        return map(self.child, self.keys)

    def walk(self) -> Iterator["Place"]:
        yield self
        for child in self.children():
            yield from child.walk()

    def at(self, *path: Key) -> "Place":
        """Or the last place on the way there that the schema knows."""
        if path and (self.shape.item or path[0] in self.shape.parts):
            return self.child(path[0]).at(*path[1:])
        return self

    @property
    def label(self) -> str:
        if not self.parent:
            return _("Scénario")
        key = self.path[-1]
        if not self.parent.shape.item:
            return self.wording.label or str(key)
        if name := name_of(self.value):
            return readable(name, self.scenario)
        if isinstance(key, int):
            return (
                f"{self.wording.label} {key + 1}"
                if self.wording.label
                else _("Ligne %(number)s") % {"number": key + 1}
            )
        with suppress(AttributeError):  # The vocabulary may be the very thing that is malformed.
            return self.parent.names.get(key, key)
        return key

    @property
    def as_read(self) -> str:
        """A text, with gaps for a team's figures."""
        words = readable(self.value, self.scenario)
        return typeset(FIELD.sub("…", words) if self.shape.kind == "template" else words)

    @property
    def trail(self) -> str:
        label = Truncator(printable(self.label)).chars(50)
        return f"{self.parent.trail} › {label}" if self.parent and self.parent.parent else label

    def replaced(self, value: Any) -> Json:
        """A copy of the whole scenario, with `value` here."""
        if not self.parent:
            return dict(value)
        siblings = self.parent.value.copy()
        siblings[self.path[-1]] = value
        return self.parent.replaced(siblings)


class FaultError(RefusedError):
    """Names the field and the cause."""

    def __init__(self, place: Place, cause: str) -> None:
        self.path, self.cause = place.path, typeset(f"{cause[0].upper()}{cause[1:]}.")
        super().__init__(typeset(punctuation.labelled(place.trail, f"{cause}.")))


def printable(text: str, longest: int = 200) -> str:
    return "".join(
        each if each.isprintable() or each in "\u00a0\u202f" else " " for each in text[:longest]
    )


def quoted(value: object) -> str:
    return punctuation.quoted(Truncator(printable(str(value))).chars(40))
