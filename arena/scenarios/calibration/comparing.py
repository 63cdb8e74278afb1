"""What one change to balanced play is worth, all else being equal."""

from collections.abc import Callable, Iterator, Mapping
from statistics import fmean

from arena.engine.inputs.levers import Decision, Value
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import REFERENCE, varied
from arena.scenarios.calibration.trial import Trial

Changes = Callable[[View], Mapping[str, Value]]


def changing(by_round: Mapping[int, Changes]) -> Player:
    def play(view: View) -> Decision:
        changes = by_round.get(view.round_number)
        return varied(view, changes(view) if changes else {})

    return play


def gains(trial: Trial, lever: str, tried: Player, usual: Player) -> list[float]:
    """At each table that opens `lever`, the mean operating result that `tried` adds, in euros."""
    found = []
    for table, seeds in trial.shared_seeds(1 / 10):
        if any(control.key == lever for control in table.setup.open_controls):
            rivals = table.bots(table.companies - 1)
            better, plain = (
                fmean(
                    trial.play(table.setup, [player, *rivals], seed).own.total("operating_result")
                    for seed in seeds
                )
                for player in (tried, usual)
            )
            found.append((better - plain) / 100)
    return found


def _reference_years(trial: Trial) -> Iterator[tuple[str, list[dict[str, float]]]]:
    """The first four rounds of each reference strategy, with the level that they were played at."""
    for table, seeds in trial.shared_seeds(1 / 10):
        for seed in seeds:
            for player in REFERENCE.values():
                game = trial.play(table.setup, [player, *table.mixed_field(seed)], seed, 4)
                yield f"level {table.setup.level}", game.own.facts


def least_share(trial: Trial, holds: Callable[[list[dict[str, float]]], bool]) -> tuple[float, str]:
    """The share of reference strategies whose first year `holds`, at its worst level."""
    by_level: dict[str, list[bool]] = {}
    for level, year in _reference_years(trial):
        by_level.setdefault(level, []).append(holds(year))
    return min((fmean(each), level) for level, each in by_level.items())
