"""Whole cents, and the only ways in which they are rounded."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor, fsum
from operator import sub

Cents = int


def whole(value: float) -> int:
    """Round half up, as accountants do; the built-in rounds half to even."""
    return floor(value + 0.5)


def price_rounding(price: float) -> Cents:
    """What a price of this size is rounded to: the euro from 20 €, ten cents from 2 €."""
    return 100 if price >= 2000 else 10 if price >= 200 else 1


def rough_price(price: float) -> Cents:
    step = price_rounding(price)
    return max(step, round(price / step) * step)


def prorate(amount: int, part: int, total: int) -> int:
    """`amount` × `part` ÷ `total`, exact then rounded half away from zero."""
    rounded = (2 * abs(amount) * part + total) // (2 * total)
    return rounded if amount >= 0 else -rounded


def apportion(total: int, weights: Sequence[float]) -> list[int]:
    """Split `total` in proportion to `weights`, by largest remainder, losing nothing."""
    weight_sum = fsum(weights)
    if not weight_sum:
        return [0] * len(weights)
    exact = [total * weight / weight_sum for weight in weights]
    parts = list(map(int, exact))
    if left := total - sum(parts):
        remainders = list(map(sub, parts, exact))
        for index in sorted(range(len(parts)), key=remainders.__getitem__)[:left]:
            parts[index] += 1
    return parts


def in_euros(amount: Cents) -> Decimal:
    return Decimal(amount).scaleb(-2)
