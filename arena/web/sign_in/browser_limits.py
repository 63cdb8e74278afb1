"""Bounds on what one browser creates. Its cookie names nobody, and outlives a sign-out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from common.throttle import Throttle
from common.web.cookies import private_cookie

COOKIE = "arena_browser"
LIFETIME = timedelta(days=30)


def creations(most: int) -> Throttle:
    reason = gettext_lazy(
        "Cet appareil a déjà beaucoup servi pour cela\u00a0: utilisez-en un autre."
    )
    return Throttle("creation", most, timedelta(hours=1), reason)


def browser_in(request: HttpRequest, place: str) -> str:
    """Another in each place, so that nothing stored follows a browser from one to the next."""
    return _digest(f"{place}:{_browser(request)}")


def remember_browser(request: HttpRequest, response: HttpResponse) -> None:
    response.set_cookie(COOKIE, _browser(request), LIFETIME, **private_cookie())


@contextmanager
def counted_for_browser(request: HttpRequest, place: str, limit: Throttle) -> Iterator[None]:
    """Around the making of something. A refusal is not counted."""
    browser = browser_in(request, place)
    limit.check(browser)
    yield
    limit.count(browser)


def _browser(request: HttpRequest) -> str:
    """At first it follows from the CSRF cookie, so both halves of a double click agree."""
    known = request.COOKIES.get(COOKIE, "")
    if len(known) == 16 and known.isascii() and known.isalnum():
        return known
    get_token(request)
    return _digest(request.META["CSRF_COOKIE"])


def _digest(text: str) -> str:
    return salted_hmac(COOKIE, text, algorithm="sha256").hexdigest()[:16]
