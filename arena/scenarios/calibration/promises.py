"""The promises of a scenario on the engine, by the names that `calibrate --only` takes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from arena.engine.accounting.calendar import Period
from arena.scenarios.calibration import (
    answers,
    dilemmas,
    discovery,
    levers,
    rankings,
    recipes,
    search,
    story,
    tricks,
    vandals,
)
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Json, Promise, Scorer

Check = Callable[[CalibrationTrial], Promise]
FULL_SIZES = (2, 4, 8, 12)


@dataclass(frozen=True)
class Calibration:
    """Each promise is played when it is reached."""

    trial: CalibrationTrial
    checks: Mapping[str, Check]

    def __iter__(self) -> Iterator[Promise]:
        return (check(self.trial) for check in self.checks.values())


def shared_checks() -> dict[str, Check]:
    return {
        "suggested": story.suggested_plan_is_safe,
        "recovery": story.no_early_recovery,
        "answers": answers.several_right_answers,
        "levers": levers.every_lever_matters,
        "offers": dilemmas.no_answer_always_wins,
        "tricks": tricks.no_trick_wins,
        "recipe": recipes.no_recipe_wins,
        "vandal": vandals.no_vandal,
        "discoverable": discovery.world_is_discoverable,
        "ranking": rankings.ranking_makes_sense,
    }


def promises_of(
    peak: Check, lesson: Check, periods: Sequence[Period] = ("quarter",)
) -> Callable[[Json, Scorer, bool], Calibration]:
    """For a manifest. `peak` and `lesson` are the trade's own second and sixth promises."""

    def promises(parameters: Json, score: Scorer, is_full: bool) -> Calibration:
        listed = list(shared_checks().items())
        listed.insert(1, ("peak", peak))
        listed.insert(5, ("lesson", lesson))
        checks = dict(listed)
        if not is_full:
            return Calibration(CalibrationTrial(parameters, score), checks)
        levels = range(1, len(parameters["levels"]) + 1)
        trial = CalibrationTrial(parameters, score, True, levels, periods, FULL_SIZES)
        return Calibration(trial, checks | {"search": search.best_plan_is_sensible})

    return promises
