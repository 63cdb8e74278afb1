"""Joining and leaving."""

from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.identity import codes
from common.refusals import RefusedError
from pedagogy.episodes import tallies
from pedagogy.episodes.models import Cohort, Manager


class Enrolment(NamedTuple):
    manager: Manager
    code: str  # Opens the manager's space from /join. Only its digest is stored.


@transaction.atomic
def enrol_manager(cohort: Cohort | None, code: str = "") -> Enrolment:
    """With no cohort, the manager plays alone. A second call with the same code adds nobody."""
    code = code or codes.new_code(codes.RECOVERY_CODE_LENGTH)
    if cohort:
        cohort = Cohort.objects.select_for_update().get(pk=cohort.pk)
    manager, is_new = Manager.objects.get_or_create(
        recovery_digest=Manager.digest_of(code), defaults={"cohort": cohort}
    )
    if cohort and is_new:
        if cohort.is_full:
            raise RefusedError(
                _(
                    "Toutes les places de cette cohorte sont prises. Si vous en avez déjà une, "
                    "votre code personnel la rouvre. Sinon, prévenez la personne qui vous invite."
                )
            )
        cohort.enrolments += 1
        cohort.save(update_fields=["enrolments"])
        tallies.count_members(cohort)
    return Enrolment(manager, code)


def lock(manager: Manager) -> None:
    """The cohort first, as every change does, so that two of them never wait for each other."""
    if manager.cohort_id:
        Cohort.objects.select_for_update().filter(pk=manager.cohort_id).first()
    if not Manager.objects.select_for_update().filter(pk=manager.pk).first():
        raise RefusedError(_("Cet espace vient d’être effacé."))


@transaction.atomic
def erase_manager(manager: Manager) -> None:
    """The cohort's tallies stay as they are: a figure that fell would point at who left."""
    lock(manager)
    manager.delete()
