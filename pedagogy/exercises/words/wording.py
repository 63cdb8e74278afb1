"""A stored exercise in the reader's language. Pages and worksheets both draw from this."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from common import numbers
from common.charts.scales import brief
from common.wording import labelled, one_by_one
from pedagogy.exercises.draft import TOLERANCES
from pedagogy.exercises.records import Amount, Blank, Exercise, Plane, Row, Token
from pedagogy.exercises.words.labels import label
from pedagogy.exercises.words.sentences import METHODS, SLIPS, SUPPOSITIONS, TASKS

SYMBOLS = {"euros": "€", "price": "€", "percent": "%", "count": ""}
# They would change the year's tax, which no exercise asks to work out.
_BEFORE_TAX = ("income_statement", "value_sharing", "caf")


class WordedPick(NamedTuple):
    subject: str
    amount: str
    options: list[str]


class WordedBlank(NamedTuple):
    label: str
    symbol: str
    tolerance: str  # Empty where only a rounding is allowed for.


class Axes(NamedTuple):
    across: list[str]  # The ticks' labels, from zero.
    up: list[str]
    width: float
    height: float
    line_end: tuple[float, float]  # Where the revenue leaves the chart, as shares of each axis.


class Statement(NamedTuple):
    """All that a pupil may see before the correction."""

    task: str
    source: str
    rows: list[tuple[str, str]]
    supposed: str
    picks: list[WordedPick]
    blanks: list[WordedBlank]
    axes: Axes | None
    is_note: bool


class Solved(NamedTuple):
    label: str
    working: str
    answer: str


class Key(NamedTuple):
    picks: list[Solved]
    blanks: list[Solved]
    explanation: str


def statement_of(exercise: Exercise) -> Statement:
    suppositions = [
        SUPPOSITIONS[each.key] % {name: written(amount) for name, amount in each.amounts.items()}
        for each in exercise.suppositions
    ]
    if suppositions and exercise.key in _BEFORE_TAX:
        suppositions.append(_("l’impôt ne change pas"))
    number = exercise.round_number
    return Statement(
        task=str(TASKS[exercise.key]),
        source=_("Vos comptes du tour %(number)s") % {"number": number}
        if number
        else _("Votre bilan d’ouverture"),
        rows=[(label(row.key), written(row.amount)) for row in exercise.rows],
        supposed=_("Supposez ceci\u00a0: %(facts)s.") % {"facts": one_by_one(suppositions)}
        if suppositions
        else "",
        picks=[
            WordedPick(
                label(pick.subject.key),
                written(pick.subject.amount),
                [_option(option) for option in pick.options],
            )
            for pick in exercise.picks
        ],
        blanks=[
            WordedBlank(label("right_amount"), "€", "")
            if exercise.slip  # Its name or its tolerance would say which line is wrong.
            else WordedBlank(label(each.key), SYMBOLS[each.answer.unit], _tolerance(exercise, each))
            for each in exercise.blanks
        ],
        axes=_axes(exercise.plane) if exercise.plane else None,
        is_note=bool(exercise.slip),
    )


def key_of(exercise: Exercise) -> Key:
    method = method_of(exercise)
    return Key(
        picks=[
            Solved(label(pick.subject.key), "", label(pick.options[pick.right].key))
            for pick in exercise.picks
        ],
        blanks=[
            Solved(label(blank.key), _working(blank.working), written(blank.answer))
            for blank in exercise.blanks
        ],
        explanation=f"{SLIPS[exercise.slip]} {method}" if exercise.slip else method,
    )


def method_of(exercise: Exercise) -> str:
    return str(METHODS[exercise.key])


def written(amount: Amount | None) -> str:
    if not amount:
        return ""
    value, unit = amount
    if unit == "percent":
        return numbers.percent(value, 0 if round(value * 100, 9).is_integer() else 1)
    return numbers.number(value, 2 if unit == "price" else 0, unit=SYMBOLS[unit])


def _option(row: Row) -> str:
    return labelled(label(row.key), written(row.amount)) if row.amount else label(row.key)


def _tolerance(exercise: Exercise, blank: Blank) -> str:
    unit = blank.answer.unit
    if exercise.plane:
        return _("à %(amount)s près") % {"amount": written(Amount(blank.tolerance, unit))}
    if blank.tolerance > TOLERANCES[unit]:
        return _("à 1\u00a0% près")
    return {"percent": _("à 0,2 point près"), "price": _("au centime")}.get(unit, "")


def _working(tokens: tuple[Token, ...]) -> str:
    if len(tokens) == 1:
        return ""
    words = [
        token
        if isinstance(token, str)
        else f"({written(token)})"
        if token.value < 0 and place and tokens[place - 1] != "("
        else written(token)
        for place, token in enumerate(tokens)
    ]
    return " ".join(words).replace("( ", "(").replace(" )", ")")


def _axes(plane: Plane) -> Axes:
    width, height = plane.across[-1], plane.up[-1]
    rise = plane.price * width / height
    return Axes(
        across=brief(plane.across, "count"),
        up=brief([100 * tick for tick in plane.up], "euros"),
        width=width,
        height=height,
        line_end=(1 / rise, 1) if rise > 1 else (1, rise),
    )
