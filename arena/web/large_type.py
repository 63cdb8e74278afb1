"""Larger, airier type. It is a cookie that names who chose it, so the server stores nothing, and
the next person at a shared computer gets ordinary type."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from arena.models.holders import CodeHolder
from arena.web.sign_in.identity import PERSONAL_LIFETIME, TYPE_COOKIE, Identity, identities
from common.web.cookies import drop_cookie, private_cookie

VISITOR = "visitor"  # Somebody who has not said who they are.


def has_large_type(request: HttpRequest) -> bool:
    if not (chooser := request.COOKIES.get(TYPE_COOKIE)):
        return False
    return chooser in ([each.label for each in _present(request)] or [VISITOR])


def type_context(request: HttpRequest) -> dict[str, bool]:
    return {"has_large_type": has_large_type(request)}


@login_not_required
@require_safe
def choose_type(request: HttpRequest) -> HttpResponse:
    """A GET, since it changes nothing here, and a POST would cost every page a CSRF token."""
    page = request.META.get("HTTP_REFERER", "")
    response = redirect(page if url_has_allowed_host_and_scheme(page, request.get_host()) else "/")
    if request.GET.get("texte") != "grand":
        drop_cookie(response, TYPE_COOKIE)
    elif present := _present(request):
        _remember(response, present[0].label, is_personal=present[0].is_personal)
    else:
        _remember(response, VISITOR, is_personal=False)
    return response


def carry_type(
    request: HttpRequest,
    response: HttpResponseBase,
    holder: CodeHolder,
    *,
    is_personal: bool,
    is_same_person: bool,
) -> None:
    """As `holder` signs in, keep what they chose on the way in, or under another of their codes."""
    is_theirs = is_same_person or request.COOKIES.get(TYPE_COOKIE) == VISITOR
    if is_theirs and has_large_type(request):
        _remember(response, holder.label, is_personal=is_personal)


def _present(request: HttpRequest) -> list[Identity]:
    return [each for each in identities(request) if not each.is_paused]


def _remember(response: HttpResponseBase, chooser: str, *, is_personal: bool) -> None:
    lifetime = PERSONAL_LIFETIME if is_personal else None
    response.set_cookie(TYPE_COOKIE, chooser, max_age=lifetime, **private_cookie())
