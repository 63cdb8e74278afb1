"""The figure that one respondent works out: drawn among those that make sense for the team."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from random import Random
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.scenarios.formulas import Rehearsal, Scope, UnknownError, typeset
from arena.scenarios.situations import FigureQuestion, FigureUnit
from common.languages import Text

Draw = tuple[str, ...]  # A formula for each name in `vary`, in alphabetical order.


class _Unit(NamedTuple):
    size: float  # One typed unit, in a formula's units.
    symbol: Text
    tolerance_share: float
    least_tolerance: float
    stated_tolerance: Text  # An amount worked out from the answer would give it away.


_UNITS: Mapping[FigureUnit, _Unit] = {
    "euros": _Unit(100, "€", 0.01, 2, _("à 1 % près")),
    "units": _Unit(1, "", 0.01, 1, _("à 1 % près")),
    "price": _Unit(100, "€", 0, 0.1, _("à 0,10 € près")),
    "percent": _Unit(0.01, "%", 0, 0.2, _("à 0,2 point près")),
    "days": _Unit(1, _("jours"), 0, 1, _("à 1 jour près")),
    "number": _Unit(1, "", 0, 0.1, _("à 0,1 près")),
}
# On a product under 10 €, ten cents are no small error.
_IS_CHEAP = "suggested_price < 1000"
_CHEAP_PRICE = _Unit(100, "€", 0, 0.01, _("à 0,01 € près"))
_NEVER_NEGATIVE = ("price", "units", "count", "days")


class Exercise(NamedTuple):
    key: str
    question: str
    symbol: str
    stated_tolerance: str
    method: str
    answer: float
    tolerance: float
    written: str
    working: str


def draw_exercise(
    figures: Sequence[FigureQuestion], scope: Scope, random: Random
) -> Exercise | None:
    figures = random.sample(figures, len(figures))
    if not isinstance(scope, Rehearsal):  # The order has no bearing on whether there is one.
        figures.sort(key=lambda figure: _is_out_of_scale(figure, scope))
    for figure in figures:
        draws = _draws(figure)
        for values in random.sample(draws, len(draws)):
            drawn = _given(figure, values, scope)
            with suppress(UnknownError):
                is_fit = drawn.value(figure.when) and _is_sensible(figure, drawn)
                if is_fit and (exercise := _exercise(figure, drawn)):
                    return exercise
    return None


def senseless_draws(figure: FigureQuestion, scope: Scope) -> Iterator[Scope]:
    """Those that this team is spared."""
    for values in _draws(figure):
        drawn = _given(figure, values, scope)
        with suppress(UnknownError):
            if drawn.value(figure.when) and not _is_sensible(figure, drawn):
                yield drawn


def _is_sensible(figure: FigureQuestion, drawn: Scope) -> bool:
    """Whatever its author declared, nothing is sold for nothing, and no price, quantity or delay
    is negative unless the text asks for its sign."""
    return (
        (figure.sensible is None or drawn.holds(figure.sensible))
        and all(cents >= 0.5 for _, cents in drawn.unsigned(figure.question, ("price",)))
        and all(
            value >= 0
            for text in (figure.question, figure.working)
            for _, value in drawn.unsigned(text, _NEVER_NEGATIVE)
        )
    )


def _is_out_of_scale(figure: FigureQuestion, scope: Scope) -> bool:
    """One that declares nothing and has a senseless draw was written for other prices. Its other
    draws, such as 9,50 € for a 3,50 € bun, are a last resort."""
    return figure.sensible is None and any(senseless_draws(figure, scope))


def _draws(figure: FigureQuestion) -> list[Draw]:
    return list(product(*(figure.vary[name] for name in sorted(figure.vary))))


def _given(figure: FigureQuestion, values: Draw, scope: Scope) -> Scope:
    drawn = dict(zip(sorted(figure.vary), values, strict=True))
    return scope.given(drawn | {"answer": figure.answer})


def _exercise(figure: FigureQuestion, scope: Scope) -> Exercise | None:
    is_cheap = figure.unit == "price" and scope.holds(_IS_CHEAP)
    unit, value = _CHEAP_PRICE if is_cheap else _UNITS[figure.unit], scope.number("answer")
    answer = value / unit.size
    tolerance = max(unit.least_tolerance, unit.tolerance_share * abs(answer))
    if abs(answer) <= 3 * tolerance:  # Typing 0 would come close to earning the points.
        return None
    return Exercise(
        key=figure.key,
        question=scope.text(figure.question),
        symbol=scope.noun if figure.unit == "units" else str(unit.symbol),
        stated_tolerance=typeset(str(unit.stated_tolerance)),
        method=scope.text(figure.method),
        answer=answer,
        tolerance=tolerance,
        written=scope.written(value, figure.unit),
        working=scope.text(figure.working),
    )
