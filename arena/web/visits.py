"""Who may see a team's pages: its members, and the game's teacher, who can only look."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from urllib.parse import urlsplit, urlunsplit

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from arena.extensions import SEALED_GAME_PAGES, SEAT_GUARDS, TABS, WORK_PAGES
from arena.games.seats.seating import note_attendance
from arena.games.teaching import taught_games
from arena.models import Game, Seat, Team
from arena.scenarios.registry import enabled_scenarios
from arena.web.reader_language import follow_game
from arena.web.sign_in.held_forms import hold_form
from arena.web.sign_in.identity import SEAT, Identity, identity_of, keep_alive
from common.refusals import RefusedError
from common.web.htmx import htmx_of

OBSERVED_TEAM = "observed_team"  # A session key: the game's slug and the team's number.

View = Callable[..., HttpResponse]


class Visit(NamedTuple):
    game: Game
    team: Team
    seat: Seat | None  # None for the teacher.

    @property
    def pupil(self) -> Seat:
        if self.seat is None:
            raise PermissionDenied
        return self.seat


def team_view(view: View) -> View:
    """Turns a URL's `slug` into a `Visit`."""

    def as_member(request: HttpRequest, seat: Seat, **parameters: Any) -> HttpResponse:
        if seat.status != Seat.Status.ACTIVE or not seat.team:
            return render(request, "play/outside.html", {"seat": seat, "game": seat.game})
        response = view(request, Visit(seat.game, seat.team, seat), **parameters)
        if _is_playing(request, response, seat):
            note_attendance(seat)
        return response

    members_view = seat_view(as_member)

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        if visit := observation(request, slug):
            if request.method not in ("GET", "HEAD"):
                raise PermissionDenied
            follow_game(request, visit.game)
            return view(request, visit, **parameters)
        return members_view(request, slug, **parameters)

    return guarded


def seat_view(view: View) -> View:
    """Turns a URL's `slug` into the pupil's `Seat`, whether or not it is in a team."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parameters: Any) -> HttpResponse:
        identity = identity_of(request)
        seat = identity.find_seat(slug) if identity else None
        if not identity or not seat:
            return ask_for_code(request)
        if question := ask_who(request, identity):
            return question
        if seat.game.scenario not in enabled_scenarios():
            raise Http404
        follow_game(request, seat.game)
        response = _diverted(request, seat) or view(request, seat, **parameters)
        keep_alive(request, response, identity)
        return response

    return guarded


def page_name(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else ""


def _diverted(request: HttpRequest, seat: Seat) -> HttpResponse | None:
    for guard in SEAT_GUARDS:
        if answer := guard(request, seat):
            return answer
    if seat.game.is_sealed and page_name(request) not in SEALED_GAME_PAGES:
        raise RefusedError(
            _("Cette page est fermée tant que votre professeur n’a pas publié les corrigés.")
        )
    return None


def _is_playing(request: HttpRequest, response: HttpResponse, seat: Seat) -> bool:
    """Reading results or using overtime as a lesson ends is not coming to the next one's round."""
    page = page_name(request)
    if page in WORK_PAGES and seat.is_in_overtime:
        return False
    is_at_work = request.method == "POST" or page in (seat.game.manifest.play_screen, *WORK_PAGES)
    return is_at_work and response.status_code == 200


def ask_for_code(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("Pour retrouver votre partie, saisissez votre code personnel."))
    return redirect("join")


def ask_who(request: HttpRequest, identity: Identity) -> HttpResponse | None:
    """After a pause, nothing is read or written without the PIN."""
    if not identity.is_paused:
        return None
    query = {} if identity.kind == SEAT else {"espace": identity.kind}
    if request.method == "POST":
        hold_form(request, identity.label)
    elif htmx := htmx_of(request):  # Its own address may be that of a fragment.
        page = urlsplit(htmx.current_url or "")
        query["next"] = urlunsplit(("", "", page.path, page.query, ""))
    else:
        query["next"] = request.get_full_path()
    return redirect(reverse("who", query=query))


def observation(request: HttpRequest, slug: str) -> Visit | None:
    observed_slug, number = request.session.get(OBSERVED_TEAM, (None, None))
    if observed_slug != slug or not request.user.is_authenticated:
        return None
    teams = Team.objects.filter(game__in=taught_games(request.user).filter(slug=slug))
    team = teams.filter(number=number).select_related("game").first()
    return Visit(team.game, team, None) if team else None


def render_tab(
    request: HttpRequest, visit: Visit, template: str, tab: str, context: dict[str, Any]
) -> HttpResponse:
    """`tab` is the URL name of the tab to mark as current."""
    tabs = tuple(each for each in TABS if each.is_shown(visit.game))
    if visit.game.is_sealed:
        tabs = tuple(each for each in tabs if each.url_name in SEALED_GAME_PAGES)
    shell = {**visit._asdict(), "visit": visit, "tabs": tabs, "current_tab": tab}
    return render(request, template, shell | context)


def chosen_round(request: HttpRequest, first: int, last: int) -> int:
    """The `tour` of the address, or the last round if it names none that exists."""
    by_text = {str(number): number for number in range(first, last + 1)}
    return by_text.get(request.GET.get("tour", ""), last)
