"""The public figures of every company."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.portfolio.annual_reports import price_list
from arena.economy.results.public_figures import market_of
from arena.web.economy.screens import economy_rules, has_results
from arena.web.visits import Visit, chosen_round, render_tab, team_view


@team_view
def market(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not has_results(game):
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    public = market_of(game, number)
    setup, companies = economy_rules(game).setup, public.companies
    context = {
        "number": number,
        "numbers": range(1, game.open_round),
        "market": public,
        "has_reports": bool(setup.economy.published),
        "prices": price_list(setup, [each.public for each in companies]),
        "charts": public.charts(visit.team),
    }
    return render_tab(request, visit, "economy/market.html", "play:market", context)
