"""Accounts' sessions, which end by themselves on a computer that is left."""

import time
from functools import partial
from typing import Any

from django.contrib import auth
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from arena.web.middleware import OUTAGES, SIGNED_IN, SIGNED_OUT, unavailable
from arena.web.sign_in.activity import MINUTE, PIN_AFTER, is_activity
from arena.web.sign_in.held_forms import hold_form

# Longer than a lesson, during which the projector's page is only looked at.
STAFF_PASSWORD_AFTER = 60 * MINUTE
SEEN_AT, IS_PUPILS = "seen_at", "is_pupils"  # Session keys.


class SignInMiddleware(LoginRequiredMiddleware):
    """Django's own loads the session and the user even for a view that needs neither."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(partial(_present_user, request))  # type: ignore[assignment]

    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        if not getattr(view_func, "login_required", True):
            return None
        try:
            return super().process_view(request, view_func, *arguments)
        except OUTAGES as error:  # `process_exception` only hears from views.
            return unavailable(error)

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        absent = request.session.get(auth.SESSION_KEY)
        if absent and hold_form(request, account_label(absent)):
            return redirect_to_login(reverse("resend"))
        return super().handle_no_permission(request, view_func)


def account_label(user_id: object) -> str:
    return f"account:{user_id}"


def is_remembered(request: HttpRequest) -> bool:
    """Its owner ticked « Cet appareil est à moi » when signing in."""
    return not request.session.get_expire_at_browser_close()


def note_sign_in(request: HttpRequest, user: Any, **_: Any) -> None:
    request.META[SIGNED_IN] = user
    if SEEN_AT in request.session:  # Django keeps the key of a session that its owner takes back.
        request.session.cycle_key()
    request.session[SEEN_AT] = int(time.time())


def note_sign_out(request: HttpRequest, **_: Any) -> None:
    request.META[SIGNED_OUT] = True


def _present_user(request: HttpRequest) -> Any:
    user, session = auth.get_user(request), request.session
    if not user.is_authenticated or is_remembered(request):
        return user
    now = int(time.time())
    idle = now - session.setdefault(SEEN_AT, now)
    if idle > (PIN_AFTER if session.get(IS_PUPILS) else STAFF_PASSWORD_AFTER):
        return AnonymousUser()
    if idle > MINUTE and is_activity(request):
        session[SEEN_AT] = now
    return user
