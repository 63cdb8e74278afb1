"""Which account is a platform's teacher. An address never decides: a platform may assert any."""

import hashlib
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from common.refusals import FieldRefusedError, RefusedError
from dashboard.lti.models import Leaver, Platform
from licensing.credentials import create_account
from licensing.institutions import lock_institution, log_change
from licensing.invitations import enrol_teacher
from licensing.models import User
from licensing.roles import is_admin_address


def teacher_known_as(platform: Platform, subject: str) -> User | None:
    staff = User.objects.filter(institution=platform.institution_id, is_active=True)
    user = staff.filter(
        socialaccount__provider=platform.provider, socialaccount__uid=_uid(subject)
    ).first()
    return None if user and is_admin_address(user.email) else user


@transaction.atomic
def create_teacher(platform: Platform, subject: str, name: str, email: str) -> User:
    """With no password, and one of the licence's seats."""
    lock_institution(platform.institution_id)
    if known := teacher_known_as(platform, subject):
        return known
    _check_was_not_removed(platform, subject)
    if is_admin_address(email) or User.objects.filter(email=email).exists():
        raise FieldRefusedError(
            "email", _("Un compte utilise déjà cette adresse. Si c’est le vôtre, connectez-vous.")
        )
    user = create_account(email, name, None)
    enrol_teacher(platform.institution_id, user, is_managed=True)
    _tie(platform, subject, user)
    return user


@transaction.atomic
def link_teacher(platform: Platform, subject: str, user: User) -> None:
    """The caller has both the launch and the account. One with no institution joins this one."""
    lock_institution(platform.institution_id)
    user = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if is_admin_address(user.email):
        raise RefusedError(_("L’administrateur général se connecte avec son mot de passe."))
    if not user.institution:
        _check_was_not_removed(platform, subject, user)
        enrol_teacher(platform.institution_id, user, is_managed=False)
    elif user.institution_id != platform.institution_id:
        raise RefusedError(
            _(
                "Votre compte appartient déjà à l’établissement «\u00a0%(institution)s\u00a0». Son "
                "administrateur doit d’abord vous en retirer."
            )
            % {"institution": user.institution}
        )
    _tie(platform, subject, user)


def is_linked(platform: Platform, user: User) -> bool:
    return User.objects.filter(pk=user.pk, socialaccount__provider=platform.provider).exists()


def note_leaver(leaver: User, **signal: Any) -> None:
    assert leaver.institution
    for platform in leaver.institution.platforms.all():
        tie = SocialAccount.objects.filter(provider=platform.provider, user=leaver).first()
        Leaver.objects.get_or_create(
            institution=leaver.institution,
            user=leaver,
            issuer=platform.issuer,
            uid=tie.uid if tie else "",
        )


def _check_was_not_removed(platform: Platform, subject: str, user: User | None = None) -> None:
    same = Q(issuer=platform.issuer, uid=_uid(subject)) | (Q(user=user) if user else Q())
    if Leaver.objects.filter(same, institution=platform.institution_id).exists():
        raise RefusedError(
            _(
                "L’administrateur de l’établissement vous en a retiré. Pour revenir, demandez-lui "
                "une invitation, acceptez-la, puis liez votre compte."
            )
        )


def _tie(platform: Platform, subject: str, user: User) -> None:
    __, is_new = SocialAccount.objects.get_or_create(
        provider=platform.provider, uid=_uid(subject), defaults={"user": user}
    )
    if not is_new:
        raise RefusedError(_("Cette identité est déjà liée à un autre compte."))
    Leaver.objects.filter(
        institution=platform.institution_id, issuer=platform.issuer, uid=_uid(subject)
    ).delete()
    log_change(
        platform.institution, user, "platform_linked", name=user.name, platform=platform.name
    )


def _uid(subject: str) -> str:
    """allauth's column is shorter than the longest identifier."""
    return hashlib.sha256(subject.encode()).hexdigest()
