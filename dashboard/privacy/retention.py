"""What expires: an institution's old games if it asks, and abandoned anonymous solo games."""

import calendar
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.rounds.undoing import erase_game
from arena.models import Game, Round, SchoolClass, Seat, Turn
from competition.championship.models import Championship
from competition.championship.organising import erase_championship
from dashboard.teacher.rosters.removing import remove_list
from licensing.institutions import lock_institution, log_change
from licensing.models import Institution, Invitation, User

SOLO_DAYS = 90
# A newcomer's old games were not in the preview that the admin confirmed.
NEWCOMERS_GRACE = timedelta(days=30)


class Expiring(NamedTuple):
    title: str
    holder: User
    pupils: int
    last_active: datetime
    expires_at: datetime
    erase: Callable[[int], None]
    pk: int


def expiring(institution: Institution, months: int) -> list[Expiring]:
    """All that this retention period would remove, soonest first."""
    found = []
    for title, holder, pupils, last_active, erase, pk in _kept_by(institution):
        expires_at = _months_after(last_active, months)
        if holder.joined_at:
            expires_at = max(expires_at, holder.joined_at + NEWCOMERS_GRACE)
        found.append(Expiring(title, holder, pupils, last_active, expires_at, erase, pk))
    return sorted(found, key=lambda each: each.expires_at)


@transaction.atomic
def set_retention(institution_id: int, months: int | None, author: User) -> None:
    institution = lock_institution(institution_id)
    if institution.retention_months != months:
        institution.retention_months = months
        institution.save(update_fields=["retention_months"])
        key = "retention_set" if months else "retention_removed"
        log_change(institution, author, key, months=months)


def purge_expired(**signal: Any) -> None:
    now = timezone.now()
    Invitation.objects.filter(expires_at__lt=now - timedelta(days=365)).delete()
    for pk in _abandoned_solo_games(now).values_list("pk", flat=True):
        with transaction.atomic():
            if _abandoned_solo_games(now).select_for_update(of=["self"]).filter(pk=pk):
                erase_game(pk)
    for pk in Institution.objects.exclude(retention_months=None).values_list("pk", flat=True):
        while _purge_some(pk, now):
            pass


@transaction.atomic
def _purge_some(institution_id: int, now: datetime) -> bool:
    """A few at a time, so that no class waits for the database."""
    institution = lock_institution(institution_id)
    if not (months := institution.retention_months):
        return False
    due = [each for each in expiring(institution, months) if each.expires_at <= now][:5]
    for each in due:
        each.erase(each.pk)
        log_change(institution, None, "expired", title=each.title, pupils=each.pupils)
    return bool(due)


def _kept_by(
    institution: Institution,
) -> Iterator[tuple[str, User, int, datetime, Callable[[int], None], int]]:
    games = _with_last_activity(Game.objects.filter(teacher__institution=institution))
    together = defaultdict(list)  # A seminar's markets expire as one.
    for game in games.select_related("teacher", "seminar").annotate(pupils=Count("seats")):
        together[game.seminar or game].append(game)
    for whole, markets in together.items():
        pupils, last = sum(x.pupils for x in markets), max(x.last_active for x in markets)
        yield whole.title, markets[0].teacher, pupils, last, erase_game, markets[0].pk
    contests = Championship.objects.filter(organiser__institution=institution)
    for contest in contests.select_related("organiser").annotate(pupils=Count("entries__members")):
        moments = _with_last_activity(contest.games()).values_list("last_active", flat=True)
        # Members' arrivals are not dated, so the end of registration stands for them.
        last = max(contest.created_at, contest.registration_ends or contest.created_at, *moments)
        yield contest.title, contest.organiser, contest.pupils, last, erase_championship, contest.pk
    for group in SchoolClass.objects.filter(teacher__institution=institution).select_related(
        "teacher"
    ):
        if pupils := group.entries.count():
            moments = _with_last_activity(group.games.all()).values_list("last_active", flat=True)
            last = max([group.listed_at, *moments])
            yield (
                _("Liste de la classe %(group)s") % {"group": group},
                group.teacher,
                pupils,
                last,
                remove_list,
                group.pk,
            )


def remember_use_of_class(game: Game) -> None:
    """As a game is erased. Or deleting last week's game could make its class list look old."""
    if game.school_class_id:
        last = _with_last_activity(Game.objects.filter(pk=game.pk)).get().last_active
        SchoolClass.objects.filter(pk=game.school_class_id, listed_at__lt=last).update(
            listed_at=last
        )


def _abandoned_solo_games(now: datetime) -> QuerySet[Game]:
    limit = now - timedelta(days=SOLO_DAYS)
    old = Game.objects.filter(is_solo=True, teacher=None, created_at__lt=limit)
    # An exam's game lasts as long as its class's.
    anonymous = old.filter(sitting=None).exclude(seats__learner__user__isnull=False)
    return _with_last_activity(anonymous).filter(last_active__lt=limit)


def _with_last_activity(games: QuerySet[Game]) -> QuerySet[Any]:
    def latest(rows: QuerySet[Any], field: str) -> Coalesce:
        dated = rows.exclude(**{field: None}).order_by(f"-{field}")
        return Coalesce(Subquery(dated.values(field)[:1]), "created_at")

    return games.annotate(
        last_active=Greatest(
            latest(Round.objects.filter(game=OuterRef("pk")), "closed_at"),
            latest(Seat.objects.filter(game=OuterRef("pk")), "created_at"),
            latest(Seat.objects.filter(parent__game=OuterRef("pk")), "created_at"),
            latest(Turn.objects.filter(team__game=OuterRef("pk")), "submitted_at"),
        )
    )


def _months_after(moment: datetime, months: int) -> datetime:
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    day = min(moment.day, calendar.monthrange(year, month + 1)[1])
    return moment.replace(year=year, month=month + 1, day=day)
