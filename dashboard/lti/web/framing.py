"""Pages that a platform opens, often in a frame, where a browser sends no cookie."""

from collections.abc import Sequence
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt

from common.mail import site_address
from common.refusals import RefusedError
from common.web.security_policy import let_frame
from dashboard.lti.platforms import ToolAddresses
from licensing.web.access import View

FRAMERS = "arena.framers"  # In a request's META.


def tool_addresses(request: HttpRequest) -> ToolAddresses:
    site = site_address(request)
    return ToolAddresses(*(site + reverse(f"lti:{name}") for name in ToolAddresses._fields))


def platform_view(view: View) -> View:
    """A refusal gets a page of its own. Nobody may frame either until `framed_by` is called."""

    @login_not_required
    @csrf_exempt
    @wraps(view)
    def guarded(request: HttpRequest, **parameters: Any) -> HttpResponse:
        try:
            response = view(request, **parameters)
        except RefusedError as refusal:
            response = refused(request, refusal)
        # A platform that opened a window, instead of a frame, waits for a message from it.
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return let_frame(response, request.META.get(FRAMERS, ()))

    return guarded


def framed_by(request: HttpRequest, origins: Sequence[str]) -> None:
    request.META[FRAMERS] = list(dict.fromkeys(filter(None, origins)))


def refused(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    return render(request, "lti/refused.html", {"reason": str(refusal)}, status=403)
