"""A scenario in several languages. Its parameters are written in one, and carry the others.

A translation is found by the digest of the text that it translates. It therefore follows a text
that is moved or copied, and no longer applies to one that has been reworded.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

from arena.scenarios.formulas import Facts
from arena.scenarios.grammar import CONTENT_LANGUAGES
from common.content import Translated
from common.languages import SOURCE_LANGUAGE, language

Json = dict[str, Any]
# By `text_id`. A text that awaits its translation has `{"former": the one that it had, or ""}`.
Catalogue = dict[str, str | dict[str, str]]

LANGUAGE, TRANSLATIONS = "language", "translations"  # Their keys among the parameters.
# A game stores the names of its companies and its people, and everyone calls them the same.
PROPER_NAMES = ("companies", "names")


def text_id(field: str, text: str) -> str:
    """With the name of its field, so that a key which is spelt like a text is left alone."""
    return hashlib.sha256(f"{field}\n{text}".encode(errors="replace")).hexdigest()[:12]


def in_every_language(read: Callable[[str], Json]) -> Json:
    """The parameters of a scenario whose files `read` reads in one language."""
    written, translations = read(SOURCE_LANGUAGE), {}
    for code in CONTENT_LANGUAGES:
        if code != SOURCE_LANGUAGE:
            catalogue: Catalogue = {}
            for field, text, other in _pairs(written, read(code)):
                if isinstance(other, Translated) and field not in (*PROPER_NAMES, "speaker_look"):
                    catalogue.setdefault(text_id(field, text), str(other))
            if catalogue:
                translations[code] = catalogue
    return written | ({TRANSLATIONS: translations} if translations else {})


def language_of(parameters: Json) -> str:
    return str(parameters.get(LANGUAGE, SOURCE_LANGUAGE))


def languages_of(parameters: Json) -> tuple[str, ...]:
    """Its own, then each translation that is whole: no text is awaited, and none has changed."""
    translations = parameters.get(TRANSLATIONS, {})
    ids = text_ids(parameters) if translations else set()
    whole = [
        code
        for code, catalogue in translations.items()
        if ids >= catalogue.keys() and all(isinstance(each, str) for each in catalogue.values())
    ]
    return language_of(parameters), *whole


def text_ids(parameters: Json) -> set[str]:
    texts: set[tuple[str, str]] = set()

    def gather(field: str, value: Any) -> None:
        if isinstance(value, str):
            texts.add((field, value))
        elif isinstance(value, dict):
            for key, each in value.items():
                gather(key, each)
        elif isinstance(value, list | tuple):
            for each in value:
                gather(field, each)

    gather("", as_written(parameters))
    return {text_id(field, text) for field, text in texts}


def as_written(parameters: Json) -> Json:
    return {key: value for key, value in parameters.items() if key != TRANSLATIONS}


def in_language(parameters: Json, code: str) -> Json:
    """The same figures, with the texts of one of its languages and no other."""
    written = as_written(parameters)
    if code == language_of(parameters):
        return written
    return dict(_translated(written, parameters[TRANSLATIONS][code], "")) | {LANGUAGE: code}


def for_reader(parameters: Json) -> Json:
    code = language()
    is_translated = code != language_of(parameters) and code in languages_of(parameters)
    return in_language(parameters, code) if is_translated else as_written(parameters)


def rewritten_in(parameters: Json, code: str) -> Json:
    """The same scenario, of which the translation into `code` is now the original."""
    if code not in languages_of(parameters)[1:]:
        return parameters
    written, catalogues = as_written(parameters), parameters[TRANSLATIONS]
    rewritten, own = in_language(parameters, code), language_of(parameters)
    translations: dict[str, Catalogue] = {each: {} for each in (own, *catalogues) if each != code}
    for field, text, new in _pairs(written, rewritten):
        if (old_id := text_id(field, text)) in catalogues[code]:
            for each, catalogue in translations.items():
                told = text if each == own else catalogues[each].get(old_id, {"former": ""})
                catalogue.setdefault(text_id(field, new), told)
    return rewritten | {TRANSLATIONS: translations}


def facts_in_words(rules: object, facts: Facts) -> Facts:
    """A few facts are words, such as `units`. Rules that have translations word them again."""
    reword: Callable[[Facts], Facts] = getattr(rules, "facts_in_words", dict)
    return reword(facts)


def _pairs(one: Any, other: Any, field: str = "") -> Iterator[tuple[str, str, str]]:
    """The strings that stand at the same place in both, each with the name of its field."""
    if isinstance(one, str):
        yield field, one, other
    elif isinstance(one, dict):
        for key, each in one.items():
            yield from _pairs(each, other[key], key)
    elif isinstance(one, list | tuple) and len(one) == len(other):
        for pair in zip(one, other, strict=True):
            yield from _pairs(*pair, field)


def _translated(value: Any, catalogue: Catalogue, field: str) -> Any:
    if isinstance(value, str):
        told = catalogue.get(text_id(field, value))
        return told if isinstance(told, str) else value
    if isinstance(value, dict):
        return {key: _translated(each, catalogue, key) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_translated(each, catalogue, field) for each in value]
    return value
