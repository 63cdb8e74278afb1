"""Calendar dates for the days of the commercial year."""

import datetime
from calendar import monthrange

from arena.engine.accounting.calendar import MONTH, YEAR


def entry_date(day: int, first_year: int) -> datetime.date:
    """Day 0, the opening balance sheet, is 1 January. A month's 30th day is its last."""
    years, day_of_year = divmod(max(day - 1, 0), YEAR)
    months, days = divmod(day_of_year, MONTH)
    year, month = first_year + years, months + 1
    last = monthrange(year, month)[1]
    return datetime.date(year, month, last if days == MONTH - 1 else min(days + 1, last))
