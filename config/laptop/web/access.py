from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from common.classroom import door
from config.laptop.owner import first_page, has_owner
from config.server import network

View = Callable[..., HttpResponse]
WAS_WELCOMED = "was_welcomed"  # In the session of the browser that the command opened.


def is_at_the_computer(request: HttpRequest) -> bool:
    """Behind a hosted service's proxy, everybody might seem to be."""
    return not settings.ARENA_PUBLIC_URL and request.META.get("REMOTE_ADDR") == network.LOOPBACK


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


def way_to_let_in(page: Any) -> dict[str, Any] | None:
    """While no pupil can reach the game: each launch shuts the door, and a laptop moves about."""
    request = page["request"]
    if not door().can_move or not is_at_the_computer(request):
        return None
    if is_owner(request):
        is_reached = door().address and door().address in network.lan_addresses()
        return None if is_reached else {"way_in": reverse("laptop:computer")}
    has_strayed = request.session.get(WAS_WELCOMED) and not has_owner()
    return {"way_in": first_page()} if has_strayed else None


def reminder_to_let_in(page: Any) -> dict[str, Any] | None:
    return way_to_let_in(page) if page.get("games") else None
