"""Who gets in: the organiser, a team's member, or anyone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.scenarios.registry import enabled_scenarios
from arena.web import identity
from arena.web.cookies import private_cookie
from arena.web.visits import ask_for_code, ask_who
from competition.championship.models import Championship, Member
from competition.championship.registration import seats_of
from licensing.models import User

View = Callable[..., HttpResponse]

# It stands in for the pupil's usual cookie until the first draw has given them a seat.
WAITING_COOKIE = "arena_entrant"


def playable() -> QuerySet[Championship]:
    return Championship.objects.filter(scenario__in=enabled_scenarios())


def organised(request: HttpRequest) -> QuerySet[Championship]:
    assert isinstance(request.user, User)  # The login middleware has let nobody else through.
    return playable().filter(organiser=request.user)


def organiser_view(view: View) -> View:
    """Turns a URL's `slug` into one of the organiser's championships. Any other is not found."""
    return _with_championship(view, organised)


def public_view(view: View) -> View:
    return login_not_required(_with_championship(view, lambda request: playable()))


def member_view(view: View) -> View:
    """Turns a URL's `slug` into the visitor's `Member`, and tells if the device is their own."""

    @public_view
    @wraps(view)
    def guarded(request: HttpRequest, championship: Championship, **more: Any) -> HttpResponse:
        members = Member.objects.filter(entry__championship=championship)
        members = members.select_related("entry__championship")
        if waiting := _waiting(request):
            member_id, stamp, is_personal = waiting
            if (member := members.filter(pk=member_id).first()) and _stamp(member) == stamp:
                return view(request, member, is_personal, **more)
        if not (known := identity.identity_of(request)):
            return ask_for_code(request)
        seats = known.playable_seats().filter(game__group__stage__championship=championship)
        if not (member := members.filter(learner__in=seats.values("learner")).first()):
            return ask_for_code(request)
        if question := ask_who(request, known):
            return question
        response = view(request, member, known.is_personal, **more)
        identity.keep_alive(response, known)
        return response

    return guarded


def sign_in(response: HttpResponse, member: Member, *, is_personal: bool) -> None:
    if seat := seats_of(member).select_related("game").last():
        identity.sign_in(response, seat, is_personal=is_personal)
        stop_waiting(response)
        return
    response.set_cookie(
        WAITING_COOKIE,
        signing.dumps([member.pk, _stamp(member), is_personal], salt=WAITING_COOKIE),
        max_age=identity.PERSONAL_LIFETIME if is_personal else None,
        **private_cookie(),
    )


def stop_waiting(response: HttpResponse) -> None:
    response.delete_cookie(WAITING_COOKIE, samesite="Lax")


def _with_championship(view: View, among: Callable[[HttpRequest], QuerySet[Championship]]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        championship = get_object_or_404(among(request), slug=slug)
        with timezone.override(championship.time_zone):
            return view(request, championship, **parameters)

    return guarded


def _waiting(request: HttpRequest) -> tuple[int, str, bool] | None:
    cookie = request.COOKIES.get(WAITING_COOKIE, "")
    try:
        member_id, stamp, is_personal = signing.loads(cookie, salt=WAITING_COOKIE)
        if not is_personal:  # On a shared computer, it lasts no longer than a seat's would.
            signing.loads(cookie, salt=WAITING_COOKIE, max_age=identity.PIN_AFTER)
    except signing.BadSignature:
        return None
    return member_id, stamp, is_personal


def _stamp(member: Member) -> str:
    """It changes with the member's code, which signs every browser out."""
    return salted_hmac(WAITING_COOKIE, member.recovery_digest, algorithm="sha256").hexdigest()
