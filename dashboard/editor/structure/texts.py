"""The texts of a scenario that people read, and those that a copy has kept from its original."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from arena.scenarios.contract import Json
from arena.scenarios.formulas import FIELD
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import in_language, languages_of
from dashboard.editor.structure.places import Place


class KeptTexts(NamedTuple):
    entry: Place  # What one form edits.
    kept: list[tuple[str, str]]  # Where each stands, and what it says.
    total: int
    is_outdated: bool  # The original has since corrected one of them.


def is_read(place: Place) -> bool:
    wording = place.wording
    if place.shape.kind == "template":
        return bool(place.value)
    is_worded = wording.label and not wording.among and not wording.cents
    return bool(place.shape.kind == "text" and place.value and is_worded)


def texts_in(group: Place) -> Iterator[Place]:
    """A lone figure is no text, and neither is a topic, which no pupil sees."""
    for place in group.walk():
        is_shown = is_read(place) and place.path[-1] != "topic"
        if is_shown and re.search(r"\w\w", FIELD.sub("", place.value)):
            yield place


def entries_of(part: Place) -> list[Place]:
    """The part itself, unless each of its entries has a form of its own."""
    is_listed = part.shape.item and part.shape.item.kind == "record"
    return list(part.children()) if is_listed else [part]


def kept_texts(part: Place, base: str) -> Iterator[KeptTexts]:
    """Compared by their words, not by their place, so that a duplicate's count too."""
    for entry in entries_of(part):
        texts = list(texts_in(entry))
        if kept := [text for text in texts if _is_original(text.value, base)]:
            yield KeptTexts(
                entry,
                [(_label_within(entry, text), text.as_read) for text in kept],
                len(texts),
                any(text.value not in _texts_of(base) for text in kept),
            )


def stale_variants(scenario: Json, base: str) -> list[Place]:
    """Situations whose story was rewritten, while some teams would still read the former one."""
    stale, told = [], dict[str, str]()
    for situation in Place.root(scenario).child("situations").children():
        if variant := situation.value.get("otherwise"):
            story, other = situation.value["story"], variant["story"]
            is_borrowed = told.setdefault(other, story) != story or _is_original(other, base)
            if is_borrowed and not _is_original(story, base):
                stale.append(situation)
    return stale


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def _is_original(text: str, base: str) -> bool:
    return text in _texts_of(base) or digest(text) in _former_texts()


@cache
def _texts_of(base: str) -> set[str]:
    original = installed_scenarios()[base].parameters()
    versions = (in_language(original, code) for code in languages_of(original))
    return {text.value for version in versions for text in texts_in(Place.root(version))}


@cache
def _former_texts() -> set[str]:
    listed = (files("dashboard.editor.structure") / "former_texts.txt").read_text(encoding="utf-8")
    return set(re.sub("#.*", "", listed).split())


def _label_within(entry: Place, text: Place) -> str:
    return text.trail.removeprefix(f"{entry.trail} › ")
