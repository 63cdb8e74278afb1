"""“Has anything changed?”, which every open page asks. One query, and an empty reply."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import trigger_client_event

from arena.games.plain_sql import poll
from arena.models import Seat
from arena.scenarios.registry import enabled_scenarios
from arena.web.sign_in.activity import was_touched
from arena.web.sign_in.identity import SeatIdentity, identity_of, keep_alive


def unchanged() -> HttpResponse:
    return HttpResponse(status=204)


def stale() -> HttpResponse:
    """The page redraws itself, unless that would lose something typed."""
    return trigger_client_event(unchanged(), "stale")


@login_not_required
@require_safe
def pulse(request: HttpRequest, slug: str) -> HttpResponse:
    """The page sends the `round` that it shows and, if it follows them, its team and draft.

    One that `stays` is not sent on when that round closes."""
    identity = identity_of(request)
    if not identity or identity.is_paused:
        return stale()
    response = _answer(request, identity, slug)
    if was_touched(request):
        keep_alive(request, response, identity)
    return response


def _answer(request: HttpRequest, identity: SeatIdentity, slug: str) -> HttpResponse:
    seat: tuple[int, int] | None = identity.holder_id, identity.key_version
    if slug != identity.game_slug:
        seat = identity.seat_in(slug).values_list("pk", "key_version").first()
    if state := seat and poll(*seat):
        scenario, open_round, status, team_id, revision, draft_version = state
        shown = request.GET.get("round", "")
        if status == Seat.Status.ACTIVE and shown not in ("", str(open_round)):
            if "stays" in request.GET:
                return stale()
            screen = enabled_scenarios()[scenario].play_screen
            return redirect(reverse(screen, args=[slug], query={"depuis": shown}))
        now = {"status": status, "team": team_id, "revision": revision, "version": draft_version}
        if all(request.GET.get(key, str(value)) == str(value) for key, value in now.items()):
            return unchanged()
    return stale()
