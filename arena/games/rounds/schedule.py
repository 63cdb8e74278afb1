"""A game's planned deadlines."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from arena.models import Game

SAME_SITTING = timedelta(hours=2)  # At most, between two deadlines.


def planned(game: Game) -> dict[int, datetime]:
    """The deadlines of the rounds still to close, in the game's local time."""
    first, zone = 1 if game.in_practice else game.open_round, ZoneInfo(game.time_zone)
    return {
        int(number): datetime.fromisoformat(moment).astimezone(zone)
        for number, moment in game.schedule.items()
        if int(number) >= first
    }


def repeating(first: datetime, days: int, numbers: range) -> dict[int, datetime]:
    """Adding days to a zoned time keeps its hour, even when the clocks change."""
    return {number: first + timedelta(days=days * lap) for lap, number in enumerate(numbers)}


def postponed(dates: Mapping[str, str], number: int, held_since: datetime) -> dict[str, str]:
    """Round `number` has been waiting until now. The next rounds of that sitting move back by as
    much, so that they lose no time. `dates` are by round, in ISO 8601."""
    moved, wait, previous = dict(dates), timezone.now() - held_since, held_since
    for key in sorted((key for key in dates if int(key) > number), key=int):
        date = datetime.fromisoformat(dates[key])
        if date - previous > SAME_SITTING:
            break
        moved[key], previous = (date + wait).isoformat(), date
    return moved


def arm_deadline(game: Game) -> None:
    """Give the open round its planned deadline, unless that would close it unplayed. Not saved."""
    due = game.planned_deadline
    if due and due <= timezone.now():
        game.is_schedule_suspended = True
    game.deadline, game.held_until = None if game.is_schedule_suspended else due, None


def suspend_deadlines(game: Game) -> None:
    """Until the teacher saves them again. Not saved."""
    game.deadline, game.is_schedule_suspended = None, bool(planned(game))
    game.held_until = None
