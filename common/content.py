"""Shipped content: a file of rules, `price_war.toml`, and its texts, `price_war.fr.toml`."""

import tomllib
from pathlib import Path
from typing import Any


def read_content(file: Path, language: str = "fr") -> dict[str, Any]:
    """The rules in `file`, with the texts beside it in their places."""
    texts = file.with_suffix(f".{language}.toml")
    return dict(_joined(_read(file), _read(texts) if texts.exists() else {}, texts.name))


def read_folder(folder: Path, language: str = "fr") -> dict[str, dict[str, Any]]:
    """The content of each file of rules, by its name, in alphabetical order."""
    files = sorted(file for file in folder.glob("*.toml") if "." not in file.stem)
    return {file.stem: read_content(file, language) for file in files}


def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _joined(rules: Any, texts: Any, place: str) -> Any:
    if not isinstance(texts, dict) or not isinstance(rules, dict | list):
        raise ValueError(f"{place} is also set in the rules")
    if isinstance(rules, dict):
        return rules | {
            key: _joined(rules[key], text, f"{place}: {key}") if key in rules else text
            for key, text in texts.items()
        }
    unused = dict(texts)

    def worded(item: Any) -> Any:
        """In a list, a table is known by its `key`, and a bare key stands for its text."""
        if isinstance(item, dict):
            return _joined(item, unused.pop(item.get("key"), {}), f"{place}: {item.get('key')}")
        if isinstance(item, str) and item not in unused:
            raise ValueError(f"{place} has no text for {item}")
        if isinstance(item, list):
            return [*map(worded, item)]
        return unused.pop(item) if isinstance(item, str) else item

    items = worded(rules)
    if unused:
        raise ValueError(f"{place} has no rule for {', '.join(unused)}")
    return items
