"""Who gets in: a manager, to their own space."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.web.sign_in.entering import enter
from arena.web.sign_in.identity import identity_as, keep_alive
from arena.web.visits import ask_who
from common.web.cookies import drop_cookie
from pedagogy.episodes.models import Cohort, Manager

LIFETIME = timedelta(days=300)
# Release 0.1.0 kept the code here. It may be its owner's only copy, and nobody can reissue it.
CODE_COOKIE = "arena_manager"

View = Callable[..., HttpResponse]


def manager_of(request: HttpRequest) -> Manager | None:
    known = identity_as(request, Manager)
    return Manager.openable().filter(known.key).first() if known else None


def manager_view(view: View, stranger: View = lambda request: redirect("join")) -> View:
    """Gives `view` the `Manager` at this browser. If there is none, `stranger` answers."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        known, manager = identity_as(request, Manager), manager_of(request)
        if not known or not manager:
            return from_stored_code(request) or stranger(request)
        if question := ask_who(request, known):
            return question
        response = view(request, manager, **arguments)
        keep_alive(request, response, known)
        return response

    return login_not_required(guarded)


def from_stored_code(request: HttpRequest) -> HttpResponse | None:
    code = request.COOKIES.get(CODE_COOKIE)
    if not code or not (manager := Manager.with_code(code)):
        return None
    response = enter(request, manager, is_personal=True, new_code=code)
    drop_cookie(response, CODE_COOKIE)
    return response


def animator_mark(cohort: Cohort) -> str:
    """A cookie left on the animator's browser, whose own plays would thin a group of five."""
    return f"arena_animates_{cohort.slug}"


def refuse_link(request: HttpRequest) -> HttpResponse:
    """One answer for a wrong link and a revoked one, so that it tells nothing of either."""
    return render(request, "episodes/bad_link.html", status=404)
