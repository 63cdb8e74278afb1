"""Sending published marks to the courses' gradebooks."""

from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.games.locking import lock_game
from arena.games.seminars import markets_of
from arena.models import Game, Seat
from common.jobs.models import Job
from common.jobs.queue import WAITING, require_job
from dashboard.lti.failures import PlatformError
from dashboard.lti.models import Delivery, Link, Place
from dashboard.reports.models import PublishedMark

# Between tries. After the last, only the teacher's button sends a mark again.
PAUSES = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240, 720, 1440)]
FINAL = {"ungradable", "gone", "no_column"}  # Waiting would not mend these.
PERSONAL = {"ungradable", "newer"}  # Any other failure would befall the next student too.
EXAM = "exam"  # Its key among the parts of a mark.
CLAIMED_FOR = timedelta(minutes=2)  # Then its sender is taken for dead.


def on_publishing(game: Game) -> None:
    for link in Link.objects.filter(game__in=markets_of(game)):
        queue_marks(link)


@transaction.atomic
def queue_marks(link: Link, *, again: bool = False) -> None:
    """Those that differ from what was last queued or, `again`, all of them."""
    if not link.resource_id:  # Nothing shows yet that the platform has made the activity.
        return
    marks, now = _marks_by_subject(link, lock_game(link.game_id)), timezone.now()
    known = {each.subject: each for each in link.deliveries.all()}
    changed = []
    for subject in marks | known:
        mark, delivery = marks.get(subject), known.get(subject) or Delivery(link=link)
        before = delivery.seat_id, delivery.entry_id, delivery.value
        if mark:
            delivery.seat_id, delivery.entry_id = mark.seat_id, mark.entry_id
        delivery.subject, delivery.value = subject, _value_for(link, mark) if mark else None
        if delivery.value != before[2] or (again and delivery.pk):
            delivery.due_at, delivery.tries, delivery.failure = now, 0, ""
        elif not delivery.pk or before[:2] == (delivery.seat_id, delivery.entry_id):
            continue
        changed.append(delivery)
    fields = ["seat", "entry", "value", "due_at", "tries", "failure"]
    Delivery.objects.bulk_update([each for each in changed if each.pk], fields)
    Delivery.objects.bulk_create([each for each in changed if not each.pk])
    if changed:
        _start(link)


def send_again(link: Link) -> None:
    """Only those that have not arrived: a teacher may have changed the others on the platform."""
    queue_marks(link)  # A seat may have been given its line since.
    waiting = link.deliveries.exclude(failure="")
    if waiting.update(due_at=timezone.now(), tries=0, failure=""):
        _start(link)


def retry_due(**signal: Any) -> None:
    for link in Link.objects.filter(pk__in=_due().values("link")):
        _start(link)


def send_marks(job: Job) -> None:
    from dashboard.lti.wire.services import Gradebook

    if not (link := Link.objects.filter(pk=job.arguments).first()):
        return
    gradebook = Gradebook(link)
    while delivery := _due().filter(link=link).order_by("pk").first():
        now = timezone.now()
        # Moodle refuses a mark that is not a whole second newer than the last.
        stamp = max(now, delivery.stamped_at + timedelta(seconds=1)) if delivery.stamped_at else now
        row = Delivery.objects.filter(pk=delivery.pk)
        if not row.filter(due_at=delivery.due_at).update(
            stamped_at=stamp, due_at=now + CLAIMED_FOR
        ):
            continue
        unchanged = row.filter(due_at=now + CLAIMED_FOR)  # A correction makes it due again.
        try:
            if not link.line_item:
                link.line_item = gradebook.find_or_add_column()
                Link.objects.filter(pk=link.pk).update(line_item=link.line_item)
            gradebook.send(delivery.subject, delivery.value, stamp)
        except PlatformError as error:
            if error.key not in PERSONAL:
                _note_failure(_due().filter(link=link), error.key)
            _note_failure(unchanged, error.key)
        else:
            unchanged.update(due_at=None, failure="")


def _note_failure(deliveries: QuerySet[Delivery], key: str) -> None:
    for tries in sorted(set(deliveries.values_list("tries", flat=True))):
        is_last = key in FINAL or tries >= len(PAUSES)
        due_at = None if is_last else timezone.now() + PAUSES[tries]
        deliveries.filter(tries=tries).update(tries=tries + 1, failure=key, due_at=due_at)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(due_at__lte=timezone.now())


def _start(link: Link) -> None:
    require_job(send_marks, link, arguments=link.pk, queue=WAITING)


def _value_for(link: Link, mark: PublishedMark) -> Decimal | None:
    """An exam that is the whole mark takes the teacher's adjustments with it."""
    scores = {part["key"]: part["score"] for part in mark.workings["parts"]}
    if not link.opens_exam or list(scores) == [EXAM]:
        return mark.value
    return None if scores.get(EXAM) is None else Decimal(f"{scores[EXAM]:.2f}")


def _marks_by_subject(link: Link, game: Game) -> dict[str, PublishedMark]:
    """Those of this course's students. A seat that a launch made outranks the class list, until
    the teacher removes it."""
    markets = markets_of(game)
    marks = PublishedMark.objects.filter(game__in=markets, value__isnull=False)
    if not (published := list(marks.select_related("seat"))):
        return {}
    members = dict(link.course.members.values_list("entry", "subject"))
    places = Place.objects.filter(platform=link.course.platform_id, seat__game__in=markets)
    seated = dict(places.values_list("seat", "subject"))
    # A game may serve two courses: each gets its own students' marks.
    others = places.filter(seat__entry__course_members__isnull=False)
    foreign = set(others.values_list("subject", flat=True)) - set(members.values())
    found = {}
    ranks: dict[int | None, int] = dict.fromkeys(seated, 1)
    ranks |= {x.seat_id: -1 for x in published if x.seat and x.seat.status == Seat.Status.REMOVED}
    for mark in sorted(published, key=lambda mark: ranks.get(mark.seat_id, 0)):
        line = mark.seat.entry_id if mark.seat else mark.entry_id
        subject = seated.get(mark.seat_id or 0) or members.get(line or 0)
        if subject and subject not in foreign:
            found[subject] = mark
    return found
