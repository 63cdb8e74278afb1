"""A script's two files, unfolded into a whole situation for each set of levels.

See docs/developing/situations.md."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common.content import joined, read_sides

Table = dict[str, Any]

HINTS = ("where", "question", "concept", "model")
# The lists whose texts are a pool, from which each set of levels takes what it needs.
POOLS = ("given", "causes", "needs", "figures")
_SET = re.compile(r"level_(\d+)")


def read_scripts(folder: Path, language: str) -> dict[str, Table]:
    found = {}
    for file in sorted(file for file in folder.glob("*.toml") if "." not in file.stem):
        for key, rules, texts in wordings(file, language):
            found[key] = _as_situation(joined(rules, texts, f"{key}.{language}.toml"))
    return found


def wordings(file: Path, language: str = "fr") -> list[tuple[str, Table, Table]]:
    """Each set's key, rules and texts. The first has the file's name."""
    sets = list(_sets(file.stem, *read_sides(file, language)))
    for pool in POOLS:
        written = {key for *_, texts in sets for key in texts.get(pool, ())}
        if unused := written.difference(*(_keys(rules, pool) for _, rules, _ in sets)):
            raise ValueError(f"{file.name}: {pool} has no rule for {', '.join(sorted(unused))}")
    return [(key, rules, _needed(texts, rules)) for key, rules, texts in sets]


def _sets(name: str, rules: Table, texts: Table) -> Iterator[tuple[str, Table, Table]]:
    """A `level_3` table says what changes from that level on."""
    starts = sorted({int(found[1]) for key in rules if (found := _SET.fullmatch(key))})
    changes: list[tuple[Table, Table]] = [({}, {})]
    changes += [(rules.pop(f"level_{n}"), texts.pop(f"level_{n}", {})) for n in starts]
    if stray := [key for key in texts if _SET.fullmatch(key)]:
        raise ValueError(f"{name}: {stray[0]} has no rule. An empty table will do")
    if "levels" not in rules:
        if starts:
            raise ValueError(f"{name} is worded by level, and does not say its `levels`")
        yield name, rules, texts
        return
    first, last = rules.pop("levels")
    bounds = zip([first, *starts], [*(n - 1 for n in starts), last], strict=True)
    for (low, high), (new_rules, new_texts) in zip(bounds, changes, strict=True):
        rules, texts = _changed(rules, new_rules), _changed(texts, new_texts)
        own = {key: _at_level(value, low) for key, value in rules.items()}
        key = name if low == first else f"{name}_level_{low}"
        yield key, own | {"script": name, "from_level": low, "to_level": high}, texts


def _changed(table: Table, changes: Table) -> Table:
    """Tables are merged at any depth. `false` removes a table or a text; the rest is replaced."""
    merged = dict(table)
    for key, value in changes.items():
        if value is False and isinstance(table.get(key), dict | str):
            del merged[key]
        elif not isinstance(table.get(key), dict):
            merged[key] = value
        else:
            merged[key] = _changed(table[key], value)
    return merged


def _at_level(value: Any, level: int) -> Any:
    """In a list, a table that has `levels` is kept for those alone."""
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        return value
    return [
        {key: each for key, each in item.items() if key != "levels"}
        for item in value
        for low, high in [item.get("levels", (level, level))]
        if low <= level <= high
    ]


def _keys(rules: Table, pool: str) -> list[str]:
    return [item if isinstance(item, str) else item.get("key") for item in rules.get(pool, ())]


def _needed(texts: Table, rules: Table) -> Table:
    return texts | {
        pool: {key: text for key, text in texts[pool].items() if key in _keys(rules, pool)}
        for pool in POOLS
        if pool in texts
    }


def _as_situation(written: Table) -> Table:
    reasons, hints = written.pop("reasons"), written["hints"]
    if needs := written.pop("needs", None):
        named = dict.fromkeys(key for need in needs for key in _ranks(need))
        first, *others = (_as_need(need, named, reasons) for need in needs)
        hints = hints | {"model": first["hint"]}
        written |= {"model_question": first["question"], "models": first["models"]}
        written |= {"model_when": first.get("when", "True"), "other_needs": others}
    else:
        written["models"] = {
            relevance: {key: reasons[key] for key in keys}
            for relevance, keys in written["models"].items()
        }
    return written | {"hints": [hints[key] for key in HINTS]}


def _ranks(need: Table) -> dict[str, str]:
    lesser = ("acceptable", "misleading", "irrelevant")
    return {need["best"]: "best"} | {key: rank for rank in lesser for key in need.get(rank, ())}


def _as_need(need: Table, named: Table, reasons: Table) -> Table:
    """All of a situation's needs offer the same models, so that the list gives none away."""
    ranks, why = _ranks(need), reasons | {need["best"]: need["why"]}
    models: dict[str, Table] = {}
    for key in named:
        models.setdefault(ranks.get(key, "irrelevant"), {})[key] = why[key]
    own = {key: value for key, value in need.items() if key not in ("why", *ranks.values())}
    return own | {"models": models}
