"""From real time to game time."""

from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext_lazy as _

# Real seconds for a game hour.
PACES = {
    50: _("En classe\u00a0: une journée en 20 minutes"),
    25: _("Rapide\u00a0: une journée en 10 minutes"),
    100: _("Posé\u00a0: une journée en 40 minutes"),
    3600: _("À la maison\u00a0: en temps réel"),
}
HOUR = 60
DAY_MINUTES = 24 * HOUR
SATURDAY = 5


class OpeningHours(NamedTuple):
    opens: int
    closes: int
    on_weekends: bool
    time_zone: str

    def seconds_between(self, start: datetime, end: datetime) -> float:
        zone, seconds = ZoneInfo(self.time_zone), 0.0
        day = start.astimezone(zone).date()
        while (midnight := datetime.combine(day, time(), zone)) < end:
            if self.on_weekends or day.weekday() < SATURDAY:
                opening, closing = (
                    midnight + timedelta(hours=h) for h in (self.opens, self.closes)
                )
                seconds += max(0, min(end, closing).timestamp() - max(start, opening).timestamp())
            day += timedelta(days=1)
        return seconds


class ClockReading(NamedTuple):
    minute: float  # Of the game day.
    watch: float  # Game minutes since the start that were lived during opening hours.


def read(
    last: ClockReading, since: datetime, now: datetime, pace: int, hours: OpeningHours
) -> ClockReading:
    """The clock stops by itself at the day's end."""
    left = timedelta(seconds=(DAY_MINUTES - last.minute) * pace / HOUR)
    end = min(max(now, since), since + left)
    lived = (end - since).total_seconds() * HOUR / pace
    minute = DAY_MINUTES if end == since + left else last.minute + lived
    return ClockReading(minute, last.watch + hours.seconds_between(since, end) * HOUR / pace)
