"""The range, the markets and the workshops as the round opens, and rivals' annual reports."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.portfolio import annual_reports
from arena.economy.portfolio.markets import market_cards
from arena.economy.portfolio.positioning_map import map_of, range_of
from arena.economy.portfolio.presence import markets_in_reach
from arena.economy.results.public_figures import PublicMarket, market_of
from arena.economy.standpoint import standpoint
from arena.engine.operations.feasibility import on_sale
from arena.engine.operations.workshops import available_hours, hourly_cost, minutes_of
from arena.web.economy.screens import economy_rules, has_markets, has_results
from arena.web.visits import View, Visit, chosen_round, render_tab, team_view


@team_view
def portfolio(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, _ = visit
    if not has_markets(game):
        return redirect("play:home", game.slug)
    outlook = standpoint(game, team).outlook
    setup, company, economy = outlook.setup, outlook.company, outlook.setup.economy
    markets = markets_in_reach(setup)
    shown = asked if (asked := request.GET.get("marche", "")) in markets else setup.home
    public = game.rounds.filter(number=game.closed_rounds).values_list("public", flat=True).first()
    rivals = {each: public[each.key] for each in game.teams.all() if public and each != team}
    hours = available_hours(setup, company, company.strengths.availability)
    context = {
        "markets": market_cards(outlook),
        "shown": shown,
        "map": economy.positioning and map_of(outlook, shown, company.projects, rivals),
        "workshops": [
            (key, economy.workshops[key].name, hours[key], hourly_cost(setup, key, shop.automation))
            for key, shop in company.shops.items()
        ],
        "minutes": [
            (economy.products[key].name, minutes_of(setup, company, key))
            for key in on_sale(setup, company)
        ],
    }
    return render_tab(request, visit, "economy/portfolio/range.html", "play:portfolio", context)


def _public_page(template: str) -> Callable[[Callable[..., dict[str, Any]]], View]:
    """Makes a view of a function that gives the page's context from the public figures."""

    def decorate(page: Callable[..., dict[str, Any]]) -> View:
        @wraps(page)
        def view(request: HttpRequest, visit: Visit, **arguments: int) -> HttpResponse:
            game = visit.game
            if not has_results(game) or not economy_rules(game).economy.published:
                return redirect("play:home", game.slug)
            number = chosen_round(request, 1, game.closed_rounds)
            context = {"number": number, "numbers": range(1, game.open_round)}
            context |= page(request, visit, market_of(game, number), **arguments)
            return render_tab(request, visit, template, "play:market", context)

        return team_view(view)

    return decorate


@_public_page("economy/portfolio/ratios.html")
def ratios(request: HttpRequest, visit: Visit, market: PublicMarket) -> dict[str, Any]:
    setup, own = economy_rules(visit.game).setup, visit.team
    teams = sorted(market.teams, key=lambda team: team != own)
    known = annual_reports.published_ratios(setup)
    drawn = asked if (asked := request.GET.get("ratio", "")) in known else next(iter(known), "")
    return {
        "companies": teams,
        "ratios": known,
        "drawn": drawn,
        "lines": annual_reports.comparison(setup, [market.history[-1][x.key] for x in teams]),
        "chart": drawn and annual_reports.ratio_chart(setup, market, known[drawn], own),
    }


@_public_page("economy/portfolio/annual_report.html")
def annual_report(
    request: HttpRequest, visit: Visit, market: PublicMarket, number: int
) -> dict[str, Any]:
    setup = economy_rules(visit.game).setup
    if not (company := next((team for team in market.teams if team.number == number), None)):
        raise Http404
    years = [public[company.key] for public in reversed(market.history)]
    return {
        "company": company,
        "companies": market.teams,
        "sections": annual_reports.report_of(setup, years),
        "pins": range_of(setup, company, years[0]),
        "axes": setup.economy.positioning and setup.positioning.axes,
    }
