"""Which of a seminar's markets a student belongs to."""

from collections import Counter
from collections.abc import Sequence

from arena.models import ClassEntry, Game, Seat, Team

Planned = ClassEntry.planned_teams.through


def markets_by_line(seminar_id: int) -> dict[int, int]:
    """By line of the list, its market's id: that of its seat, or else of its planned team."""
    planned = Planned.objects.filter(team__game__seminar=seminar_id)
    seated = Seat.objects.filter(game__seminar=seminar_id, entry__isnull=False)
    return dict(planned.values_list("classentry", "team__game")) | dict(
        seated.values_list("entry", "game")
    )


def market_for(markets: Sequence[Game], entry: ClassEntry | None, beside: Sequence[Seat]) -> Game:
    """The one planned for a newcomer, or that of their browser's seats, or the emptiest."""
    if len(markets) == 1:
        return markets[0]
    assert markets[0].seminar_id
    by_id = {market.pk: market for market in markets}
    by_line = markets_by_line(markets[0].seminar_id)
    if entry and entry.pk in by_line:
        return by_id[by_line[entry.pk]]
    if beside:
        return by_id[beside[-1].game_id]
    unlisted = Seat.objects.filter(game__in=markets, entry=None).exclude(status=Seat.Status.REMOVED)
    students = Counter([*by_line.values(), *unlisted.values_list("game", flat=True)])
    teams = Counter(Team.objects.human().filter(game__in=markets).values_list("game", flat=True))
    return min(markets, key=lambda market: students[market.pk] / teams[market.pk])
