"""Changes that are not a form's: each returns a new scenario, which has yet to be checked."""

import re
from itertools import count
from typing import Any

from arena.scenarios.contract import Json
from dashboard.editor.formula_checks import FIELD
from dashboard.editor.places import Key, Place
from dashboard.editor.wording import NAMING_FIELDS

_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")


def with_twin(entry: Place) -> tuple[Json, Key]:
    """The scenario with a copy of `entry` at the end of its collection, and the copy's key."""
    assert entry.parent
    twin, siblings = dict(entry.value), entry.parent.value
    name = next(key for key in NAMING_FIELDS if key in twin)
    if len(twin[name]) <= 50:
        twin[name] += " (copie)"
    if isinstance(siblings, list):
        return entry.parent.replaced([*siblings, twin]), len(siblings)
    keys = (f"{str(entry.path[-1])[:40]}_{number}" for number in count(2))
    key = next(key for key in keys if key not in siblings)
    return entry.parent.replaced(siblings | {key: twin}), key


def without(entry: Place) -> Json:
    assert entry.parent
    siblings = entry.parent.value.copy()
    del siblings[entry.path[-1]]
    scenario = entry.parent.replaced(siblings)
    if entry.path[0] == "events":  # No insurance covers what cannot happen.
        scenario["insurance"] = {
            key: policy | {"events": [each for each in policy["events"] if each in siblings]}
            for key, policy in scenario["insurance"].items()
        }
    return scenario


class Renaming:
    """Replaces whole words in all that people read, and never in a key or a formula."""

    def __init__(self, old: str, new: str) -> None:
        spelled = "[’']".join(
            r"\s+".join(map(re.escape, part.split())) for part in re.split("[’']", old)
        )
        self._old = re.compile(rf"(?<!\w){spelled}(?!\w)", re.IGNORECASE)
        self._new = new.replace("'", "’")
        self.count = 0

    def apply(self, place: Place) -> Any:
        value, wording = place.value, place.wording
        if isinstance(value, dict):
            return {each.path[-1]: self.apply(each) for each in place.children()}
        if isinstance(value, list):
            return value if wording.among else [self.apply(each) for each in place.children()]
        if place.shape.kind == "template":
            return self._in_template(value)
        is_read = wording.label and not wording.among and not wording.cents
        return self.in_text(value) if place.shape.kind == "text" and value and is_read else value

    def _in_template(self, template: str) -> str:
        pieces, start = [], 0
        for field in FIELD.finditer(template):
            pieces.append(self.in_text(template[start : field.start()]))
            pieces.append(_QUOTED.sub(lambda words: self.in_text(words[0]), field[0]))
            start = field.end()
        return "".join(pieces) + self.in_text(template[start:])

    def in_text(self, text: str) -> str:
        new = self._new
        capital = new[0].upper() + new[1:]
        text, found = self._old.subn(lambda old: capital if old[0][0].isupper() else new, text)
        self.count += found
        return text
