"""What the shop, the hotel and the consultancy share: how their data is read, and calibrated."""

from functools import cache
from pathlib import Path

from django.utils.translation import gettext_lazy as _

from arena.scenarios.calibration.promises import Check, promises_of
from arena.scenarios.contract import Capability, Json, Manifest
from arena.scenarios.economy import PLAY_SCREEN, RIVALS, EconomyRules
from arena.scenarios.folders import read_trade
from arena.scenarios.situations import read_situations
from arena.scenarios.translations import in_every_language
from common.content import read_content
from common.languages import Text

SCENARIOS = Path(__file__).parent


def small_business(
    key: str, title: Text, summary: Text, *, accent: str, peak: Check, lesson: Check
) -> Manifest:
    """`peak` and `lesson` are the trade's own second and sixth promises."""

    @cache
    def parameters() -> Json:
        return in_every_language(read)

    def read(language: str) -> Json:
        own = read_trade(SCENARIOS / key, language)
        situations = own.pop("situations")
        situations |= read_situations(SCENARIOS / "small_business_situations", language)
        shared = read_content(SCENARIOS / "small_business.toml", language)
        return _completed(own, shared) | {"situations": situations}

    return Manifest(
        key=key,
        title=title,
        summary=summary,
        parameters=parameters,
        rules=EconomyRules,
        play_screen=PLAY_SCREEN,
        promises=promises_of(peak, lesson),
        choices=[RIVALS],
        capabilities=frozenset(Capability),
        accent=accent,
        level_help=_("Chaque niveau ajoute des décisions."),
        fixed_period="quarter",  # The story follows the seasons.
    )


def _completed(own: Json, shared: Json) -> Json:
    """`own`, in its order, with whatever it lacks at any depth taken from `shared`.

    A table that `own` sets to false is left out.
    """
    merged = dict(own)
    for key, value in shared.items():
        if key not in own:
            merged[key] = value
        elif isinstance(value, dict) and own[key] is False:
            del merged[key]
        elif isinstance(value, dict):
            merged[key] = _completed(own[key], value)
    return merged
