import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django_htmx.http import HttpResponseClientRedirect

from arena.web.reader_language import carry_language
from arena.web.sign_in import identity
from arena.web.sign_in.activity import is_poll, mark_move
from common.refusals import RefusedError
from common.throttle import ThrottledError
from common.web.htmx import htmx_of

log = logging.getLogger(__name__)

# The database is restarting, locked for too long, or out of disk.
OUTAGES = (OperationalError, InterfaceError)
SIGNED_OUT = "arena.signed_out"  # In a request's META, once it has ended an account's session.
SIGNED_IN = "arena.signed_in"  # Likewise: the account whose session it has begun.


class ArenaMiddleware:
    """What every page needs: privacy on a shared computer, and failures in plain words."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        bare_path = request.path.rstrip("/")
        if response.status_code == 404 and bare_path != request.path and is_valid_path(bare_path):
            return redirect(bare_path)  # People type /join/ as often as /join.
        # Or the Back button would show the next pupil the last one's pages.
        response.headers.setdefault("Cache-Control", "no-store")
        if response.status_code == 302 and htmx_of(request):
            # htmx would follow the redirect itself, and put a whole page inside a fragment.
            move = HttpResponseClientRedirect(
                response["Location"], status=204, headers=response.headers
            )
            move.cookies = response.cookies
            response = move
            if is_poll(request):
                mark_move(response)
        if SIGNED_OUT in request.META and identity.COOKIE not in response.cookies:
            identity.sign_out(request, response)  # Or the account's games would stay open.
        if (user := request.META.get(SIGNED_IN)) and identity.COOKIE not in response.cookies:
            is_personal = not request.session.get_expire_at_browser_close()
            carry_language(request, response, user, is_personal=is_personal)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, RefusedError):
            status = 429 if isinstance(error, ThrottledError) else 409
            return render(request, "refused.html", {"reason": str(error)}, status=status)
        return unavailable(error) if isinstance(error, OUTAGES) else None


def unavailable(error: Exception) -> HttpResponse:
    log.error("the database is unavailable: %s", error)
    return HttpResponse(render_to_string("503.html"), status=503, headers={"Retry-After": "5"})
