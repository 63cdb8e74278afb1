"""An account's address, and every way into it."""

import logging

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import FieldRefusedError, RefusedError
from licensing.models import User
from licensing.roles import is_proven

log = logging.getLogger(__name__)

ADDRESS_TAKEN = gettext_lazy("Un compte utilise déjà cette adresse.")


def random_password() -> str:
    """About 70 bits, in letters and digits that nobody mistakes for one another."""
    return "-".join(get_random_string(4, "acdefhjkmnprtwxy3479") for _ in range(4))


def create_account(email: str, name: str, password: str | None, *, is_proven: bool = False) -> User:
    try:
        with transaction.atomic():
            user = User.objects.create(email=email, name=name, password=make_password(password))
    except IntegrityError:
        raise RefusedError(ADDRESS_TAKEN) from None
    _record_address(user, is_proven=is_proven)
    return user


@transaction.atomic
def reset_account(user: User, password: str | None) -> None:
    """Leave one way in: this password. Sessions and reset links end with the old one."""
    user.set_password(password)
    user.save(update_fields=["password"])
    Authenticator.objects.filter(user=user).delete()
    unlink_provider(user)
    log.info("user %s was reset", user.pk)


@transaction.atomic
def prove_address(user: User, password: str) -> None:
    """Whoever held the account until now may be a squatter, and so may whoever created it."""
    reset_account(user, password)
    user.is_managed, user.is_active = False, True
    user.save(update_fields=["is_managed", "is_active"])
    _record_address(user, is_proven=True)


@transaction.atomic
def reset_by_admin(user: User, password: str) -> None:
    """The admin may have used the link themselves, so the address is no longer proven."""
    reset_account(user, password)
    _record_address(user, is_proven=False)


def reset_by_mail(user: User, password: str) -> None:
    """Once an address is proven, a stolen mailbox must not be enough to pass the second factor."""
    if is_proven(user):
        user.set_password(password)
        user.save(update_fields=["password"])
    else:
        prove_address(user, password)


@transaction.atomic
def change_address(user: User, email: str) -> None:
    if email.lower() == user.email:
        return
    if user.institution and user.institution.is_demo:
        raise FieldRefusedError("email", _("Un compte de démonstration garde son adresse."))
    try:
        User.objects.filter(pk=user.pk).update(email=email.lower())
    except IntegrityError:
        raise FieldRefusedError("email", ADDRESS_TAKEN) from None
    user.email = email.lower()
    _record_address(user, is_proven=False)


def delete_account(user: User) -> None:
    if user.institution_id:
        raise RefusedError(
            _("L’administrateur de votre établissement doit d’abord vous en retirer.")
        )
    try:
        User.objects.filter(pk=user.pk).delete()
    except ProtectedError:
        raise RefusedError(
            _("Supprimez d’abord vos parties, vos classes, vos concours et vos scénarios.")
        ) from None


def unlink_provider(user: User) -> None:
    SocialAccount.objects.filter(user=user).delete()


def _record_address(user: User, *, is_proven: bool) -> None:
    EmailAddress.objects.filter(user=user).delete()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=is_proven)
