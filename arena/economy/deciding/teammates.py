"""What teammates did to the draft behind a page's back, in words."""

from collections.abc import Iterable
from typing import NamedTuple

from arena.economy.deciding.decision_sheet import label_of
from arena.economy.deciding.typed_levers import show_value
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.setup import Setup
from arena.games.rounds.submissions import seat_names
from arena.models import Turn


class Gap(NamedTuple):
    lever: str
    label: str
    own: str
    stored: str
    author: str  # Of the stored value.


def gaps(setup: Setup, turn: Turn, typed: Decision, levers: Iterable[str]) -> list[Gap]:
    """Between a page and the draft, on these levers."""
    seats = {lever: turn.setters.get(lever, ("", 0))[1] for lever in levers}
    names = seat_names(seats.values())
    return [
        Gap(
            control.name,
            label_of(setup, control),
            show_value(control, typed[control.name]),
            show_value(control, turn.draft[control.name]),
            names.get(seats[control.name], turn.author),
        )
        for control in setup.open_controls
        if control.name in seats
    ]


def merged_in(setup: Setup, turn: Turn, typed: Decision) -> list[Gap]:
    """Teammates' changes that the draft kept, and that the page does not show yet."""
    levers = [lever for lever, value in typed.items() if turn.draft.get(lever, value) != value]
    return gaps(setup, turn, typed, levers) if levers else []
