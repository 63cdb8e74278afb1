"""Who is at this browser. The cookie holds the manager's code, of which the server has a digest."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.web.cookies import private_cookie
from pedagogy.episodes.managers import manager_with
from pedagogy.episodes.models import Cohort, Manager

COOKIE = "arena_manager"
LIFETIME = timedelta(days=300)

View = Callable[..., HttpResponse]


def manager_of(request: HttpRequest) -> Manager | None:
    code = request.COOKIES.get(COOKIE)
    return manager_with(code) if code else None


def signed_in(code: str) -> HttpResponse:
    response = redirect("episodes:home")
    response.set_cookie(
        COOKIE,
        code,
        max_age=LIFETIME,
        **private_cookie(),
    )
    return response


def signed_out() -> HttpResponse:
    response = redirect("episodes:home")
    response.delete_cookie(COOKIE, samesite="Lax")
    return response


def manager_view(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if manager := manager_of(request):
            return view(request, manager, **arguments)
        return redirect(reverse("join"))

    return login_not_required(guarded)


def animator_mark(cohort: Cohort) -> str:
    """A cookie left on the animator's browser, whose own plays would thin a group of five."""
    return f"arena_animates_{cohort.slug}"


def refuse_link(request: HttpRequest) -> HttpResponse:
    """One answer for a wrong link and a revoked one, so that it tells nothing of either."""
    return render(request, "episodes/bad_link.html", status=404)
