"""Comparing names as people write them."""

import re
import unicodedata


def folded(name: str) -> str:
    """The same for `Léa-Marie` and `lea marie`."""
    plain = unicodedata.normalize("NFKD", name).casefold().replace("œ", "oe").replace("æ", "ae")
    return "".join(filter(str.isalnum, plain))


def in_any_order(name: str) -> tuple[str, ...]:
    """The same for `MARTIN Léa` and `Lea Martin`."""
    return tuple(sorted(filter(None, map(folded, re.split(r"[\s-]+", name)))))
