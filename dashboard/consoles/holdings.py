"""What members of staff hold, and handing it on when one leaves."""

from itertools import count
from typing import Any

from django.db.models import PROTECT, F, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from arena.models import Game, SchoolClass
from common.db.relations import rows_pointing_to
from common.refusals import FieldRefusedError
from dashboard.editor.models import Variant
from licensing.models import User

ORGANISER = "group__stage__championship__organiser"


def holder_of(path: str = "") -> Coalesce:
    """Who answers for the game at `path`: its teacher, or its championship's organiser."""
    return Coalesce(F(f"{path}teacher_id"), F(f"{path}{ORGANISER}_id"))


def games_held_by(staff: QuerySet[User]) -> QuerySet[Game]:
    # Neither `holder_of` nor an OR, which no index serves: they would read every school's games.
    organised = Game.objects.filter(**{f"{ORGANISER}__in": staff.values("pk")})
    taught = Game.objects.filter(teacher__in=staff.values("pk"))
    return Game.objects.filter(pk__in=taught.values("pk").union(organised.values("pk"), all=True))


def holdings(user: User) -> list[tuple[str, QuerySet[Any]]]:
    """Any row that protects its user belongs to them: games, classes, championships…"""
    return [
        (key.name, rows)
        for key, rows in rows_pointing_to(user)
        if key.remote_field.on_delete is PROTECT and rows.exists()
    ]


def bequest(leaver: User) -> list[tuple[str, QuerySet[Any]]]:
    """What stays in the institution: all that they hold, but the scenarios they never shared."""
    held = [
        (name, rows.exclude(shared_with=None) if rows.model is Variant else rows)
        for name, rows in holdings(leaver)
    ]
    return [(name, rows) for name, rows in held if rows.exists()]


def hand_over(leaver: User, successor: User | None, **signal: Any) -> None:
    leaver.shared_games.remove(*leaver.shared_games.filter(teacher__institution=leaver.institution))
    if not (held := bequest(leaver)):
        return
    if not successor:
        raise FieldRefusedError("successor", _("Choisissez le collègue qui reprend ses parties."))
    leaver.games.update(invitation=None)  # Or the leaver could come back as a co-teacher.
    successor.shared_games.remove(*leaver.games.all())
    _tell_classes_apart(leaver, successor)
    shared = list(leaver.variants.exclude(shared_with=None))
    for name, rows in held:
        rows.update(**{name: successor})
    for variant in shared:  # Colleagues go on with the original, and its author with a copy.
        variant.pk, variant.shared_with = None, None
    Variant.objects.bulk_create(shared)


def _tell_classes_apart(leaver: User, successor: User) -> None:
    both = SchoolClass.objects.filter(teacher__in=[leaver, successor])
    taken = set(both.values_list("name", flat=True))
    for twin in leaver.classes.filter(name__in=successor.classes.values("name")):
        names = (f"{twin.name[:54]} ({number})" for number in count(2))
        twin.name = next(name for name in names if name not in taken)
        twin.save(update_fields=["name"])
        taken.add(twin.name)
