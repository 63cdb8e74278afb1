"""A decision's levers, laid out by desk and set beside last round's."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from arena.economy.deciding.decision_sheet import Cell, DecisionSheet, subject_of, value_in
from arena.economy.deciding.typed_levers import read_value, show_value, write_value
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.setup import Setup
from arena.extensions import Lock

ESTIMATE = "expected_sales"
SHORT_TERM = 45  # Characters. A beginner has one such line in view, and all in the help.


class Dial(NamedTuple):
    cell: Cell
    product: str  # Its name, if the company has several.
    terms: Sequence[str]
    folded_terms: str
    before: str  # Last round's value, if there was one.
    lock: Lock | None = None

    @property
    def locked_value(self) -> str:
        control, text = self.cell.control, self.cell.text
        return show_value(control, read_value(control, text) if text.strip() else control.neutral)

    @property
    def step(self) -> float:
        """What + and − add, in the typed unit: a power of ten, near a hundredth of the range."""
        control = self.cell.control
        step = 10 ** max(0, len(str(control.maximum)) - 3)
        return float(step / 100 if control.lever.kind == "money" else step)


class Dials(list[Dial]):
    """One lever's, for each product that has it."""

    @property
    def heading(self) -> dict[str, Hashable]:
        cell, lever = self[0].cell, self[0].cell.control.lever
        return {
            "key": cell.control.key,
            "label": lever.label,
            "help": lever.help,
            "field": "" if self[0].product else cell.id,
            "folded": tuple((each.product, each.folded_terms) for each in self),
        }


class Desks(NamedTuple):
    levers: Mapping[str, Mapping[str, Dials]]  # By desk, then by lever.
    estimates: Dials  # They belong to the forecast, and decide nothing.

    @property
    def first_open(self) -> str:
        """The first desk with a lever that the reader may change."""
        desks = self.levers.items()
        free = (name for name, desk in desks if any(not dials[0].lock for dials in desk.values()))
        return next(free, next(iter(self.levers)))

    @property
    def all_levers(self) -> dict[str, Dials]:
        return {key: dials for desk in self.levers.values() for key, dials in desk.items()}


class ReviewLine(NamedTuple):
    label: str
    value: str
    before: str
    is_changed: bool


def desks_of(
    setup: Setup,
    sheet: DecisionSheet,
    terms: Mapping[str, list[str]],
    last: Decision | None,
    locks: Mapping[str, Lock] | None = None,
) -> Desks:
    levers: dict[str, dict[str, Dials]] = defaultdict(dict)
    estimates = Dials()
    for cell in sheet.dials:
        control = cell.control
        product = subject_of(setup, control)
        before = ""
        # A round that the team let pass had no estimate.
        if last and (control.key != ESTIMATE or last.get(control.name)):
            # A number's unit already stands beside its field.
            write = write_value if control.lever.kind in ("money", "count") else show_value
            before = write(control, value_in(last, control))
        own = terms.get(control.name, [])
        shown = len(own) if setup.level > 1 else sum(len(term) < SHORT_TERM for term in own[:1])
        folded = " ".join(own) if own[shown:] else ""
        # A refused value stays in a field, where it can be put back.
        lock = locks.get(control.name) if locks and not cell.error else None
        dial = Dial(cell, product, [] if lock else own[:shown], folded, before, lock)
        if control.key == ESTIMATE:
            estimates.append(dial)
        else:
            levers[control.lever.group].setdefault(control.key, Dials()).append(dial)
    return Desks(levers, estimates)


def review(sheet: DecisionSheet, decision: Decision, reference: Decision) -> list[ReviewLine]:
    """Every lever against `reference`. A one-off act is a change whenever it is taken."""
    lines = []
    for cell in sheet.dials:
        control = cell.control
        value = value_in(decision, control)
        before = value_in(reference, control)
        is_act = not control.lever.recurs and control.key != ESTIMATE
        is_changed = value != (control.neutral if is_act else before) and control.key != ESTIMATE
        shown_before = show_value(control, before) if is_changed and not is_act else ""
        lines.append(ReviewLine(cell.label, show_value(control, value), shown_before, is_changed))
    return lines
