"""Telling a person at the keyboard from a page that keeps itself up to date."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from common.web.cookies import private_cookie
from common.web.htmx import htmx_of

MINUTE = 60
# On a shared computer, a pause this long may mean that somebody else has sat down.
PIN_AFTER = 15 * MINUTE

MOVED_COOKIE = "arena_moved"
MOVE_SECONDS = 10


def is_poll(request: HttpRequest) -> bool:
    """Any htmx GET: a person's click on a link is not one."""
    return request.method == "GET" and bool(htmx_of(request))


def was_touched(request: HttpRequest) -> bool:
    """static/js/activity.js has just seen a key or a pointer."""
    return "X-Typed" in request.headers


def is_activity(request: HttpRequest) -> bool:
    if request.method == "POST" or was_touched(request):
        return True
    was_moved = request.get_signed_cookie(MOVED_COOKIE, "", max_age=MOVE_SECONDS)
    return not was_moved and not is_poll(request)


def mark_move(response: HttpResponseBase) -> None:
    """A poll sends the browser to another page, which it will load as if after a click."""
    response.set_signed_cookie(MOVED_COOKIE, "1", max_age=MOVE_SECONDS, **private_cookie())
