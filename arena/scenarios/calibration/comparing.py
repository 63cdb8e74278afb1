"""What one change to balanced play is worth, all else being equal."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from arena.engine.inputs.levers import Decision, Value
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import varied
from arena.scenarios.calibration.story import first_years, lowest
from arena.scenarios.calibration.trial import CalibrationTrial

SEEDS = 8

Changes = Callable[[View], Mapping[str, Value]]
Year = Sequence[Mapping[str, float]]  # The facts of four rounds.


def changing(by_round: Mapping[int, Changes]) -> Player:
    def play(view: View) -> Decision:
        changes = by_round.get(view.round_number)
        return varied(view, changes(view) if changes else {})

    return play


def gains(trial: CalibrationTrial, lever: str, tried: Player, usual: Player) -> list[float]:
    """At each level that opens `lever`, the mean operating result that `tried` adds, in euros."""
    added = defaultdict(list)
    for table, seed in trial.cases(SEEDS):
        if trial.opens(table, lever):
            plain, better = (
                trial.play(table, [player, *trial.bots(table)], seed).own.total("operating_result")
                for player in (usual, tried)
            )
            added[table.name].append((better - plain) / 100)
    return [fmean(each) for each in added.values()]


def least_share(trial: CalibrationTrial, holds: Callable[[Year], bool]) -> tuple[float, str]:
    """The share of reference strategies whose first year `holds`, at its worst level."""
    by_level = defaultdict(list)
    for table, _, seat in first_years(trial):
        by_level[table.name].append(holds(seat.facts))
    return lowest(by_level)
