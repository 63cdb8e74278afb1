"""How much staff use the product, counted on the games that still exist."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from arena.models import Game, Round, Seat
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


def usage_by_institution(first: date, last: date) -> dict[int | None, Usage]:
    staff = User.objects.exclude(institution=None)
    counts = _count(staff, first, last)
    sums: dict[int | None, Counter[str]] = defaultdict(Counter)
    for member, institution in staff.values_list("pk", "institution"):
        sums[institution].update(counts[member])
    return {institution: Usage(**each) for institution, each in sums.items()}


def _count(staff: QuerySet[User], first: date, last: date) -> dict[int, dict[str, int]]:
    days, admitted = (first, last), Seat.objects.filter(status=Seat.Status.ACTIVE)
    kinds: list[tuple[str, str, QuerySet[Any]]] = [
        ("games", "", Game.objects.filter(created_at__date__range=days)),
        ("pupils", "game__", admitted.filter(created_at__date__range=days)),
        ("rounds", "game__", Round.objects.filter(closed_at__date__range=days)),
    ]
    counts: dict[int, dict[str, int]] = defaultdict(dict)
    games = games_held_by(staff).values("pk")
    for kind, path, rows in kinds:
        held = rows.filter(**{f"{path}pk__in": games}).annotate(holder=holder_of(path))
        for holder, number in held.order_by().values_list("holder").annotate(Count("pk")):
            counts[holder][kind] = number
    return counts
