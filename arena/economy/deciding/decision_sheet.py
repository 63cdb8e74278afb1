"""The decision form, derived from the game's levers.

Not a Django form: it is read at every keystroke, and its widgets would cost more than the engine.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from django.utils.translation import gettext as _

from arena.economy.deciding.typed_levers import read_value, show_value, write_value
from arena.engine.inputs.dilemmas import ANSWER, UNANSWERED
from arena.engine.inputs.levers import Control, Decision, Value
from arena.engine.inputs.setup import Setup
from arena.words.dilemmas import LEVER
from arena.words.entries import part_names
from common.numbers import NumberError


class Cell(NamedTuple):
    control: Control
    label: str
    text: str
    error: str = ""

    @property
    def id(self) -> str:
        return f"lever-{self.control.name.replace('.', '-')}"


@dataclass(frozen=True)
class DecisionSheet:
    cells: list[Cell]
    decision: Decision | None  # None while any cell has an error.

    @classmethod
    def showing(cls, setup: Setup, decision: Decision) -> Self:
        cells = [
            Cell(each, label_of(setup, each), write_value(each, value_in(decision, each)))
            for each in setup.open_controls
        ]
        return cls(cells, decision)

    @classmethod
    def typed(cls, setup: Setup, sent: Mapping[str, str]) -> Self:
        cells, decision = [], {}
        for control in setup.open_controls:
            text, error = sent.get(control.name, ""), ""
            try:
                decision[control.name] = _read(control, text)
            except NumberError as problem:
                error = str(problem)
            cells.append(Cell(control, label_of(setup, control), text, error))
        return cls(cells, decision if len(decision) == len(cells) else None)

    @property
    def dials(self) -> list[Cell]:
        """All but the answer to an offer, which has a card of its own."""
        return [cell for cell in self.cells if cell.control.key != ANSWER]

    @property
    def answer(self) -> str:
        return next((cell.text for cell in self.cells if cell.control.key == ANSWER), UNANSWERED)

    def flagged(self, errors: Mapping[str, str]) -> Self:
        """With these messages at their levers, whose values are valid all the same."""
        cells = [cell._replace(error=errors.get(cell.control.name, "")) for cell in self.cells]
        return replace(self, cells=cells)


def label_of(setup: Setup, control: Control) -> str:
    if control.key == ANSWER:
        return str(LEVER)
    subject = subject_of(setup, control)
    return f"{control.lever.label} ({subject})" if subject else control.lever.label


def subject_of(setup: Setup, control: Control) -> str:
    """Its product, if the company has several, and its market, channel or workshop."""
    economy, names = setup.economy, []
    if control.product and len(economy.products) > 1:
        names.append(economy.products[control.product].name)
    if control.part:
        names.append(part_names(economy)[control.part])
    return ", ".join(names)


def value_in(decision: Decision, control: Control) -> Value:
    return decision.get(control.name, control.neutral)


def summary(setup: Setup, decision: Decision, idle: Collection[str] = ()) -> list[tuple[str, str]]:
    """A decision in words, without the one-off acts that it does not take."""
    return [
        (label_of(setup, control), show_value(control, value_in(decision, control)))
        for control in setup.open_controls
        if (control.lever.recurs or value_in(decision, control)) and control.name not in idle
    ]


def _read(control: Control, text: str) -> Value:
    if text.strip() or control.lever.kind == "flag":
        return read_value(control, text)
    # An empty one-off act means none. An empty price or volume is a slip, and a costly one.
    if control.lever.recurs or control.key == "expected_sales":
        raise NumberError(_("Saisissez une valeur."))
    return control.neutral
