"""Entries added or put back. Each change returns a new scenario, which has yet to be checked."""

from copy import deepcopy
from itertools import count

from django.utils.translation import gettext as _

from arena.scenarios.contract import Json
from dashboard.editor.structure.places import Key, Place
from dashboard.editor.structure.wording import NAMING_FIELDS, UNWRITTEN


def _blank_situation() -> Json:
    return {
        "title": _("Nouvelle situation"),
        "story": UNWRITTEN,
        "correction": UNWRITTEN,
        "concepts": [],
        "given": [],
        "cause_question": _("Quelles affirmations sont exactes ?"),
        "causes": [
            {"text": UNWRITTEN, "true_if": truth, "why": UNWRITTEN}
            for truth in ("True", "True", "False", "False")
        ],
        "model_question": _("Quel modèle aide le mieux à décider ?"),
        "models": {
            "best": {"break_even": UNWRITTEN},
            "acceptable": {"cost_volume_profit": UNWRITTEN},
            "misleading": {"cash_budget": UNWRITTEN},
            "irrelevant": {"npv": UNWRITTEN},
        },
        "figures": [
            {
                "question": UNWRITTEN,
                "answer": UNWRITTEN,
                "unit": "euros",
                "method": UNWRITTEN,
                "working": UNWRITTEN,
            }
        ],
        "hints": [UNWRITTEN] * 4,
    }


def with_twin(entry: Place) -> tuple[Json, Key]:
    """The scenario with a copy of `entry` at the end of its collection, and the copy's key."""
    assert entry.parent
    twin = dict(entry.value)
    if entry.path[0] == "situations":  # A draft: who reads which story is its new author's choice.
        left_out = "round", "drawn", "script", "when", "otherwise"
        twin = {key: twin[key] for key in twin if key not in left_out}
    if entry.path[0] == "dilemmas":  # A round has one offer.
        twin.pop("round", None)
    name = next(key for key in NAMING_FIELDS if key in twin)
    if len(twin[name]) <= 50:
        twin[name] = _("%(title)s (copie)") % {"title": twin[name]}
    return _with_entry(entry.parent, twin, str(entry.path[-1]))


def with_blank_situation(situations: Place) -> tuple[Json, Key]:
    return _with_entry(situations, _blank_situation(), "situation")


def with_blank_offer(offers: Place) -> tuple[Json, Key]:
    """It has no round, so no game makes it yet."""
    offer = {
        "title": _("Nouvelle offre"),
        "speaker": _("Une agence"),
        "speech": _("Confiez-moi une campagne : elle portera ses fruits au prochain tour."),
        "kind": "fee",
        "rate": 0.02,
        "limit": 0.01,
        "sequel": {
            "title": _("La campagne porte ses fruits"),
            "news": _("Les clients pensent davantage à vous."),
            "modifiers": {"attraction": 1.04},
        },
    }
    return _with_entry(offers, offer, "offer")


def original_of(entry: Place, original: Json) -> Json | None:
    """What a situation or an event could go back to."""
    if entry.path[0] not in ("situations", "events") or len(entry.path) != 2:
        return None
    first: Json | None = original.get(str(entry.path[0]), {}).get(entry.path[1])
    return first if first != entry.value else None


def restored(entry: Place, original: Json) -> Json:
    """The original's texts may name the product through fields, which need its gender."""
    noun = {"noun": original["noun"]} if "noun" in original else {}
    first = original_of(entry, original) or entry.value
    scenario = noun | entry.replaced(first)
    if "script" in first and "script" not in entry.value:  # One wording served every level.
        own = original["situations"].items()
        wordings = {key: each for key, each in own if each.get("script") == first["script"]}
        scenario["situations"] = wordings | scenario["situations"]
    return scenario


def with_worlds_of(original: Json, scenario: Json) -> Json:
    """For a copy that has no ranges. Being multipliers, the original's suit any figures."""
    if scenario.get("worlds"):
        return scenario
    worlds = deepcopy(original.get("worlds", {}))
    for family in worlds.values():
        for gone in family.get("segments", {}).keys() - scenario["segments"].keys():
            del family["segments"][gone]
    borrowed = {key: original[key] for key in ("clues", "economies") if key in original}
    return scenario | borrowed | {"worlds": worlds}


def _with_entry(collection: Place, value: Json, stem: str) -> tuple[Json, Key]:
    siblings = collection.value or {}
    if isinstance(siblings, list):
        return collection.replaced([*siblings, value]), len(siblings)
    key = next(key for number in count(2) if (key := f"{stem[:40]}_{number}") not in siblings)
    return collection.replaced(siblings | {key: value}), key
