"""Who may enter the two consoles."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from licensing.models import User
from licensing.roles import is_general_admin

View = Callable[..., HttpResponse]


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
