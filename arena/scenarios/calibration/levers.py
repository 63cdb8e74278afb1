"""Every lever is a real decision."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from math import inf

from arena.engine.accounting.money import whole
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Control, Decision, Value
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import TEMPERAMENTS, varied
from arena.scenarios.calibration.readers import READERS, abandoning
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

# The values tried, as parts of a lever's range, the likeliest to be good first.
STEPS = (0.12, 0.05, 0.2, 0.02, 0.5, 0, 1)
# A smaller gap in IPG points does not count as better.
NOTICEABLE = 0.1
MOST_SITUATIONS = 96
FUNDING = ("borrowing", "discounting", "factoring", "equity")
EVERY_ROUND = ("expected_sales",)


def every_lever_matters(trial: CalibrationTrial) -> Promise:
    """It must hold at each level that opens the lever."""
    failures, checked, games = [], 0, 0
    seeds = trial.seeds(MOST_SITUATIONS)
    telling: dict[str, list[int]] = defaultdict(list)
    for level in trial.levels:
        for control in trial.rules(trial.table(level), seeds[0]).setup.open_controls:
            if control.key == ANSWER:  # It has a promise of its own.
                continue
            unbeaten, played = _never_beaten(trial, level, control, seeds, telling[control.name])
            checked, games = checked + 1, games + played
            failures += [f"{control.name} at {name}, level {level}" for name in unbeaten]
    found = "; ".join(failures) or "none"
    return Promise(
        "Every open lever matters, and neither zero nor its maximum is always best",
        f"{checked} pairs of lever and level in {games} games; settings that no other ever beats "
        f"by {NOTICEABLE} IPG point: {found}",
        not failures,
    )


def _never_beaten(
    trial: CalibrationTrial, level: int, lever: Control, seeds: Sequence[int], telling: list[int]
) -> tuple[list[str], int]:
    """Look for a situation in which each end of the range, or each option, loses to another.

    `telling` gathers the seeds in which one did, for the next level to try them first.
    """
    unbeaten, played = list(_ends(lever)), 0
    situations = sorted(
        _situations(trial, level, seeds),
        key=lambda each: (each[1] not in telling, _is_moot(trial, lever, each[2])),
    )
    for table, seed, strategy, when in situations:
        controls = trial.rules(table, seed).setup.open_controls
        control = next(each for each in controls if each.name == lever.name)
        ends, rivals = _ends(control), trial.mixed_field(table, seed)
        ipg: dict[Value, float] = {}
        for value in dict.fromkeys([*(ends[name] for name in unbeaten), *_values(control)]):
            player = _setting(control, value, strategy, when)
            ipg[value], played = trial.play(table, [player, *rivals], seed).ipg[0], played + 1
            least = max(ipg.values()) - NOTICEABLE
            left = [name for name in unbeaten if ipg.get(ends[name], inf) > least]
            if left != unbeaten:
                unbeaten = left
                telling.append(seed)
            if not unbeaten:
                return [], played
    return unbeaten, played


def _is_moot(trial: CalibrationTrial, lever: Control, strategy: str) -> bool:
    """The strategy never has that product or that market, so it is tried last."""
    habits, abroad = trial.economy.bots[TEMPERAMENTS[strategy]], list(trial.economy.markets)[1:]
    lacks_product = bool(lever.product and habits.products) and lever.product not in habits.products
    return lacks_product or (lever.part in abroad and lever.part not in habits.markets)


def _ends(control: Control) -> dict[str, Value]:
    if control.options:
        return {key: key for key in control.options}
    return {"its minimum": control.minimum, "its maximum": control.maximum}


def _values(control: Control) -> list[Value]:
    if control.options:
        return list(control.options)
    span = control.maximum - control.minimum
    return [control.minimum + whole(span * step) for step in STEPS]


def _situations(
    trial: CalibrationTrial, level: int, seeds: Sequence[int]
) -> Iterator[tuple[GameKind, int, str, int]]:
    """Rounds, strategies and periods in turn, each time in another world."""
    periods = sorted(trial.periods, key=lambda period: period != "quarter")
    cases = cycle(product(periods, TEMPERAMENTS, range(1, trial.rounds + 1)))
    for seed, (period, strategy, when) in zip(seeds, cases, strict=False):
        yield GameKind(level, period=period), seed, strategy, when


def _setting(control: Control, value: Value, strategy: str, when: int) -> Player:
    """A recurring lever is held all game; a one-off act is done in round `when` only."""

    def play(view: View) -> Decision:
        changes: dict[str, Value] = {}
        if control.key in READERS:
            changes = READERS[control.key](view)
        if control.key == "withdraw" and when % 2 and view.round_number >= when:
            changes = abandoning(view, control.subject)
        if control.lever.recurs or control.key in EVERY_ROUND or view.round_number == when:
            if control.key in FUNDING:
                changes |= dict.fromkeys(FUNDING, 0)
            changes[control.name] = value
        return varied(view, changes, strategy)

    return play
