"""Finds scenario modules: those that settings list, and those of other packages."""

from functools import cache
from importlib.metadata import entry_points

from django.conf import settings
from django.utils.module_loading import import_string

from arena.scenarios.contract import Manifest
from arena.words.accounts import ACCOUNTS

ENTRY_POINT_GROUP = "business_arena.scenarios"


@cache
def installed_scenarios() -> dict[str, Manifest]:
    manifests = [import_string(path) for path in settings.ARENA_SCENARIOS]
    manifests += [point.load() for point in entry_points(group=ENTRY_POINT_GROUP)]
    for manifest in manifests:
        for number, name in manifest.accounts.items():
            ACCOUNTS.setdefault(number, name)
    return {manifest.key: manifest for manifest in manifests}


def enabled_scenarios() -> dict[str, Manifest]:
    disabled = settings.ARENA_DISABLED_SCENARIOS
    return {key: manifest for key, manifest in installed_scenarios().items() if key not in disabled}
