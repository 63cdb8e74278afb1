"""The operands of a printed calculation. Typed into a calculator, they give its printed result."""

from collections.abc import Callable
from contextlib import suppress
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

from pedagogy.toolbox import working

MOST_DECIMALS = 12
MOST_DIGITS = 27  # Decimal's precision is 28.


def plain(value: Decimal) -> str:
    return working.plain(value, _decimals(value))


def money(value: Decimal, currency: str = "€") -> str:
    return working.money(value, currency, decimals=_decimals(value))


def rate(fraction: Decimal) -> str:
    return working.rate(fraction, _decimals(fraction * 100))


def shortened(result: Callable[..., str], *values: Decimal, least: int = 2) -> list[Decimal]:
    """`values` with the fewest decimals that leave `result`, as it is printed, unchanged."""
    wanted = result(*values)
    for decimals in range(least, MOST_DECIMALS + 1):
        # A result that falls on half a cent may need its operand rounded the other way.
        for rounding in (ROUND_HALF_UP,) if decimals < MOST_DECIMALS else (ROUND_UP, ROUND_DOWN):
            short = [_rounded(value, decimals, rounding) for value in values]
            with suppress(ArithmeticError):  # A divisor may have been rounded to nothing.
                if result(*short) == wanted:
                    return short
    return list(values)


def _rounded(value: Decimal, decimals: int, rounding: str) -> Decimal:
    return value.scaleb(decimals).to_integral_value(rounding).scaleb(-decimals)


def _decimals(value: Decimal) -> int:
    needed = -int(value.normalize().as_tuple().exponent)
    return max(0, min(needed, MOST_DECIMALS, MOST_DIGITS - value.adjusted()))
