"""Changing a member's role, and letting one go."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from common.refusals import FieldRefusedError, RefusedError
from licensing.credentials import unlink_provider
from licensing.institutions import lock_institution, log_change
from licensing.licences import check_seat_is_free
from licensing.models import Institution, User
from licensing.roles import Role

# Sent with `leaver` and `successor` (or None), for the apps above to hand over what they hold.
leaving = Signal()


@transaction.atomic
def change_role(member: User, role: Role, author: User) -> None:
    institution, member = _lock_member(member)
    if role == Role.of(member):
        return
    if not role.is_org_admin:
        _check_another_admin_stays(institution, member)
    if role.teaches and not member.teaches:
        check_seat_is_free(institution)
    if not role.teaches and (running := _still_running(member)):
        raise RefusedError(
            _("%(member)s a %(running)s en cours, et garde donc sa place d’enseignant.")
            % {"member": member, "running": running}
        )
    member.is_org_admin, member.teaches = role.is_org_admin, role.teaches
    member.save(update_fields=["is_org_admin", "teaches"])
    log_change(institution, author, "role_changed", name=str(member), role=role)


@transaction.atomic
def remove_member(member: User, successor: User | None, author: User) -> None:
    """The games stay in the institution. The leaver keeps an account that belongs to none."""
    institution, member = _lock_member(member)
    _check_another_admin_stays(institution, member)
    figures = {"name": str(member), "email": member.email}
    if successor:
        heir = institution.staff.exclude(pk=member.pk).filter(pk=successor.pk)
        if not heir.exists():
            raise FieldRefusedError(
                "successor", _("Choisissez un autre membre de l’établissement.")
            )
        if member.teaches:  # With the seat, so that no cap ever stops a running game.
            heir.update(teaches=True)
        figures["successor"] = str(successor)
    leaving.send(sender=None, leaver=member, successor=successor)
    unlink_provider(member)
    member.institution, member.joined_at = None, None
    member.is_org_admin, member.is_managed, member.teaches = False, False, True
    member.save()
    log_change(institution, author, "handed_over" if successor else "left", **figures)


def _still_running(member: User) -> str:
    if any(not game.is_finished for game in (*member.games.all(), *member.shared_games.all())):
        return _("une partie")
    return _("un concours") if member.championships.filter(finished_at=None).exists() else ""


def _lock_member(member: User) -> tuple[Institution, User]:
    if member.institution_id:
        institution = lock_institution(member.institution_id)
        if current := institution.staff.filter(pk=member.pk).first():
            return institution, current
    raise RefusedError(_("%(member)s ne fait plus partie de l’établissement.") % {"member": member})


def _check_another_admin_stays(institution: Institution, member: User) -> None:
    others = institution.staff.filter(is_org_admin=True, is_active=True).exclude(pk=member.pk)
    if member.is_org_admin and not others.exists():
        raise RefusedError(_("Il faut un administrateur\u00a0: nommez-en d’abord un autre."))
