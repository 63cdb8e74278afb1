from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from config.server.network import LOOPBACK

View = Callable[..., HttpResponse]


def is_at_the_computer(request: HttpRequest) -> bool:
    """Behind a hosted service's proxy, everybody might seem to be."""
    return not settings.ARENA_PUBLIC_URL and request.META.get("REMOTE_ADDR") == LOOPBACK


def is_owner(request: HttpRequest) -> bool:
    """Not from another device: a classroom's traffic is not encrypted."""
    return getattr(request.user, "owns_installation", False) and is_at_the_computer(request)


def owner_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_owner(request):
            raise PermissionDenied
        return view(request)

    return guarded


def for_the_owner(page: Any) -> dict[str, Any] | None:
    return {} if is_owner(page["request"]) else None
