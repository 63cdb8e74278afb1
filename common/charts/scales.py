"""Axes on which a small change looks small, and figures short enough to stand on one."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from django.utils.translation import gettext as _

from common.numbers import affixes, number, with_unit

# By unit: from the stored value to the one that is read.
FACTORS = {"euros": 0.01, "price": 0.01, "percent": 100, "index": 100, "count": 1, "number": 1}
SYMBOLS = {"euros": "€", "price": "€", "percent": "%"}
LEAST_SPAN = 1 / 3  # Of the largest value. A change of 1 % then climbs 3 % of the height at most.
MOST_STEPS = 5


class Scale(NamedTuple):
    low: float
    high: float
    ticks: Sequence[float] = ()

    def place(self, value: float) -> float:
        """From 0 at `low` to 1 at `high`."""
        return (value - self.low) / (self.high - self.low)


def from_zero(values: Iterable[float | None]) -> Scale:
    known = [0, *(value for value in values if value is not None)]
    low, high = min(known), max(known)
    return Scale(low, high if high > low else 1)


def honest(values: Iterable[float | None]) -> Scale:
    """It starts at zero unless every value is far from it, and it is never narrow."""
    known = [value for value in values if value is not None] or [0]
    low, high = min(known), max(known)
    size = max(-low, high)
    if high - low >= size / 2:
        return from_zero(known)
    margin = max(0, size * LEAST_SPAN - (high - low)) / 2
    return Scale(low - margin, high + margin)


def graduated(scale: Scale, unit: str) -> Scale:
    """Widened to round ticks, with none between two whole units."""
    least = {"count": 1, "euros": 100, "price": 1}.get(unit, 0)
    rough = max(least, (scale.high - scale.low) / MOST_STEPS)
    power = 10.0 ** floor(log10(rough))
    step = power * next(each for each in (1, 2, 5, 10) if power * each >= rough * 0.999)
    first, last = floor(scale.low / step + 1e-9), ceil(scale.high / step - 1e-9)
    ticks = [step * index for index in range(first, max(last, first + 1) + 1)]
    return Scale(ticks[0], ticks[-1], ticks)


def brief(values: Sequence[float], unit: str, digits: int = 3) -> list[str]:
    """To that many digits, in thousands or millions if the largest needs them."""
    factor, symbol = FACTORS[unit], SYMBOLS.get(unit, "")
    size = max(map(abs, values), default=0) * factor
    prefix = ""
    for threshold, divisor, letters in ((1e9, 1e9, _("Md")), (1e6, 1e6, "M"), (1e4, 1e3, "k")):
        if size >= threshold and (symbol or divisor > 1e3):
            factor, size, prefix = factor / divisor, size / divisor, letters
            break
    most = max(0, digits - len(str(int(size))))
    shown = [value * factor for value in values]
    decimals = next(n for n in range(3) if all(round(v, n) == round(v, most) for v in shown))
    return [_shortened(number(v, decimals if v else 0), prefix, symbol) for v in shown]


def _shortened(digits: str, prefix: str, symbol: str) -> str:
    """`12 k€` where the sign follows its figure, and `€12k` where it comes first."""
    if symbol and affixes(symbol)[0]:
        return with_unit(digits + prefix, symbol)
    return with_unit(digits, prefix + symbol)
