"""Promise 5: every lever is a real decision."""

from collections.abc import Callable, Iterator
from itertools import islice, product

from arena.engine.accounting.money import whole
from arena.engine.inputs.levers import Control, Decision, Value
from arena.engine.inputs.setup import Setup
from arena.scenarios.calibration.games import ROUNDS, Player, View
from arena.scenarios.calibration.players import TEMPERAMENTS, varied
from arena.scenarios.calibration.readers import READERS
from arena.scenarios.calibration.trial import Table, Trial
from arena.scenarios.contract import Promise

# The values tried, as parts of a lever's range.
STEPS = (0, 0.02, 0.05, 0.12, 0.2, 0.5, 1)
# A smaller gap in IPG points does not count as better.
NOTICEABLE = 0.1
MOST_SITUATIONS = 96
FUNDING = ("borrowing", "discounting", "factoring", "equity")
EVERY_ROUND = ("expected_sales",)

# The player who gives the lever a value.
Setting = Callable[[Value], Player]


def every_lever_matters(trial: Trial) -> Promise:
    """It must hold at each level that opens the lever."""
    failures, checked, games = [], 0, 0
    for level in trial.levels:
        setups = [setup for setup in trial.setups() if setup.level == level]
        for controls in zip(*(setup.open_controls for setup in setups), strict=True):
            unbeaten, played = _never_beaten(trial, list(zip(setups, controls, strict=True)))
            checked, games = checked + 1, games + played
            failures += [f"{controls[0].name} at {name}, level {level}" for name in unbeaten]
    found = "; ".join(failures) or "none"
    return Promise(
        "Every open lever matters, and neither zero nor its maximum is always best",
        f"{checked} pairs of lever and level in {games} games; settings that no other ever beats "
        f"by {NOTICEABLE} IPG point: {found}",
        not failures,
    )


def _never_beaten(trial: Trial, controls: list[tuple[Setup, Control]]) -> tuple[list[str], int]:
    """Look for a situation in which each end of the range, or each option, loses to another."""
    unbeaten, played = list(_ends(controls[0][1])), 0
    for table, control, seed, setting in islice(_situations(trial, controls), MOST_SITUATIONS):
        rivals = table.mixed_field(seed)
        ipg = {
            value: trial.play(table.setup, [setting(value), *rivals], seed).ipg[0]
            for value in _values(control)
        }
        played += len(ipg)
        ends, best = _ends(control), max(ipg.values())
        unbeaten = [name for name in unbeaten if ipg[ends[name]] > best - NOTICEABLE]
        if not unbeaten:
            break
    return unbeaten, played


def _ends(control: Control) -> dict[str, Value]:
    if control.options:
        return {key: key for key in control.options}
    return {"its minimum": control.minimum, "its maximum": control.maximum}


def _values(control: Control) -> list[Value]:
    if control.options:
        return list(control.options)
    span = control.maximum - control.minimum
    return list({control.minimum + whole(span * step) for step in STEPS})


def _situations(
    trial: Trial, controls: list[tuple[Setup, Control]]
) -> Iterator[tuple[Table, Control, int, Setting]]:
    """Strategies, rounds and periods in turn, each time with another seed."""
    cases = product(range(MOST_SITUATIONS), controls, TEMPERAMENTS, range(1, ROUNDS + 1))
    for seed, (_, (setup, control), strategy, when) in enumerate(cases):
        table = Table(setup, trial.sizes[seed // ROUNDS % len(trial.sizes)])
        yield table, control, seed, _setting(control, strategy, when)


def _setting(control: Control, strategy: str, when: int) -> Setting:
    """A recurring lever is held all game; a one-off act is done in round `when` only."""

    def player(value: Value) -> Player:
        def play(view: View) -> Decision:
            changes: dict[str, Value] = {}
            if control.key in READERS:
                changes = READERS[control.key](view)
            if control.lever.recurs or control.key in EVERY_ROUND or view.round_number == when:
                if control.key in FUNDING:
                    changes = dict.fromkeys(FUNDING, 0)
                changes[control.name] = value
            return varied(view, changes, strategy)

        return play

    return player
