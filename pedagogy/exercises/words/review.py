"""A pupil's reply beside the key."""

from typing import NamedTuple

from common import numbers
from common.wording import labelled, one_by_one
from pedagogy.exercises.marking import blank_name, pick_name, verdicts
from pedagogy.exercises.records import Exercise, Reply
from pedagogy.exercises.words.labels import label
from pedagogy.exercises.words.wording import SYMBOLS, Statement, key_of, statement_of

TYPED_DECIMALS = 4


class ReviewedLine(NamedTuple):
    label: str
    working: str
    answer: str
    given: str
    is_right: bool


class Review(NamedTuple):
    statement: Statement
    lines: list[ReviewedLine]
    explanation: str
    marks: list[tuple[str, float, float]]  # On a chart: the right point, and the pupil's.


def review_of(exercise: Exercise, reply: Reply) -> Review:
    key, (picks, blanks) = key_of(exercise), verdicts(exercise, reply)
    lines = [
        ReviewedLine(solved.label, solved.working, solved.answer, given, is_right)
        for solved, given, is_right in zip(
            key.picks + key.blanks, _given(exercise, reply), picks + blanks, strict=True
        )
    ]
    return Review(statement_of(exercise), lines, key.explanation, _marks(exercise, reply))


def reply_text(exercise: Exercise, reply: Reply) -> str:
    """It gives nothing of the key away."""
    statement = statement_of(exercise)
    names = [pick.subject for pick in statement.picks] + [each.label for each in statement.blanks]
    pairs = zip(names, _given(exercise, reply), strict=True)
    return one_by_one(labelled(name, given) for name, given in pairs if given)


def key_text(exercise: Exercise) -> str:
    key = key_of(exercise)
    return one_by_one(labelled(each.label, each.answer) for each in key.picks + key.blanks)


def typed_digits(value: float) -> str:
    return numbers.without_idle_zeros(numbers.number(value, TYPED_DECIMALS))


def _given(exercise: Exercise, reply: Reply) -> list[str]:
    picks = [
        label(pick.options[int(reply[name])].key) if (name := pick_name(n)) in reply else ""
        for n, pick in enumerate(exercise.picks)
    ]
    return picks + [
        numbers.with_unit(typed_digits(reply[name]), SYMBOLS[blank.answer.unit])
        if (name := blank_name(n)) in reply
        else ""
        for n, blank in enumerate(exercise.blanks)
    ]


def _marks(exercise: Exercise, reply: Reply) -> list[tuple[str, float, float]]:
    if not exercise.plane:
        return []
    across, up = exercise.blanks
    marks = [("right", across.answer.value, up.answer.value)]
    if {blank_name(0), blank_name(1)} <= reply.keys():
        marks.append(("placed", reply[blank_name(0)], reply[blank_name(1)]))
    return marks
