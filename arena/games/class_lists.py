"""A class's list of pupils."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from arena.games.claims import match_seats
from arena.games.locking import lock_game
from arena.models import ClassEntry, SchoolClass
from licensing.names import in_any_order
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)

MAX_PUPILS = 2000


class Pupil(NamedTuple):
    name: str
    moodle_id: str = ""


def already_listed(
    entries: Sequence[ClassEntry], pupils: Sequence[Pupil]
) -> list[ClassEntry | None]:
    """Each pupil's entry, if they have one. Namesakes pair off by identifier, then in order."""
    by_id = {entry.moodle_id.casefold(): entry for entry in entries if entry.moodle_id}
    found = [by_id.pop(pupil.moodle_id.casefold(), None) for pupil in pupils]
    taken, by_name = set(found), defaultdict(list)
    for entry in reversed(entries):
        if entry not in taken:
            by_name[in_any_order(entry.name)].append(entry)
    for index, pupil in enumerate(pupils):
        namesakes = by_name[in_any_order(pupil.name)]
        if not found[index] and namesakes and not _is_someone_else(namesakes[-1], pupil):
            found[index] = namesakes.pop()
    return found


@transaction.atomic
def import_pupils(class_id: int, pupils: Sequence[Pupil]) -> int:
    """Add those who are not listed yet, and return how many. Nobody is ever taken off."""
    school_class = SchoolClass.objects.select_for_update(no_key=True).get(pk=class_id)
    listed = list(school_class.entries.all())
    read = []
    for pupil, known in zip(pupils, already_listed(listed, pupils), strict=True):
        entry = known or ClassEntry(school_class=school_class, name=pupil.name)
        entry.moodle_id = pupil.moodle_id or entry.moodle_id
        read.append(entry)
    new = [entry for entry in read if not entry.pk]
    if len(listed) + len(new) > MAX_PUPILS:
        raise RefusedError("Une classe compte 2\u202f000 élèves au plus.")
    # A whole list sets the order, which is that of the marks. A partial one goes at the end.
    # Moodle's only brings identifiers: its order would put marks pasted into Pronote on wrong rows.
    completes = listed and any(pupil.moodle_id for pupil in pupils)
    is_whole = len(read) == len(listed) + len(new) and not completes
    for position, entry in enumerate(read if is_whole else listed + new):
        entry.position = position
    ClassEntry.objects.bulk_create(
        listed, update_conflicts=True, unique_fields=["id"], update_fields=["position", "moodle_id"]
    )
    ClassEntry.objects.bulk_create(new)
    SchoolClass.objects.filter(pk=class_id).update(listed_at=timezone.now())
    for game_id in school_class.games.order_by("pk").values_list("pk", flat=True) if new else ():
        match_seats(lock_game(game_id))
    log.info("class %s has %s new pupils", class_id, len(new))
    return len(new)


def _is_someone_else(entry: ClassEntry, pupil: Pupil) -> bool:
    """Two identifiers of one kind, which differ, are two people."""
    are_alike = ("@" in entry.moodle_id) == ("@" in pupil.moodle_id)
    return bool(entry.moodle_id and pupil.moodle_id) and are_alike
