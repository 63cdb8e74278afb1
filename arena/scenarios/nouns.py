"""The word for what a company sells, and the fields through which texts name it.

`[Un produit] [vendu|vendue]` reads « Une brioche vendue » or « Un album vendu ».
"""

import re
from functools import cached_property
from typing import Any, Literal
from unicodedata import normalize

from arena.engine.inputs.schema import Data
from arena.scenarios.contract import Json
from arena.scenarios.formulas import guessed_singular

Gender = Literal["masculine", "feminine"]

# Each word that agrees with the next: in the masculine, in the feminine, and each before a vowel.
LEADING_WORDS = {
    "un": ("un ", "une ", "un ", "une "),
    "aucun": ("aucun ", "aucune ", "aucun ", "aucune "),
    "le": ("le ", "la ", "l’", "l’"),
    "du": ("du ", "de la ", "de l’", "de l’"),
    "au": ("au ", "à la ", "à l’", "à l’"),
    "ce": ("ce ", "cette ", "cet ", "cette "),
    "son": ("son ", "sa ", "son ", "son "),
    "de": ("de ", "de ", "d’", "d’"),
    "que": ("que ", "que ", "qu’", "qu’"),
}
NAMING = re.compile(rf"\[(?:({'|'.join(LEADING_WORDS)}) )?produit(s?)\]", re.IGNORECASE)
_WORDS = r"""([^\[\]|{}'"\\]*)"""  # With no quote or brace, a choice cannot reshape a formula.
_AGREEING = re.compile(rf"\[{_WORDS}\|{_WORDS}\]")
# The word lands in texts that hold formulas, and must stay a word there.
_AS_PLAIN_TEXT = str.maketrans("'", "’", '{}"\\[]\n')


class Noun(Data):
    singular: str
    plural: str
    gender: Gender = "masculine"
    aspirated: bool = False  # « Le haricot » and « le yaourt », against « l’huile ».

    @cached_property
    def elides(self) -> bool:
        return not self.aspirated and normalize("NFD", self.singular[:1].lower())[:1] in "aeiouyhœæ"

    def after(self, leading: str) -> str:
        """The form that `leading` takes before this noun, with its space if it has one."""
        return LEADING_WORDS[leading][(self.gender == "feminine") + 2 * self.elides]

    def named_in(self, value: Any) -> Any:
        """A text, or every text of some data, with its fields filled."""
        if isinstance(value, str):
            return _AGREEING.sub(self._agree, NAMING.sub(self._name, value))
        if isinstance(value, dict):
            return {key: self.named_in(each) for key, each in value.items()}
        return [*map(self.named_in, value)] if isinstance(value, list | tuple) else value

    def _name(self, field: re.Match[str]) -> str:
        leading, is_plural = field.groups()
        word = (self.plural if is_plural else self.singular).translate(_AS_PLAIN_TEXT)
        return cased_like(field[0][1], (self.after(leading.lower()) if leading else "") + word)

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
    return declared_noun(scenario) or Noun(singular=guessed_singular(plural), plural=plural)


def _plural(scenario: Json) -> str:
    return str(next(iter(scenario["products"].values()))["units"])
