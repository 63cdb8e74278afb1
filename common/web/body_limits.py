"""How much a request may carry. The server reads no more than that."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from common.numbers import number

KILOBYTE, MEGABYTE = 2**10, 2**20
USUAL_BYTES = 256 * KILOBYTE

Handler = Callable[[HttpRequest], HttpResponse]
View = TypeVar("View", bound=Callable[..., Any])


def body_limit(size: int) -> Callable[[View], View]:
    """For a view that takes a file, or a long form, of up to `size` bytes."""

    def declare(view: View) -> View:
        view.body_limit = size  # type: ignore[attr-defined]
        return view

    return declare


def is_too_large(path: str, size: int) -> bool:
    # The usual allowance comes on top of a declared one, for the fields around a file.
    return size > USUAL_BYTES and size > USUAL_BYTES + _declared_limit(path)


def body_limit_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_too_large(request.path_info, int(request.META.get("CONTENT_LENGTH") or 0)):
            return get_response(request)
        limit = _in_words(_declared_limit(request.path_info) or USUAL_BYTES)
        return HttpResponse(render_to_string("413.html", {"limit": limit}), status=413)

    return middleware


def _declared_limit(path: str) -> int:
    try:
        return getattr(resolve(path).func, "body_limit", 0)
    except Resolver404:
        return 0


def _in_words(size: int) -> str:
    if size < MEGABYTE:
        return _("%(size)s\u00a0ko") % {"size": size // KILOBYTE}
    return _("%(size)s\u00a0Mo") % {"size": number(size / MEGABYTE, 1 if size % MEGABYTE else 0)}
