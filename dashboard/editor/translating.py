"""The other languages of a teacher's scenario. A text that changes awaits its translation again,
and until every text has one, all readers get the scenario in its own language."""

import re
from collections.abc import Iterator, Mapping
from functools import reduce
from operator import getitem
from typing import Literal

from django.utils.translation import gettext as _
from pydantic import TypeAdapter, ValidationError

from arena.scenarios.contract import Json, Manifest
from arena.scenarios.formulas import FIELD, differing_fields, is_same_formula, typeset, words_in
from arena.scenarios.grammar import CONTENT_LANGUAGES
from arena.scenarios.nouns import declared_noun
from arena.scenarios.translations import (
    PROPER_NAMES,
    TRANSLATIONS,
    Catalogue,
    as_written,
    in_language,
    language_of,
    text_id,
    text_ids,
)
from common.refusals import RefusedError
from dashboard.editor.checks.checking import check_data
from dashboard.editor.models import original_in
from dashboard.editor.structure.places import FaultError, Place
from dashboard.editor.structure.situation_sets import unlike
from dashboard.editor.structure.texts import is_read

_CATALOGUES = TypeAdapter(dict[str, dict[str, str | dict[Literal["former"], str]]])
_NOUN = {("noun", "singular"), ("noun", "plural")}
_COUNTED_IN = ("units", "unit")  # These repeat the noun's plural.


def id_of(place: Place) -> str:
    return text_id(_field_of(place), place.value)


def texts_to_translate(group: Place) -> Iterator[Place]:
    noun = declared_noun(group.scenario)
    for place in group.walk():
        is_text = is_read(place) and _has_words(place.value)
        if is_text or place.path in _NOUN or _is_worded_formula(place):
            field = _field_of(place)
            is_noun_again = noun and field in _COUNTED_IN and place.value == noun.plural
            if field not in (*PROPER_NAMES, "topic") and not is_noun_again:
                yield place


def catalogue_for(scenario: Json, base: str, language: str, before: Json) -> Catalogue:
    """What `before` and the original can tell of these texts, and a gap for each of the others."""
    own = before.get(TRANSLATIONS, {}).get(language, {})
    original = original_in(base, language_of(scenario))
    known = original.get(TRANSLATIONS, {}).get(language, {})
    awaited = {key: each for key, each in own.items() if not isinstance(each, str)}
    used = text_ids(scenario)
    catalogue = {key: each for key, each in (own | known | _told(own)).items() if key in used}
    for place in texts_to_translate(Place.root(unlike(scenario, original) if known else scenario)):
        if id_of(place) not in catalogue:
            earlier = Place.root(before).at(*place.path)
            key = id_of(earlier) if isinstance(earlier.value, str) else ""
            catalogue[id_of(place)] = awaited.get(key) or {"former": own.get(key, "")}
    if (noun := declared_noun(scenario)) and (
        plural := catalogue.get(text_id("plural", noun.plural))
    ):
        repeats = used & {text_id(field, noun.plural) for field in _COUNTED_IN}
        catalogue |= dict.fromkeys(sorted(repeats), plural)
    return catalogue


def carried_over(scenario: Json, base: str, before: Json) -> Json:
    """`scenario`, with the translations that it had `before` a change."""
    translations = before.get(TRANSLATIONS, {})
    if translations and text_ids(unlike(scenario, before)) != text_ids(unlike(before, scenario)):
        translations = {code: catalogue_for(scenario, base, code, before) for code in translations}
    return as_written(scenario) | ({TRANSLATIONS: translations} if translations else {})


def with_translation(scenario: Json, base: str, language: str, told: Mapping[str, str]) -> Json:
    """`told` has texts by their id. An empty one is awaited again."""
    others = scenario.get(TRANSLATIONS, {})
    typed: Catalogue = {key: text or {"former": ""} for key, text in told.items()}
    begun = scenario | {TRANSLATIONS: {language: others.get(language, {}) | typed}}
    catalogue = catalogue_for(scenario, base, language, begun)
    return scenario | {TRANSLATIONS: others | {language: catalogue}}


def without_translation(scenario: Json, language: str) -> Json:
    kept = {code: each for code, each in scenario.get(TRANSLATIONS, {}).items() if code != language}
    return as_written(scenario) | ({TRANSLATIONS: kept} if kept else {})


def check_translations(scenario: Json, base: Manifest) -> None:
    """For a scenario that has passed `check`. A translation changes words, and nothing else."""
    try:
        translations = _CATALOGUES.validate_python(scenario.get(TRANSLATIONS, {}), strict=True)
    except ValidationError:
        cause = _("Champ translations : il faut, pour chaque langue, des textes par identifiant.")
        raise RefusedError(typeset(cause)) from None
    codes = [language_of(scenario), *translations]
    if not set(codes) <= set(CONTENT_LANGUAGES) or len(set(codes)) < len(codes):
        cause = _(
            "Champs language et translations : chaque langue figure une fois, parmi %(codes)s."
        )
        raise RefusedError(typeset(cause % {"codes": ", ".join(CONTENT_LANGUAGES)}))
    for code in translations:
        told = Place.root(in_language(scenario, code))
        for place in Place.root(scenario).walk():
            if isinstance(place.value, str) and place.path != ("language",):
                _check_text(place, reduce(getitem, place.path, told.value))
        check_data(told, base)


def _check_text(place: Place, told: str) -> None:
    if told == place.value or place.path == ("noun", "gender"):
        return
    if _is_worded_formula(place) and is_same_formula(place.value, told):
        return
    is_text = place.shape.kind in ("text", "template") and not place.wording.among
    if not is_text or _field_of(place) in (*PROPER_NAMES, "key", "topic"):
        raise FaultError(place, _("ce champ ne se traduit pas"))
    if place.shape.kind == "template":
        try:
            fields = differing_fields(place.value, told)
        except ValueError:
            raise FaultError(place, _("dans la traduction, une accolade est mal écrite")) from None
        if fields:
            cause = _("la traduction doit citer les mêmes chiffres entre accolades : %(fields)s")
            raise FaultError(place, cause % {"fields": ", ".join(fields)[:200]})


def _is_worded_formula(place: Place) -> bool:
    """Such as `', sans la banque' if rescued else ''`, which several texts then share."""
    return place.shape.kind == "formula" and any(
        " " in each for each in words_in(place.value or "0")
    )


def _told(catalogue: Catalogue) -> Catalogue:
    return {key: each for key, each in catalogue.items() if isinstance(each, str)}


def _field_of(place: Place) -> str:
    return next(key for key in reversed(place.path) if isinstance(key, str))


def _has_words(text: str) -> bool:
    """A lone figure has none, but a conditional sentence does."""
    return bool(re.search(r"[^\W\d]{2}|['\"]", FIELD.sub(_quoted_in, text)))


def _quoted_in(field: re.Match[str]) -> str:
    return "" if field[3] else re.sub(r"[^'\"]", "", field[1])
