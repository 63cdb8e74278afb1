import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from arena.scenarios.contract import Capability, Json, Manifest, Promise, Scorer
from arena.scenarios.economy import PLAY_SCREEN, EconomyRules, economy_of
from arena.scenarios.nova.promises import promises

DATA_FILES = ("economy.toml", "levers.toml", "events.toml", "story.toml")
NOUN = {"singular": "enceinte", "plural": "enceintes", "gender": "feminine"}


@cache
def parameters() -> Json:
    folder = files("arena.scenarios.nova")
    merged: Json = {}
    for name in DATA_FILES:
        merged |= tomllib.loads((folder / name).read_text(encoding="utf-8"))
    return merged


@cache
def parameters_with_situations() -> Json:
    situations = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in (files("arena.scenarios.nova") / "situations").iterdir()
        if file.name.endswith(".toml")
    }
    return parameters() | {"noun": NOUN, "situations": situations}


def economic_promises(frozen: Json, score: Scorer, full: bool) -> Iterable[Promise]:
    return promises(economy_of(frozen), score, full)


MANIFEST = Manifest(
    key="nova",
    title="NOVA",
    summary="Reprenez une jeune entreprise qui fabrique des enceintes.",
    parameters=parameters_with_situations,
    rules=EconomyRules,
    play_screen=PLAY_SCREEN,
    promises=economic_promises,
    capabilities=frozenset(Capability),
)
