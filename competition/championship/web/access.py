"""Who gets in: the organiser, a team's member, or anyone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone

from arena.scenarios.registry import enabled_scenarios
from arena.web.sign_in import identity
from arena.web.visits import ask_for_code, ask_who
from competition.championship.models import Championship, Member
from licensing.web.access import View, account_of


def playable() -> QuerySet[Championship]:
    return Championship.objects.filter(scenario__in=enabled_scenarios())


def organised(request: HttpRequest) -> QuerySet[Championship]:
    return playable().filter(organiser=account_of(request))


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
        members = Member.openable().filter(entry__championship=championship)
        for known in identity.identities(request):
            if member := members.filter(_opened_by(known, championship)).first():
                if question := ask_who(request, known):
                    return question
                response = view(request, member, known.is_personal, **more)
                identity.keep_alive(request, response, known)
                return response
        return ask_for_code(request)

    return guarded


def _opened_by(known: identity.Identity, championship: Championship) -> Q:
    if isinstance(known, identity.SeatIdentity):
        seats = known.playable_seats().filter(game__group__stage__championship=championship)
        profile = Q(learner__in=known.profile_seat().values("learner"), opens_profile=True)
        return Q(learner__in=seats.values("learner")) | profile
    return known.key if known.kind == Member._meta.label_lower else Q(pk__in=[])


def _with_championship(view: View, among: Callable[[HttpRequest], QuerySet[Championship]]) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        championship = get_object_or_404(among(request), slug=slug)
        with timezone.override(championship.time_zone):
            return view(request, championship, **parameters)

    return guarded
