"""Taking lines off a class list without losing the marks that were typed for them.

A line that bears a mark stays, as that of a pupil who has left, for as long as the mark does.
"""

from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from arena.games.locking import announce
from arena.games.seats.class_lists import lock_class, lock_games_of
from arena.models import ClassEntry, SchoolClass, Seat
from dashboard.reports.models import Adjustment


@transaction.atomic
def remove_line(class_id: int, entry_id: int) -> bool:
    """Whether it had to stay."""
    school_class = lock_class(class_id)
    marked = _delete_unmarked(school_class, school_class.entries.filter(pk=entry_id))
    return bool(marked.update(has_left=True))


@transaction.atomic
def remove_list(class_id: int) -> None:
    school_class = lock_class(class_id)
    marked = _delete_unmarked(school_class, school_class.entries.all())
    Seat.objects.filter(entry__in=marked).update(entry=None, is_confirmed=False)
    ClassEntry.planned_teams.through.objects.filter(classentry__in=marked).delete()
    marked.update(school_class=None, moodle_id="")


@transaction.atomic
def remove_class(class_id: int) -> None:
    remove_list(class_id)
    SchoolClass.objects.filter(pk=class_id).delete()


def forget_unmarked_line(instance: Adjustment, **signal: Any) -> None:
    """After a mark is deleted, alone or with its game: its name must not outlast it."""
    if instance.entry_id:  # Not at once, as the mark may be about to be replaced.
        line = ClassEntry.objects.filter(pk=instance.entry_id, school_class=None, adjustments=None)
        transaction.on_commit(line.delete)


def _delete_unmarked(
    school_class: SchoolClass, lines: QuerySet[ClassEntry]
) -> QuerySet[ClassEntry]:
    """Returns the others."""
    for game in lock_games_of(school_class):
        announce(game)
    marks = Adjustment.objects.filter(entry__in=lines)
    marks.exclude(game__school_class=school_class).delete()  # Those games have left the list.
    # A mark typed before the pupil came goes to their seat.
    early = marks.filter(entry__seats__game=F("game")).values_list("pk", "entry__seats")
    for pk, seat_id in list(early):
        if Adjustment.objects.filter(seat=seat_id).exists():
            Adjustment.objects.filter(pk=pk).delete()
        else:
            Adjustment.objects.filter(pk=pk).update(seat=seat_id, entry=None)
    lines.filter(adjustments=None).delete()
    return lines
