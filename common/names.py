"""Tidying and comparing names as people write them."""

import re
import unicodedata
from typing import TYPE_CHECKING, Any

from django.db import models

if TYPE_CHECKING:
    _Field = models.TextField[str, str]
else:
    _Field = models.TextField

LONGEST_SEARCH = 80
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,200}")


def composed(text: str) -> str:
    """Unicode's form NFC, a piece at a time: a run of accents costs the square of its length."""
    return _ACCENTED.sub(lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def one_line(text: str) -> str:
    """With single spaces, and nothing invisible."""
    spaced = " ".join(composed(text).split())
    return spaced if spaced.isprintable() else "".join(filter(str.isprintable, spaced)).strip()


def folded(name: str) -> str:
    """The same for `Léa-Marie` and `lea marie`."""
    plain = unicodedata.normalize("NFKD", name).casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(filter(str.isalnum, plain))


def bare_words(text: str) -> str:
    """In lower case, with no accent or punctuation, and single spaces between them."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join(re.findall(r"\w+", "".join(c for c in letters if not unicodedata.combining(c))))


def in_any_order(name: str) -> tuple[str, ...]:
    """The same for `MARTIN Léa` and `Lea Martin`."""
    return tuple(sorted(filter(None, map(folded, re.split(r"[\s-]+", name)))))


class FoldedName(_Field):
    """The row's `name`, folded, for the database to search and sort whatever the accents."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return folded(model_instance.name)


class NameSearch:
    """Finds the names that have every word typed, whatever their order, case and accents."""

    def __init__(self, typed: str) -> None:
        self.typed = typed[:LONGEST_SEARCH]
        self.words = in_any_order(self.typed)

    def finds(self, name: str) -> bool:
        plain = folded(name)
        return all(word in plain for word in self.words)

    def condition(self) -> models.Q:
        """For rows that have a `folded_name`."""
        return models.Q(*(("folded_name__contains", word) for word in self.words))
