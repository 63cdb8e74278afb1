"""Changing a word in every text, with the article or the « de » that comes before it."""

import re
from typing import Any

from django.utils.translation import gettext as _

from arena.scenarios.contract import Json
from arena.scenarios.formulas import FIELD, typeset
from arena.scenarios.grammar import Grammar, grammar_of
from arena.scenarios.nouns import Gender, Noun, cased_like, grammar_in, noun_of
from common.languages import SOURCE_LANGUAGE
from common.refusals import RefusedError
from dashboard.editor.structure.places import Place, quoted
from dashboard.editor.structure.texts import is_read

_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_GENDERS: tuple[Gender, ...] = ("masculine", "feminine")


class Renaming:
    """Replaces whole words in all that people read, and never in a key or a formula."""

    def __init__(
        self,
        words: dict[str, str],
        gender: Gender | None = None,
        aspirated: bool = False,
        grammar: Grammar | None = None,
    ) -> None:
        self._grammar = grammar = grammar or grammar_of(SOURCE_LANGUAGE)
        leading = grammar.leading_words
        self._leading = {form: word for word, forms in leading.items() for form in forms}
        self._words = {_plain(old): new.replace("'", "’") for old, new in words.items()}
        self._old = re.compile(
            rf"{grammar.naming.pattern}|(?<!\w)(?P<leading>{_any_of(self._leading)})?"
            rf"(?P<word>{_any_of(self._words)})(?!\w)",
            re.IGNORECASE,
        )
        self._gender, self._aspirated = gender, aspirated
        self.count = 0

    def apply(self, place: Place) -> Any:
        value = place.value
        if isinstance(value, dict):
            return {each.path[-1]: self.apply(each) for each in place.children()}
        if isinstance(value, list):
            return value if place.wording.among else [self.apply(each) for each in place.children()]
        if not is_read(place):
            return value
        return self._in_template(value) if place.shape.kind == "template" else self.in_text(value)

    def in_text(self, text: str) -> str:
        return self._old.sub(self._replacement, text)

    def _in_template(self, template: str) -> str:
        pieces, start = [], 0
        for field in FIELD.finditer(template):
            pieces.append(self.in_text(template[start : field.start()]))
            pieces.append(_QUOTED.sub(lambda words: self.in_text(words[0]), field[0]))
            start = field.end()
        return "".join(pieces) + self.in_text(template[start:])

    def _replacement(self, found: re.Match[str]) -> str:
        new = self._words.get(_plain(found["word"] or ""))
        if not new:  # A field that names the product.
            return found[0]
        self.count += 1
        new, leading = cased_like(found["word"], new), found["leading"]
        return cased_like(leading, self._before(new, _plain(leading))) + new if leading else new

    def _before(self, new: str, leading: str) -> str:
        """With no gender given, the new word keeps that of the old, if its article tells it."""
        if not (word := self._leading.get(leading)):  # A letter that matches only by its case.
            return leading
        known = self._grammar.leading_words[word]
        told = [each for n, each in enumerate(_GENDERS) if leading in known[n::2]]
        forms = {
            Noun(singular=new, plural=new, gender=gender, aspirated=self._aspirated).after(
                word, self._grammar
            )
            for gender in ([self._gender] if self._gender else told)
        }
        if len(forms) > 1:
            cause = _("Précisez le genre de %(new)s : il faut accorder %(leading)s.") % {
                "new": quoted(new),
                "leading": quoted(leading),
            }
            raise RefusedError(typeset(cause))
        return forms.pop()


def renaming_to(noun: Noun, scenario: Json) -> Renaming:
    """For the texts that spell the product's name out, where others have a field."""
    old = noun_of(scenario)
    words = {old.singular: noun.singular, old.plural: noun.plural}
    return Renaming(words, noun.gender, noun.aspirated, grammar_in(scenario))


def with_noun(scenario: Json, noun: Noun) -> Json:
    old = noun_of(scenario)
    renamed: Json = renaming_to(noun, scenario).apply(Place.root(scenario))
    for key, product in scenario["products"].items():
        if product["units"] == old.plural:
            renamed["products"][key]["units"] = noun.plural
        if old.singular != noun.singular and _plain(product["name"]).startswith(old.singular):
            renamed["products"][key]["name"] = cased_like("A", noun.singular)
    return renamed | {"noun": noun.model_dump(exclude_defaults=True) | {"gender": noun.gender}}


def names_the_product(word: str, scenario: Json) -> bool:
    noun = noun_of(scenario)
    return _plain(word) in (_plain(noun.singular), _plain(noun.plural))


def _plain(text: str) -> str:
    return re.sub(r"\s+", " ", text.lower().replace("'", "’"))


def _any_of(texts: dict[str, str]) -> str:
    """The longest first, with either apostrophe and any kind of space."""
    escaped = (re.escape(text) for text in sorted(texts, key=len, reverse=True))
    return "|".join(escaped).replace("’", "[’']").replace("\\ ", r"\s+")
