"""Exact arithmetic. Floats would put some damage values off by one."""

from fractions import Fraction
from math import floor

Exact = Fraction | int


def rounded(value: Exact) -> int:
    """Half up; the built-in rounds half to even."""
    return floor(value + Fraction(1, 2))


def clamp(value: Fraction, low: Fraction, high: Fraction) -> Fraction:
    return max(low, min(high, value))


def per_cent(value: int) -> Fraction:
    return Fraction(value, 100)
