"""A scenario's situations are most of it: which levels each serves, and which a teacher changed."""

from django.utils.translation import gettext as _

from arena.scenarios.contract import Json
from dashboard.editor.structure.places import Place


def levels_of(situation: Place) -> tuple[int, int]:
    written, highest = situation.value, len(situation.scenario["levels"])
    return written.get("from_level") or 1, written.get("to_level") or highest


def audience_of(situation: Place) -> str:
    first, last = levels_of(situation)
    if first == last:
        return _("Niveau %(level)s") % {"level": first}
    return _("Niveaux %(first)s à %(last)s") % {"first": first, "last": last}


def in_sets(situations: list[Place]) -> dict[str, list[Place]]:
    """By audience, then in the order of play, with the detected ones last."""
    sets: dict[str, list[Place]] = {}
    by_round = sorted(situations, key=lambda each: each.value.get("round") or float("inf"))
    for each in sorted(by_round, key=levels_of):
        sets.setdefault(audience_of(each), []).append(each)
    return sets


def unlike(scenario: Json, other: Json) -> Json:
    """Without the situations that are the same in both."""
    situations, others = (each.get("situations", {}) for each in (scenario, other))
    changed = {key: each for key, each in situations.items() if each != others.get(key)}
    return scenario | {"situations": changed}
