"""How much staff use the product, counted on the games that still exist."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from arena.models import Round, Seat
from dashboard.consoles.holdings import games_held_by, holder_of
from licensing.models import Institution, User


class Usage(NamedTuple):
    games: int = 0
    pupils: int = 0  # Once for each game that they entered.
    rounds: int = 0


def total(usages: Iterable[Usage]) -> Usage:
    return Usage(*map(sum, zip(*usages, strict=True)))


def last_year(today: date) -> tuple[date, date]:
    return today - timedelta(days=364), today


def usage_by_member(institution: Institution, first: date, last: date) -> list[tuple[User, Usage]]:
    staff = institution.staff.order_by("name")
    with timezone.override(institution.zone):
        counts = _count(staff, first, last)
    return [(member, Usage(**counts[member.pk])) for member in staff]


def usage_by_institution(staff: QuerySet[User], first: date, last: date) -> dict[int | None, Usage]:
    counts = _count(staff, first, last)
    sums: dict[int | None, Counter[str]] = defaultdict(Counter)
    for member, institution in staff.values_list("pk", "institution"):
        sums[institution].update(counts[member])
    return {institution: Usage(**each) for institution, each in sums.items()}


def _count(staff: QuerySet[User], first: date, last: date) -> dict[int | None, dict[str, int]]:
    # As moments: SQLite would call back into Python for the date of each row.
    zone = timezone.get_current_timezone()
    period = datetime.combine(first, time.min, zone), datetime.combine(last, time.max, zone)
    games = games_held_by(staff)
    holders: dict[int, int] = {}
    counts: dict[int | None, dict[str, int]] = defaultdict(Counter)
    for game, holder, created_at in games.values_list("pk", holder_of(), "created_at"):
        holders[game] = holder
        counts[holder]["games"] += period[0] <= created_at <= period[1]
    held = games.values("pk")
    kinds: dict[str, QuerySet[Any]] = {
        "pupils": Seat.objects.filter(status=Seat.Status.ACTIVE, created_at__range=period),
        "rounds": Round.objects.filter(closed_at__range=period),
    }
    for kind, rows in kinds.items():
        found = rows.filter(game__in=held)
        for game, number in found.order_by().values_list("game").annotate(Count("pk")):
            counts[holders.get(game)][kind] += number  # None: opened this very moment.
    return counts
