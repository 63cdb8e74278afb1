"""Shipped content: a file of rules, `price_war.toml`, and its texts, `price_war.fr.toml`."""

import tomllib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar

from common import languages
from common.languages import SOURCE_LANGUAGE

T = TypeVar("T")


class Translated(str):
    """A text that comes from a translation's file."""


def read_content(file: Path, language: str = SOURCE_LANGUAGE) -> dict[str, Any]:
    """The rules in `file`, with the texts beside it. One that `language` lacks stays in French."""
    return dict(joined(*read_sides(file, language), texts_file(file, SOURCE_LANGUAGE).name))


def read_sides(file: Path, language: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The rules and the texts, before they are joined."""
    source = texts_file(file, SOURCE_LANGUAGE)
    texts = read_toml(source) if source.exists() else {}
    if language != SOURCE_LANGUAGE and (translation := texts_file(file, language)).exists():
        texts = _overlaid(texts, read_toml(translation))
    return read_toml(file), texts


def read_folder(folder: Path, language: str = SOURCE_LANGUAGE) -> dict[str, dict[str, Any]]:
    """The content of each file of rules, by its name, in alphabetical order."""
    files = sorted(file for file in folder.glob("*.toml") if "." not in file.stem)
    return {file.stem: read_content(file, language) for file in files}


def per_language(read: Callable[[str], T]) -> Callable[[], T]:
    """Turns a function of a language into one of no argument: it runs once for each reader's."""
    remembered = cache(read)

    @wraps(read)
    def for_reader() -> T:
        return remembered(languages.language())

    return for_reader


def texts_file(rules: Path, language: str) -> Path:
    return rules.with_suffix(f".{language}.toml")


def read_toml(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _overlaid(text: Any, translation: Any) -> Any:
    if type(translation) is not type(text):
        return text
    if isinstance(text, dict):
        return {key: _overlaid(each, translation.get(key)) for key, each in text.items()}
    if isinstance(text, list):
        return [_overlaid(each, each) for each in translation]
    return Translated(translation) if isinstance(text, str) else translation


def joined(rules: Any, texts: Any, place: str) -> Any:
    if not isinstance(texts, dict) or not isinstance(rules, dict | list):
        raise ValueError(f"{place} is also set in the rules")
    if isinstance(rules, dict):
        return rules | {
            key: joined(rules[key], text, f"{place}: {key}") if key in rules else text
            for key, text in texts.items()
        }
    unused = dict(texts)

    def worded(item: Any) -> Any:
        """In a list, a table is known by its `key`, and a bare key stands for its text."""
        if isinstance(item, dict):
            return joined(item, unused.pop(item.get("key"), {}), f"{place}: {item.get('key')}")
        if isinstance(item, str) and item not in unused:
            raise ValueError(f"{place} has no text for {item}")
        if isinstance(item, list):
            return [*map(worded, item)]
        return unused.pop(item) if isinstance(item, str) else item

    items = worded(rules)
    if unused:
        raise ValueError(f"{place} has no rule for {', '.join(unused)}")
    return items
