from functools import cache, partial
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from arena.scenarios.contract import Capability, Json, Manifest, Scenery
from arena.scenarios.economy import PLAY_SCREEN, RIVALS, EconomyRules
from arena.scenarios.folders import read_trade
from arena.scenarios.nova_group.promises import promises
from arena.scenarios.translations import in_every_language

FOLDER = Path(__file__).parent
SPEAKER = (
    "M4 10h16a4 4 0 0 1 4 4v10H0V14a4 4 0 0 1 4-4zm2.5 3.5a3.5 3.5 0 1 0 .01 0z"
    "m11 0a3.5 3.5 0 1 0 .01 0zM7 10V6h10v4h-2V8H9v2z"
)


@cache
def parameters() -> Json:
    return in_every_language(partial(read_trade, FOLDER))


MANIFEST = Manifest(
    key="nova_group",
    title="NOVA Groupe",
    summary=_("Dirigez un groupe industriel\u00a0: une gamme, trois marchés, deux ateliers."),
    parameters=parameters,
    rules=EconomyRules,
    play_screen=PLAY_SCREEN,
    promises=promises,
    choices=[RIVALS],
    capabilities=frozenset(Capability),
    accent="cyan",
    scenery=Scenery({"making": "scenes/plant.html"}, SPEAKER, "scenes/plant.html"),
    level_help=_("Chaque niveau ajoute des décisions."),
    fixed_period="year",  # Products take a year or two to develop.
    rounds=8,
)
