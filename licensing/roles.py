"""Roles within an institution, and who is a general admin."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from licensing.models import Invitation, User


class Role(TextChoices):
    """Within an institution."""

    TEACHER = "teacher", _("Enseignant")
    ADMIN = "admin", _("Administrateur")
    BOTH = "both", _("Administrateur et enseignant")

    @classmethod
    def of(cls, person: User | Invitation) -> "Role":
        if not person.is_org_admin:
            return cls.TEACHER
        return cls.BOTH if person.teaches else cls.ADMIN

    @property
    def is_org_admin(self) -> bool:
        return self is not Role.TEACHER

    @property
    def teaches(self) -> bool:
        return self is not Role.ADMIN


def is_proven(user: User) -> bool:
    """Whether the account's holder has shown that its address is theirs."""
    return bool(EmailAddress.objects.filter(user=user, email=user.email, verified=True).exists())


def is_admin_address(email: str) -> bool:
    return email.lower() in settings.ADMIN_EMAILS


def is_general_admin(user: User | AnonymousUser) -> bool:
    """An address in ADMIN_EMAILS counts only once its ownership is proven."""
    return isinstance(user, User) and is_admin_address(user.email) and is_proven(user)
