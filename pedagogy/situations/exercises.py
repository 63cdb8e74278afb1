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


class DrawnFigure(NamedTuple):
    place: int
    values: Draw
    answer: float  # In the unit that the pupil types.
    tolerance: float


class Exercise(NamedTuple):
    question: str
    symbol: str
    stated_tolerance: str
    method: str
    written: str
    working: str


def draw_figure(
    figures: Sequence[FigureQuestion], scope: Rehearsal, random: Random, *, is_any_fine: bool
) -> DrawnFigure | None:
    places = random.sample(range(len(figures)), len(figures))
    if not is_any_fine:  # The order has no bearing on whether there is one.
        places.sort(key=lambda place: _is_out_of_scale(figures[place], scope))
    for place in places:
        figure = figures[place]
        draws = _draws(figure)
        for values in random.sample(draws, len(draws)):
            drawn = _given(figure, values, scope)
            with suppress(UnknownError):
                if drawn.value(figure.when) and _is_sensible(figure, drawn):
                    unit = _unit(figure, drawn)
                    answer = drawn.number("answer") / unit.size
                    tolerance = max(unit.least_tolerance, unit.tolerance_share * abs(answer))
                    if abs(answer) > 3 * tolerance:  # Or typing 0 would nearly earn the points.
                        for text in figure.question, figure.method, figure.working:
                            drawn.text(text)
                        return DrawnFigure(place, values, answer, tolerance)
    return None


def worded_figure(figure: FigureQuestion, values: Draw, scope: Scope) -> Exercise:
    drawn = _given(figure, values, scope)
    unit = _unit(figure, drawn)
    return Exercise(
        question=drawn.text(figure.question),
        symbol=drawn.noun if figure.unit == "units" else str(unit.symbol),
        stated_tolerance=typeset(str(unit.stated_tolerance)),
        method=drawn.text(figure.method),
        written=drawn.written(drawn.number("answer"), figure.unit),
        working=drawn.text(figure.working),
    )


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


def _unit(figure: FigureQuestion, scope: Scope) -> _Unit:
    is_cheap = figure.unit == "price" and scope.holds(_IS_CHEAP)
    return _CHEAP_PRICE if is_cheap else _UNITS[figure.unit]
