import tomllib
from functools import cache
from importlib.resources import files

from arena.scenarios.contract import Capability, Json, Manifest
from arena.scenarios.economy import PLAY_SCREEN, EconomyRules
from arena.scenarios.nova.promises import promises

DATA_FILES = ("economy.toml", "levers.toml", "events.toml", "story.toml")


@cache
def parameters() -> Json:
    folder = files("arena.scenarios.nova")
    merged: Json = {}
    for name in DATA_FILES:
        merged |= tomllib.loads((folder / name).read_text(encoding="utf-8"))
    return merged


MANIFEST = Manifest(
    key="nova",
    title="NOVA",
    summary="Reprenez une jeune entreprise qui fabrique une enceinte portable.",
    parameters=parameters,
    rules=EconomyRules,
    play_screen=PLAY_SCREEN,
    promises=promises,
    capabilities=frozenset(Capability),
)
