"""What the product has to say later is stored as a key and its figures, and worded when shown."""

from collections.abc import Callable, Mapping
from typing import Any

from common.languages import Text

# A plain string is a sentence that release 0.1.0 stored, and is shown as it is.
Phrase = tuple[str, dict[str, Any]] | str
# A sentence with named placeholders, or a function of the figures where they need more than that.
Wordings = Mapping[str, Text | Callable[..., str]]


def worded(phrase: Phrase, wordings: Wordings, **writers: Callable[[Any], object]) -> str:
    """`writers` turn the figures of their name into words, as for a date or a team's key."""
    if isinstance(phrase, str):
        return phrase
    key, stored = phrase
    figures = stored | {name: writers[name](stored[name]) for name in writers.keys() & stored}
    wording = wordings[key]
    return wording(**figures) if callable(wording) else wording % figures
