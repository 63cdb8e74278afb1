"""What is public: every company's price, share, revenue and result."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.models import Game, Team
from arena.web.economy.screens import economy_rules, has_results
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from common.charts import Chart, Series, round_labels

_CHARTED = (
    ("market_share", "Parts de marché", "percent"),
    ("net_income", "Résultat net", "euros"),
)


@team_view
def market(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not has_results(game):
        return redirect("play:home", game.slug)
    context = market_of(game, chosen_round(request, 1, game.closed_rounds), visit.team)
    return render_tab(request, visit, "economy/market.html", "play:market", context)


def market_of(game: Game, number: int, own: Team | None = None) -> dict[str, Any]:
    teams = list(game.teams.all())
    history = list(game.rounds.filter(number__lte=number).values_list("public", flat=True))
    rows = [
        (team, history[-1][team.key], sum(public[team.key]["net_income"] for public in history))
        for team in teams
    ]
    is_mean = len(economy_rules(game).economy.products) > 1
    price, charts = "Prix moyen" if is_mean else "Prix de vente", []
    for key, title, unit in (("price", price, "price"), *_CHARTED):
        lines = [Series(t.name, [each[t.key][key] for each in history], t == own) for t in teams]
        if number == 1:  # A single point draws no line.
            bars = Series("Tour 1", [line.values[0] for line in lines])
            charts.append(Chart(title, "bar", unit, [line.name for line in lines], [bars]))
        else:
            charts.append(Chart(title, "line", unit, round_labels(number), lines))
    return {
        "number": number,
        "numbers": range(1, game.open_round),
        "companies": sorted(rows, key=lambda row: -row[2]),
        "charts": charts,
        "is_price_a_mean": is_mean,
    }
