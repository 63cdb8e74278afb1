"""A game's open round, read at one instant: its controls, its clock and its world."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property

from django.utils import timezone

from arena.models import Game, Seat
from arena.scenarios.minuit import clock
from arena.scenarios.minuit.clock import DAY_MINUTES, HOUR, PACES, ClockReading, OpeningHours
from arena.scenarios.minuit.models import Controls, Day
from arena.scenarios.minuit.rules.state import Moment, SharedState
from arena.scenarios.minuit.rules.tables import DAY
from arena.scenarios.minuit.scenario import (
    WORLD,
    MinuitRules,
)


def rules_of(game: Game) -> MinuitRules:
    rules = game.rules
    assert isinstance(rules, MinuitRules)
    return rules


def controls_of(game: Game) -> Controls:
    """Unsaved, from the options chosen at the opening, until the teacher changes something."""
    chosen = rules_of(game).chosen
    return Controls.objects.filter(game=game).first() or Controls(
        game=game,
        pace=int(chosen.get("pace", next(iter(PACES)))),
        allows_poaching=chosen.get("poaching") != "off",
    )


@dataclass
class Today:
    """The open round, as it stands at one instant."""

    game: Game
    controls: Controls
    day: Day
    instant: datetime

    @classmethod
    def of(cls, game: Game) -> "Today":
        day = Day.objects.filter(round__game=game, round__number=game.open_round).first()
        if not day:
            opened = game.rounds.get(number=game.open_round)
            day = Day(round=opened, world=opened.world, watch=opened.world["watch"])
        return cls(game, controls_of(game), day, timezone.now())

    @cached_property
    def world(self) -> SharedState:
        return WORLD.validate_python(self.day.world)

    @property
    def opening_hours(self) -> OpeningHours:
        controls = self.controls
        return OpeningHours(
            controls.opens, controls.closes, controls.on_weekends, self.game.time_zone
        )

    @property
    def reading(self) -> ClockReading:
        last = ClockReading(self.day.minute, self.day.watch)
        if not self.day.since:
            return last
        return clock.read(
            last, self.day.since, self.instant, self.controls.pace, self.opening_hours
        )

    @property
    def is_over(self) -> bool:
        return self.reading.minute >= DAY_MINUTES

    @property
    def is_running(self) -> bool:
        return bool(self.day.since) and not self.is_over

    @property
    def hour(self) -> int:
        return (self.game.open_round - 1) * DAY + int(self.reading.minute // HOUR)

    def moment(self, seat: Seat | None = None, extra_time: int = 0) -> Moment:
        game, player = self.game, str(seat.pk) if seat else ""
        seconds = self.instant.timestamp()
        tables = rules_of(game).tables
        day, last_day = game.open_round, game.round_count
        return Moment(tables, game.seed, day, self.hour, seconds, player, extra_time, last_day)

    @property
    def is_behind(self) -> bool:
        """Whether an hour has struck, or a defender's time has run out, since the last change."""
        watch = self.reading.watch
        is_due = any(not each.verdict and each.deadline <= watch for each in self.world.poaches)
        return is_due or self.hour > self.world.hour

    def at_hour(self, hour: int) -> "Today":
        """As it stood when that hour struck, as far as the running clock remembers."""
        minutes = (hour - (self.game.open_round - 1) * DAY) * HOUR - self.day.minute
        lived = timedelta(seconds=max(0, minutes) * self.controls.pace / HOUR)
        return replace(self, instant=self.day.since + lived) if self.day.since else self

    def mark_time(self) -> None:
        """Before the pace or the position of the clock changes."""
        self.day.minute, self.day.watch = self.reading
        self.day.since = self.day.since and self.instant

    def skip(self, minutes: float) -> None:
        """Time that a teacher skips is not held against a defender. A solo player chose it."""
        self.mark_time()
        skipped = min(minutes, DAY_MINUTES - self.day.minute)
        self.day.minute = min(DAY_MINUTES, self.day.minute + minutes)
        self.day.watch += skipped if self.game.is_solo else 0
