"""What the shop, the hotel and the consultancy share: how their data is read, and calibrated."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from arena.engine.inputs.parameters import Economy
from arena.scenarios.calibration import levers, search, story, strategies, tricks
from arena.scenarios.calibration.trial import Trial
from arena.scenarios.contract import Capability, Json, Manifest, Promise, Scorer
from arena.scenarios.economy import PLAY_SCREEN, EconomyRules, economy_of
from arena.scenarios.situations import read_situations
from common.content import read_content, read_folder

SCENARIOS = Path(__file__).parent
Check = Callable[[Trial], Promise]


def small_business(
    key: str, title: str, summary: str, *, accent: str, peak: Check, lesson: Check
) -> Manifest:
    """`peak` and `lesson` are the trade's own second and sixth promises."""

    @cache
    def parameters() -> Json:
        folder = SCENARIOS / key
        own = {name: value for file in read_folder(folder).values() for name, value in file.items()}
        situations = read_situations(folder / "situations")
        situations |= read_situations(SCENARIOS / "small_business_situations")
        shared = read_content(SCENARIOS / "small_business.toml")
        return _completed(own, shared) | {"situations": situations}

    def promises(frozen: Json, score: Scorer, full: bool) -> Iterator[Promise]:
        economy = Economy.model_validate(economy_of(frozen))
        if full:
            trial = Trial(economy, score, periods=("quarter",), contest_seeds=1 / 2)
        else:
            trial = Trial(economy, score, sizes=(2, 4), levels=(1, 3, 6), periods=("quarter",))
        yield story.suggested_plan_is_safe(trial)
        yield peak(trial)
        yield story.cash_crisis(trial)[1]
        yield strategies.no_strategy_dominates(trial)
        yield levers.every_lever_matters(trial)
        yield lesson(trial)
        yield tricks.no_trick_wins(trial)
        if full:
            yield search.best_plan_is_sensible(trial)

    return Manifest(
        key=key,
        title=title,
        summary=summary,
        parameters=parameters,
        rules=EconomyRules,
        play_screen=PLAY_SCREEN,
        promises=promises,
        capabilities=frozenset(Capability),
        accent=accent,
        level_help="Chaque niveau ajoute des décisions.",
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
