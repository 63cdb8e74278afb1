"""Every internal rate of return of a series of flows, even where the VAN only touches zero."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise

# A sum this small, against the size of its terms, is zero but for rounding.
NOISE = 1e-14


def internal_rates(flows: Sequence[float]) -> list[float]:
    """In rising order. The VAN is a polynomial in 1 ÷ (1 + rate), which is between 0 and 1 for a
    positive rate. With the flows reversed, it has the same roots in 1 + rate for a negative one."""
    forwards, backwards = (list(dropwhile(lambda f: not f, each)) for each in (flows, flows[::-1]))
    losses = [root - 1 for root in _roots(backwards) if root < 1]
    return losses + [1 / root - 1 for root in reversed(_roots(forwards))]


def _roots(coefficients: Sequence[float]) -> list[float]:
    """From 0 to 1. Between two roots of its derivative, a polynomial has at most one."""
    if len({each > 0 for each in coefficients if each}) < 2:
        return []
    derivative = [power * each for power, each in enumerate(coefficients)][1:]
    turns = sorted({0.0, *_roots(derivative), 1.0})
    signs = {x: _sign(coefficients, x) for x in turns}
    crossings = [
        _bisect(coefficients, low, high)
        for low, high in pairwise(turns)
        if signs[low] * signs[high] < 0
    ]
    return sorted(crossings + [x for x in turns if not signs[x]])


def _bisect(coefficients: Sequence[float], low: float, high: float) -> float:
    starts_positive = _value(coefficients, low) > 0
    while low < (middle := (low + high) / 2) < high:
        if (_value(coefficients, middle) > 0) == starts_positive:
            low = middle
        else:
            high = middle
    return middle


def _sign(coefficients: Sequence[float], x: float) -> int:
    value, noise = _value(coefficients, x), NOISE * _value([abs(c) for c in coefficients], x)
    return (value > noise) - (value < -noise)


def _value(coefficients: Sequence[float], x: float) -> float:
    value = 0.0
    for coefficient in reversed(coefficients):
        value = value * x + coefficient
    return value
