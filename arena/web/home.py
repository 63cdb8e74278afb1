from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.games.offers import offers_to
from arena.scenarios.registry import enabled_scenarios
from arena.web.economy.screens import has_company
from arena.web.joining.join import CodeForm
from arena.web.sign_in.identity import identity_of
from arena.web.visits import Visit, team_view
from common.charts import Bridge, Span

RECENT_GAMES = 5


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    seats = []
    if identity := identity_of(request):
        known = identity.own_seat() if identity.is_paused else identity.playable_seats()
        playable = known.filter(game__scenario__in=enabled_scenarios())
        seats = list(playable.select_related("game").order_by("-id")[:RECENT_GAMES])
    context = {"form": CodeForm(), "seats": seats, "offers": offers_to(None).values()}
    return render(request, "home/home.html", context | {"bridge": _sample_bridge()})


def _sample_bridge() -> Bridge:
    result = Span(_("Résultat"), 12_000_00)
    steps = [
        Span(_("Clients"), -26_000_00),
        Span(_("Stock"), -9_000_00),
        Span(_("Fournisseurs"), 8_000_00),
    ]
    cash = Span(_("Variation de trésorerie"), sum(span.amount for span in (result, *steps)))
    return Bridge(_("Du résultat à la trésorerie"), result, steps, cash)


@team_view
def play(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    return redirect("play:company" if has_company(game) else game.manifest.play_screen, game.slug)
