from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.games.offers import offers_to
from arena.scenarios.registry import enabled_scenarios
from arena.web.economy.screens import has_company
from arena.web.joining.join import CodeForm
from arena.web.sign_in.identity import identity_of
from arena.web.visits import Visit, team_view

RECENT_GAMES = 5


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    seats = []
    if identity := identity_of(request):
        known = identity.own_seat() if identity.is_paused else identity.playable_seats()
        playable = known.filter(game__scenario__in=enabled_scenarios())
        seats = list(playable.select_related("game").order_by("-id")[:RECENT_GAMES])
    context = {"form": CodeForm(), "seats": seats, "offers": offers_to(None).values()}
    return render(request, "home/home.html", context)


@team_view
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    return redirect("play:company" if has_company(game) else game.manifest.play_screen, game.slug)
