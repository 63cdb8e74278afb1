"""Marking a budget cell by cell, with an error that is carried forward counted once."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.planning.cash_budget import PAYMENTS
from pedagogy.planning.budget.exercise import CHARGES, Exercise

Cells = Mapping[str, Sequence[Cents | None]]
# A cell is `carried` if it is wrong only because of the cells that it adds up.
Verdict = Literal["right", "carried", "wrong", "missing", "unmarked"]

TOP = 20
TOLERANCE, RELATIVE_TOLERANCE = 200, 0.001  # Whichever is wider.
_OUTGOINGS = {*PAYMENTS, "payments", *(each.key for each in CHARGES)}
_OUTGOINGS |= {"financial_charges", "income_tax"}


class MarkedCell(NamedTuple):
    typed: Cents | None
    expected: Cents
    verdict: Verdict


class Marking(NamedTuple):
    cells: dict[str, list[MarkedCell]]

    @property
    def credits(self) -> dict[str, float]:
        """Each line is worth the same, so that twelve months of wages do not outweigh the sales."""
        verdicts = {
            line: [cell.verdict for cell in cells if cell.verdict != "unmarked"]
            for line, cells in self.cells.items()
        }
        return {
            line: fmean(each in ("right", "carried") for each in marked)
            for line, marked in verdicts.items()
            if marked
        }

    @property
    def score(self) -> float:
        return round(TOP * fmean(self.credits.values() or [0]), 1)


def mark(exercise: Exercise, typed: Cells) -> Marking:
    typed = _with_positive_outgoings(laid_out(exercise, typed))
    own = {line: [0] * exercise.columns for line in exercise.answers}
    marked: dict[str, list[MarkedCell]] = {line: [] for line in exercise.answers}
    has_footing = False  # Adding up figures of which none is right earns nothing.
    for column in range(exercise.columns):
        for line, answers in exercise.answers.items():
            value, expected = typed[line][column], answers[column]
            follows = exercise.follows(line, column, own)
            verdict: Verdict = "unmarked"
            if exercise.is_given(line, column):
                value = expected
            else:
                verdict = _verdict(value, expected, follows)
            has_footing |= verdict == "right"
            own[line][column] = (follows or 0) if value is None else value
            marked[line].append(MarkedCell(value, expected, verdict))
    if not has_footing:
        for cells in marked.values():
            cells[:] = [c._replace(verdict="wrong") if c.verdict == "carried" else c for c in cells]
    return Marking(marked)


def laid_out(exercise: Exercise, typed: Cells) -> dict[str, list[Cents | None]]:
    """The exercise's own lines and columns, whatever was typed for an earlier one."""
    empty = [None] * exercise.columns
    return {line: [*typed.get(line, ()), *empty][: len(empty)] for line in exercise.answers}


def _verdict(value: Cents | None, expected: Cents, follows: Cents | None) -> Verdict:
    # A cell that is rightly left empty neither earns nor costs, as with no tax on one's own loss.
    if _is_near(value or 0, 0) and any(
        each is not None and _is_near(each, 0) for each in (expected, follows)
    ):
        return "unmarked"
    if value is None:
        return "missing"
    if _is_near(value, expected):
        return "right"
    return "carried" if follows is not None and _is_near(value, follows) else "wrong"


def _is_near(value: Cents, target: Cents) -> bool:
    return abs(value - target) <= max(TOLERANCE, abs(target) * RELATIVE_TOLERANCE)


def _with_positive_outgoings(typed: Cells) -> Cells:
    """Some write every payment or charge with a minus sign, which is no mistake."""
    for_flipping = _OUTGOINGS & typed.keys()
    if sum(cell or 0 for line in for_flipping for cell in typed[line]) >= 0:
        return typed
    return {**typed, **{line: [cell and -cell for cell in typed[line]] for line in for_flipping}}
