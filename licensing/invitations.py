"""Joining an institution. It takes the invitation's code: an address alone never does."""

import hashlib
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import FieldRefusedError, RefusedError
from common.throttle import Throttle
from licensing.credentials import create_account
from licensing.institutions import lock_institution, log_change
from licensing.licences import check_seat_is_free
from licensing.models import Institution, Invitation, User
from licensing.roles import Role

LIFETIME = timedelta(days=14)
INVITATIONS = Throttle(
    "invitation",
    300,
    timedelta(hours=1),
    gettext_lazy("Trop d’invitations viennent d’être créées."),
)


def pending_invitations(institution: Institution) -> QuerySet[Invitation]:
    return institution.invitations.filter(used_at=None, expires_at__gt=timezone.now())


@transaction.atomic
def invite(
    institution_id: int, email: str, role: Role, code: str, author: User | None
) -> Invitation:
    """It replaces any earlier invitation to that address, and holds no seat."""
    institution, email = lock_institution(institution_id), email.lower()
    if institution.staff.filter(email=email).exists():
        raise FieldRefusedError("email", _("Cette personne fait déjà partie de l’établissement."))
    if role.teaches:
        check_seat_is_free(institution)
    INVITATIONS.spend(institution.pk)
    institution.invitations.filter(email=email, used_at=None).delete()
    log_change(institution, author, "invited", email=email, role=role)
    return institution.invitations.create(
        email=email,
        is_org_admin=role.is_org_admin,
        teaches=role.teaches,
        code_digest=_digest(code),
        expires_at=timezone.now() + LIFETIME,
    )


@transaction.atomic
def cancel_invitation(invitation: Invitation, author: User) -> None:
    institution = lock_institution(invitation.institution_id)
    if institution.invitations.filter(pk=invitation.pk, used_at=None).delete()[0]:
        log_change(institution, author, "invitation_cancelled", email=invitation.email)


def invitation_with(code: str) -> Invitation | None:
    return Invitation.objects.filter(code_digest=_digest(code)).first()


def check_usable(invitation: Invitation | None) -> Invitation:
    if not invitation:
        reason = _("Aucune invitation ne porte ce code. Elle a peut-être été annulée ou remplacée.")
    elif invitation.used_at:
        reason = _("Cette invitation a déjà servi. Si c’était vous, connectez-vous.")
    elif invitation.expires_at <= timezone.now():
        reason = _("Cette invitation a expiré. Demandez-en une autre à votre établissement.")
    else:
        return invitation
    raise FieldRefusedError("code", reason)


@transaction.atomic
def accept_as_newcomer(
    invitation: Invitation, name: str, password: str | None, *, has_code: bool = True
) -> User:
    """With no password, the account signs in through the institution's provider."""
    institution, invitation = _use(invitation)
    is_proven = invitation.was_mailed and has_code
    user = create_account(invitation.email, name, password, is_proven=is_proven)
    _enrol(institution, invitation, user, is_managed=True)
    return user


@transaction.atomic
def accept_with_account(invitation: Invitation, user: User) -> None:
    """The caller has both the code and the account, which stays its holder's alone."""
    institution, invitation = _use(invitation)
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if user.email != invitation.email:
        raise RefusedError(
            _("Cette invitation est pour %(email)s, pas pour ce compte.")
            % {"email": invitation.email}
        )
    if user.institution:
        raise RefusedError(
            _(
                "Votre compte appartient déjà à l’établissement «\u00a0%(institution)s\u00a0». Son "
                "administrateur doit d’abord vous en retirer."
            )
            % {"institution": user.institution}
        )
    # Or one licence's seat could be spared by calling a teacher an admin.
    invitation.teaches = invitation.teaches or user.games.exists()
    _enrol(institution, invitation, user, is_managed=False)


@transaction.atomic
def enrol_teacher(institution_id: int, user: User, *, is_managed: bool) -> None:
    """On the word of the institution's own learning platform, which stands for an invitation."""
    terms = Invitation(is_org_admin=False, teaches=True)
    _enrol(lock_institution(institution_id), terms, user, is_managed=is_managed)


def _use(invitation: Invitation) -> tuple[Institution, Invitation]:
    institution = lock_institution(invitation.institution_id)
    current = check_usable(institution.invitations.filter(pk=invitation.pk).first())
    current.used_at = timezone.now()
    current.save(update_fields=["used_at"])
    return institution, current


def _enrol(
    institution: Institution, invitation: Invitation, user: User, *, is_managed: bool
) -> None:
    if invitation.teaches:
        check_seat_is_free(institution)
    user.institution, user.joined_at, user.is_managed = institution, timezone.now(), is_managed
    user.is_org_admin, user.teaches = invitation.is_org_admin, invitation.teaches
    user.save()
    log_change(institution, user, "joined", name=str(user), email=user.email)


def _digest(code: str) -> str:
    return hashlib.sha256(f"invitation:{code}".encode()).hexdigest()
