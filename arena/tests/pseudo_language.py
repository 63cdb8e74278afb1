"""A scenario whose "English" is its French in capitals, with other lengths, whatever is shipped."""

import re
from functools import cache
from pathlib import Path

from arena.scenarios.formulas import FIELD
from arena.scenarios.registry import installed_scenarios
from arena.scenarios.translations import as_written, in_every_language
from common.content import Translated, read_toml

MARK = "¤"


def mapped(value, change):
    if isinstance(value, dict):
        return {key: mapped(each, change) for key, each in value.items()}
    if isinstance(value, list):
        return [mapped(each, change) for each in value]
    return change(value) if isinstance(value, str) else value


def pseudo(text):
    """Short texts grow most, so that nothing can depend on their length unnoticed."""
    if text.startswith("'"):  # A formula.
        return re.sub(r"'[^']+'", lambda phrase: phrase[0].upper(), text)
    words = re.sub(
        rf"{FIELD.pattern}|(\[[^\]]*\])|[^{{\[]+",
        lambda part: part[0] if part[1] else "[product]" if part[4] else part[0].upper(),
        text,
    )
    return MARK * max(1, 9 - len(text) % 9) + words


@cache
def bilingual(scenario):
    texts = set()
    for file in (Path(__file__).parents[1] / "scenarios").rglob("*.fr.toml"):
        mapped(read_toml(file), texts.add)
    texts -= {"", "masculine", "feminine"}
    french = as_written(installed_scenarios()[scenario].parameters())
    english = mapped(french, lambda text: Translated(pseudo(text)) if text in texts else text)
    return in_every_language({"fr": french, "en": english}.get)
