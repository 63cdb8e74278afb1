"""Changing a class's list of pupils."""

import logging
import re
from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from arena.games.seats.claims import match_seats, rename_seat_of, seat_name
from arena.games.seats.list_matching import Pupil, compare
from arena.models import ClassEntry, Game, SchoolClass
from common.names import in_any_order
from common.refusals import RefusedError

log = logging.getLogger(__name__)

MAX_PUPILS = 2000


@transaction.atomic
def import_pupils(
    class_id: int,
    pupils: Sequence[Pupil],
    answers: Mapping[int, int] | None = None,
    *,
    is_whole: bool = False,
) -> None:
    """Add those who are not listed yet, at the end. A whole list sets the order instead, which is
    that of the marks, and those whom it lacks have left. Nobody's line is deleted."""
    school_class = lock_class(class_id)
    listed = list(school_class.entries.all())
    comparison = compare(listed, pupils, answers or {})
    if any(match.is_open for match in comparison.matches):
        raise RefusedError(_("Des élèves portent le même nom\u00a0: indiquez qui est qui."))
    read = []
    for pupil, known, *__ in comparison.matches:
        entry = known or ClassEntry(school_class=school_class, name=pupil.name)
        if pupil.moodle_id:
            entry.moodle_id, entry.is_username = pupil.moodle_id, pupil.is_username
        read.append(entry)
    arrivals = [entry for entry in read if not entry.pk or entry.has_left]
    members = read if is_whole else comparison.members + arrivals
    if len(members) > MAX_PUPILS:
        raise RefusedError(_("Une classe compte 2\u202f000 élèves au plus."))
    for entry in listed:
        entry.position, entry.has_left = len(members), True
    for position, entry in enumerate(members):
        entry.position, entry.has_left = position, False
    changed = ["position", "moodle_id", "is_username", "has_left"]
    ClassEntry.objects.bulk_create(
        listed, update_conflicts=True, unique_fields=["id"], update_fields=changed
    )
    ClassEntry.objects.bulk_create([entry for entry in read if not entry.pk])
    SchoolClass.objects.filter(pk=class_id).update(listed_at=timezone.now())
    for game in lock_games_of(school_class):
        match_seats(game)
    log.info("class %s has %s new pupils", class_id, len(arrivals))


@transaction.atomic
def correct_line(class_id: int, entry_id: int, **fields: str | bool) -> None:
    """A pupil has one name: on the list, and so in the marks, and in each game of the class."""
    school_class = lock_class(class_id)
    if not (entry := school_class.entries.filter(pk=entry_id).first()):
        return
    school_class.entries.filter(pk=entry_id).update(**fields)
    for game in lock_games_of(school_class):
        if "name" in fields:
            rename_seat_of(game, entry)
        match_seats(game)


def correct_claimed_name(entry: ClassEntry, typed: str) -> None:
    """From a game, where the teacher sees the name that a seat took from this line."""
    assert entry.school_class_id
    name = re.sub(r" \(\d+\)$", "", typed)
    if name == seat_name(entry.name):
        name = entry.name
    others = ClassEntry.objects.filter(school_class=entry.school_class_id).exclude(pk=entry.pk)
    taken = set(map(in_any_order, others.values_list("name", flat=True)))
    if in_any_order(name) in taken - {in_any_order(entry.name)}:
        raise RefusedError(
            _(
                "Ce nom est celui d’une autre ligne de la liste de classe. Si l’élève s’est trompé "
                "de ligne, associez-le à la bonne."
            )
        )
    correct_line(entry.school_class_id, entry.pk, name=name)


def lock_class(class_id: int) -> SchoolClass:
    """Before any of its games."""
    return SchoolClass.objects.select_for_update(no_key=True).get(pk=class_id)


def lock_games_of(school_class: SchoolClass) -> list[Game]:
    return list(map(lock_game, school_class.games.order_by("pk").values_list("pk", flat=True)))
