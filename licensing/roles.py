"""Roles, and who may enter the two consoles."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import TextChoices
from django.http import HttpRequest, HttpResponse

from licensing.models import Invitation, User

View = Callable[..., HttpResponse]


class Role(TextChoices):
    """Within an institution."""

    TEACHER = "teacher", "Enseignant"
    ADMIN = "admin", "Administrateur"
    BOTH = "both", "Administrateur et enseignant"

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


def admin_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **parameters: Any) -> HttpResponse:
        if not is_general_admin(request.user):
            raise PermissionDenied
        return view(request, **parameters)

    return guarded


def org_view(view: View) -> View:
    """The view also gets the signed-in admin's own institution."""

    @wraps(view)
    def guarded(request: HttpRequest, **parameters: Any) -> HttpResponse:
        user = request.user
        if not (isinstance(user, User) and user.is_org_admin and user.institution):
            raise PermissionDenied
        return view(request, user.institution, **parameters)

    return guarded


def account_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # The login middleware has let nobody else through.
    return request.user
