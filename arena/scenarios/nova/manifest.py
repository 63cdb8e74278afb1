from functools import cache, partial
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from arena.scenarios.contract import Capability, Json, Manifest, Scenery
from arena.scenarios.economy import PLAY_SCREEN, RIVALS, EconomyRules
from arena.scenarios.folders import read_trade
from arena.scenarios.nova.promises import promises
from arena.scenarios.translations import in_every_language

FOLDER = Path(__file__).parent
SPEAKER = (
    "M6 0h12a2 2 0 0 1 2 2v22H4V2a2 2 0 0 1 2-2zm6 3a2.3 2.3 0 1 0 .01 0zm0 7a5.5 5.5 0 1 0 .01 0z"
    "m0 3.5a2 2 0 1 0 .01 0z"
)


@cache
def parameters() -> Json:
    return in_every_language(partial(read_trade, FOLDER))


MANIFEST = Manifest(
    key="nova",
    title="NOVA",
    summary=_("Reprenez une jeune entreprise qui fabrique des enceintes."),
    parameters=parameters,
    rules=EconomyRules,
    play_screen=PLAY_SCREEN,
    promises=promises,
    choices=[RIVALS],
    capabilities=frozenset(Capability),
    scenery=Scenery(product=SPEAKER, cover="scenes/workshop.html"),
)
