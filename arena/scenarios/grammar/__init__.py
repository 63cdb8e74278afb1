"""What the texts of scenarios need to know of a language. Each has one file in this folder."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path
from unicodedata import normalize

from arena.engine.inputs.schema import Data
from common.languages import SOURCE_LANGUAGE
from common.numbers import NO_BREAK_SPACE, THIN_SPACE

_FOLDER = Path(__file__).parent
CONTENT_LANGUAGES = sorted(file.stem for file in _FOLDER.glob("*.toml"))


class Grammar(Data):
    singular_field: str  # The word that stands for the product, in square brackets.
    plural_field: str
    examples: tuple[str, ...]  # The fields that the editor shows to a teacher.
    sample: str  # With it, the editor shows how a new noun reads.
    # Each word that agrees with the next: masculine, feminine, then both again before a vowel.
    leading_words: dict[str, tuple[str, str, str, str]]
    vowel: re.Pattern[str]  # How a noun that takes those last two begins, accents aside.
    article: re.Pattern[str]  # The editor refuses a noun that begins with one.
    has_genders: bool = False  # Without them, a noun's `gender` and `aspirated` are not read.
    plural_ending: re.Pattern[str]  # For a scenario that names its product in the plural only.
    irregular_singulars: dict[str, str] = {}  # By plural.
    of_name: tuple[str, str]  # "Of" before a first name, then before one that has `name_vowel`.
    name_vowel: re.Pattern[str] | None = None
    no_break_space: re.Pattern[str] | None = None  # The plain spaces that become one.
    thin_space: re.Pattern[str] | None = None

    @cached_property
    def naming(self) -> re.Pattern[str]:
        """A field that names the product: its leading word, then the plural if it has that."""
        words = f"(?:({self.plural_field})|{self.singular_field})"
        return re.compile(rf"\[(?:({'|'.join(self.leading_words)}) )?{words}\]", re.IGNORECASE)

    def starts_with_vowel(self, noun: str) -> bool:
        return _begins(self.vowel, noun)

    def singular_of(self, plural: str) -> str:
        return self.irregular_singulars.get(plural) or self.plural_ending.sub("", plural)

    def of(self, name: str) -> str:
        return self.of_name[_begins(self.name_vowel, name)] + name

    def typeset(self, text: str) -> str:
        if self.no_break_space:
            text = self.no_break_space.sub(NO_BREAK_SPACE, text)
        return self.thin_space.sub(THIN_SPACE, text) if self.thin_space else text


@cache
def grammar_of(language: str) -> Grammar:
    """A language that only the interface has is read with the content's own."""
    known = language if language in CONTENT_LANGUAGES else SOURCE_LANGUAGE
    return Grammar.model_validate(tomllib.loads((_FOLDER / f"{known}.toml").read_text("utf-8")))


def _begins(start: re.Pattern[str] | None, word: str) -> bool:
    return bool(start and start.match(normalize("NFD", word.lower())))
