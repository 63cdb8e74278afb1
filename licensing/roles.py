"""Who may enter the two consoles."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from licensing.models import User

View = Callable[..., HttpResponse]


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
