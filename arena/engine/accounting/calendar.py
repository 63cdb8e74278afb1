"""The commercial year: twelve months of thirty days, counted from the start of the game."""

from typing import Literal

MONTH = 30
QUARTER = 90
YEAR = 360

Period = Literal["month", "quarter", "year"]
PERIOD_DAYS: dict[Period, int] = {"month": MONTH, "quarter": QUARTER, "year": YEAR}


def financial_year(day: int) -> int:
    """The year, from 1, of an entry's day. Day 0 is the opening balance sheet."""
    return max(day - 1, 0) // YEAR + 1
