"""Which language a request is answered in, and the switch that changes it.

The first of these decides: the language in which the form or the page was drawn, the one that a
teacher fixed for the game, the reader's choice, and the browser's.
"""

from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language_from_request
from django.views.decorators.http import require_safe

from arena.models import Game, Learner, Seat
from arena.models.holders import CodeHolder
from arena.web.sign_in.identity import LANGUAGE_COOKIE, PERSONAL_LIFETIME, identities, identity_of
from common.languages import DRAWN_IN, LANGUAGES, SOURCE_LANGUAGE, language, speak, speaking
from common.web.cookies import drop_cookie, private_cookie
from licensing.models import User

VISITOR = "visitor"  # Somebody who has not said who they are.
FIXED = "arena.fixed_language"  # In a request's META: its game's.
LONGEST_HEADER = 200  # Browsers list the best languages first.


class LanguageMiddleware:
    """Django's own knows only a cookie and a header, and takes several times as long."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with speaking(_choice(request)[0] or browser_language(request)):
            response = self.get_response(request)
            if response.status_code != HTTPStatus.NO_CONTENT:
                response.headers.setdefault("Content-Language", language())
                patch_vary_headers(response, ("Accept-Language", "cookie"))
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if code := _drawn_in(request):
            speak(code)


def follow_game(request: HttpRequest, game: Game) -> None:
    """For the pages that a game's pupils see, once the game is known."""
    if game.language in LANGUAGES:
        request.META[FIXED] = game.language
        speak(_drawn_in(request) or game.language)


def browser_language(request: HttpRequest) -> str:
    return accepted_language(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def accepted_language(header: str) -> str:
    return _accepted(header[:LONGEST_HEADER])


@lru_cache(maxsize=256)
def _accepted(header: str) -> str:
    bare = HttpRequest()
    bare.META["HTTP_ACCEPT_LANGUAGE"] = header
    return get_language_from_request(bare) if header else SOURCE_LANGUAGE


def _drawn_in(request: HttpRequest) -> str:
    """Typed numbers keep their meaning, and a fragment suits its page, whatever another tab did."""
    sent = request.POST.get(DRAWN_IN) if request.method == "POST" else None
    code = sent or request.META.get("HTTP_X_DRAWN_IN", "")
    return code if code in LANGUAGES else ""


def _choice(request: HttpRequest) -> tuple[str, str]:
    """The language that was chosen at this browser, and by whom."""
    code, _, chooser = request.COOKIES.get(LANGUAGE_COOKIE, "").partition("|")
    return (code, chooser) if code in LANGUAGES else ("", "")


@login_not_required
@require_safe
def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """A GET, since a POST would cost every page a CSRF token. So that another site's link cannot
    change it for good, only a click on one of our pages reaches an account or a profile."""
    if code not in LANGUAGES:
        raise Http404
    host, came_from = request.get_host(), request.META.get("HTTP_REFERER", "")
    page = request.GET.get("page") or came_from
    response = redirect(page if _is_ours(page, host) else "/")
    chooser, is_personal = VISITOR, False
    is_lasting = _is_ours(came_from, host)
    if isinstance(user := request.user, User):
        chooser, is_personal = _label(user), not request.session.get_expire_at_browser_close()
        if is_lasting:
            User.objects.filter(pk=user.pk).update(chosen_language=code)
    if present := [each for each in identities(request) if not each.is_paused]:
        chooser, is_personal = present[0].label, is_personal or present[0].is_personal
        if is_lasting and (pupil := identity_of(request)) and pupil in present:
            Learner.objects.filter(seats__in=pupil.own_seat()).update(chosen_language=code)
    _remember(response, code, chooser, is_personal=is_personal)
    return response


def _is_ours(page: str, host: str) -> bool:
    return "/" in page and url_has_allowed_host_and_scheme(page, host)


def carry_language(
    request: HttpRequest,
    response: HttpResponseBase,
    person: CodeHolder | User,
    *,
    is_personal: bool,
    is_same_person: bool = False,
) -> None:
    """As somebody signs in, they keep what they chose on the way in, or else find their last
    choice again. The last person's at a shared computer is forgotten."""
    code, chooser = _choice(request)
    keeper = person.learner if isinstance(person, Seat) else person
    kept = keeper.chosen_language if isinstance(keeper, Learner | User) else ""
    if chooser != VISITOR:
        code = kept or (code if is_same_person or chooser == _label(person) else "")
    if code != kept and isinstance(keeper, Learner | User):
        type(keeper).objects.filter(pk=keeper.pk).update(chosen_language=code)
    if isinstance(person, User) and person.browser_language != browser_language(request):
        User.objects.filter(pk=person.pk).update(browser_language=browser_language(request))
    if code:
        _remember(response, code, _label(person), is_personal=is_personal)
    elif chooser:
        drop_cookie(response, LANGUAGE_COOKIE)


def _label(person: CodeHolder | User) -> str:
    return f"{person._meta.label_lower}:{person.pk}"


def _remember(response: HttpResponseBase, code: str, chooser: str, *, is_personal: bool) -> None:
    lifetime = PERSONAL_LIFETIME if is_personal else None
    response.set_cookie(LANGUAGE_COOKIE, f"{code}|{chooser}", max_age=lifetime, **private_cookie())


def _switch_address(code: str, page: str) -> str:
    return reverse("language", args=[code], query={"page": page} if page else None)


def switch_panel(page: dict[str, Any]) -> dict[str, Any]:
    """A page that answered a form has no address of its own, so it names the form's."""
    request = page.get("request")
    is_answer = bool(request and request.method == "POST")
    return {
        "address_of": _switch_address,
        "is_fixed": bool(request and FIXED in request.META),
        "form_page": request.META.get("HTTP_REFERER", "")[:500] if request and is_answer else "",
    }
