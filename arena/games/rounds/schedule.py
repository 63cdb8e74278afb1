"""A game's planned deadlines."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from arena.models import Game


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


def arm_deadline(game: Game) -> None:
    """Give the open round its planned deadline, unless that would close it unplayed. Not saved."""
    due = game.planned_deadline
    if due and due <= timezone.now():
        game.is_schedule_suspended = True
    game.deadline = None if game.is_schedule_suspended else due


def suspend_deadlines(game: Game) -> None:
    """Until the teacher saves them again. Not saved."""
    game.deadline, game.is_schedule_suspended = None, bool(planned(game))
