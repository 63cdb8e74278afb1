"""Where help is needed, over all of a seminar's markets."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from arena.games.seats.claims import seats_around
from arena.models import Game, Seat
from dashboard.teacher.team_progress import PupilProgress, TeamWatch, watch_teams


class Need(NamedTuple):
    market: Game
    row: TeamWatch
    stuck: list[Seat]
    is_behind: bool  # It has decided nothing, while half of the seminar has submitted.

    @property
    def urgency(self) -> tuple[int, bool, bool, bool]:
        return len(self.stuck), self.row.cash == "crisis", self.is_behind, bool(self.row.cash)


class MarketWatch(NamedTuple):
    market: Game
    rows: list[TeamWatch]  # Its teams that have somebody.
    waiting: list[Seat]
    drafts: int  # The sum of its turns' versions.

    @property
    def members(self) -> list[PupilProgress]:
        return [member for row in self.rows for member in row.members]

    @property
    def submitted(self) -> int:
        return sum(bool(row.turn.submitted_at) for row in self.rows)


def watch_markets(markets: Sequence[Game]) -> list[MarketWatch]:
    seats = defaultdict(list)
    for seat in seats_around(markets[0]):
        seats[seat.game_id, seat.status].append(seat)
    watches = []
    for market in markets:
        rows = watch_teams(market, seats[market.pk, Seat.Status.ACTIVE])
        manned, waiting = [x for x in rows if x.members], seats[market.pk, Seat.Status.WAITING]
        watches.append(
            MarketWatch(market, manned, waiting, sum(x.turn.draft_version for x in rows))
        )
    return watches


def needs_of(watches: Sequence[MarketWatch]) -> list[Need]:
    """The most urgent first."""
    is_late = 2 * sum(x.submitted for x in watches) >= sum(len(x.rows) for x in watches)
    needs = [
        Need(
            watch.market,
            row,
            [member.seat for member in row.members if member.stuck_after],
            is_late and row.is_untouched and not row.turn.submitted_at,
        )
        for watch in watches
        for row in watch.rows
    ]
    return sorted((x for x in needs if any(x.urgency)), key=lambda x: x.urgency, reverse=True)
