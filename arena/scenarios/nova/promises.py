"""What NOVA promises a teacher, each promise checked by playing games."""

from collections.abc import Iterator

from arena.engine.inputs.parameters import Economy
from arena.scenarios.calibration import levers, search, story, strategies, tricks
from arena.scenarios.calibration.trial import Trial
from arena.scenarios.contract import Json, Promise, Scorer
from arena.scenarios.nova import machine


def promises(parameters: Json, score: Scorer, full: bool) -> Iterator[Promise]:
    """The last of the eight, the search, belongs to the full run."""
    economy = Economy.model_validate(parameters)
    if full:
        trial = Trial(economy, score)
    else:
        trial = Trial(economy, score, sizes=(2, 4), levels=(1, 3, 6), periods=("quarter",))
    yield story.suggested_plan_is_safe(trial)
    yield from story.cash_crisis(trial)
    yield strategies.no_strategy_dominates(trial)
    yield levers.every_lever_matters(trial)
    yield machine.machine_pays_when_capacity_binds(trial)
    yield tricks.no_trick_wins(trial)
    if full:
        yield search.best_plan_is_sensible(trial)
