"""The word for what a company sells, and the fields through which texts name it.

`[Un produit] [vendu|vendue]` reads « Une brioche vendue » or « Un album vendu », and
`[A product] sold` reads "An album sold". The fields are those of the scenario's `Grammar`.
"""

import re
from functools import partial
from typing import Any, Literal

from arena.engine.inputs.schema import Data
from arena.scenarios.grammar import Grammar, grammar_of
from arena.scenarios.translations import Json, language_of
from common.languages import SOURCE_LANGUAGE

Gender = Literal["masculine", "feminine"]

_WORDS = r"""([^\[\]|{}'"\\]*)"""  # With no quote or brace, a choice cannot reshape a formula.
_AGREEING = re.compile(rf"\[{_WORDS}\|{_WORDS}\]")
# The word lands in texts that hold formulas, and must stay a word there.
_AS_PLAIN_TEXT = str.maketrans("'", "’", '{}"\\[]\n')


class Noun(Data):
    singular: str
    plural: str
    gender: Gender = "masculine"
    aspirated: bool = False  # « Le haricot » and « le yaourt », against « l’huile ».

    def after(self, leading: str, grammar: Grammar) -> str:
        """The form that `leading` takes before this noun, with its space if it has one."""
        is_aspirated = self.aspirated and grammar.has_genders
        has_vowel = grammar.starts_with_vowel(self.singular) and not is_aspirated
        return grammar.leading_words[leading][(self.gender == "feminine") + 2 * has_vowel]

    def named_in(self, value: Any, grammar: Grammar | None = None) -> Any:
        """A text, or every text of some data, with its fields filled."""
        grammar = grammar or grammar_of(SOURCE_LANGUAGE)
        if isinstance(value, str) and "[" in value:
            named = grammar.naming.sub(partial(self._name, grammar), value)
            return _AGREEING.sub(self._agree, named)
        if isinstance(value, dict):
            return {key: self.named_in(each, grammar) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.named_in(each, grammar) for each in value]
        return value

    def _name(self, grammar: Grammar, field: re.Match[str]) -> str:
        leading, is_plural = field.groups()
        word = (self.plural if is_plural else self.singular).translate(_AS_PLAIN_TEXT)
        before = self.after(leading.lower(), grammar) if leading else ""
        return cased_like(field[0][1], before + word)

    def _agree(self, field: re.Match[str]) -> str:
        return field[2 if self.gender == "feminine" else 1]


def cased_like(model: str, text: str) -> str:
    return text[:1].upper() + text[1:] if model[0].isupper() else text


def declared_noun(scenario: Json) -> Noun | None:
    """A scenario that borrows another's data and sells something else has not declared its own."""
    noun = scenario.get("noun")
    return Noun.model_validate(noun) if noun and noun["plural"] == _plural(scenario) else None


def noun_of(scenario: Json) -> Noun:
    plural = _plural(scenario)
    singular = grammar_in(scenario).singular_of(plural)
    return declared_noun(scenario) or Noun(singular=singular, plural=plural)


def grammar_in(scenario: Json) -> Grammar:
    return grammar_of(language_of(scenario))


def with_product_named(value: Any, scenario: Json) -> Any:
    return noun_of(scenario).named_in(value, grammar_in(scenario))


def _plural(scenario: Json) -> str:
    return str(next(iter(scenario["products"].values()))["units"])
