"""The ranking in the arena."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.engine.indicators.yardstick import MARGIN_EARNED
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from competition.ipg import points
from competition.options import ranked_rounds
from competition.ranking import Ranking, ranks_after, weighted_dimensions


@team_view
def ranking(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not ranked_rounds(game):
        return redirect("play:home", game.slug)
    number = chosen_round(request, 1, ranked_rounds(game))
    table = Ranking(game, number, visit.team)
    measures = visit.team.turns.values_list("measures", flat=True).get(number=number)
    yardsticks = game.rules.yardsticks(len(table.teams), number)
    readings = [
        (
            dimension,
            [
                (each, measures[each.key], points(each, measures))
                for each in yardsticks
                if each.dimension == dimension.key
            ],
        )
        for dimension in table.dimensions
    ]
    context = {
        "number": number,
        "numbers": range(1, ranked_rounds(game) + 1),
        "ranking": table,
        "charts": [table.profile(table.own), *([table.trend()] if number > 1 else [])],
        "readings": readings,
        "margin_earned": measures.get(MARGIN_EARNED),
    }
    return render_tab(request, visit, "ranking/page.html", "ranking", context)


def results_panel(page: Any) -> dict[str, Any] | None:
    if page["number"] > ranked_rounds(page["game"]):
        return None
    return {"ranking": Ranking(page["game"], page["number"], page["team"])}


def rank_panel(page: Any) -> dict[str, Any] | None:
    game, number = page["game"], page["number"]
    if number > ranked_rounds(game):
        return None
    ranks = ranks_after(game, number)
    rank, climb = ranks[page["team"].key]
    return {"rank": rank, "climb": climb, "companies": len(ranks)}


def weights_panel(page: Any) -> dict[str, Any]:
    return {"dimensions": [each for each in weighted_dimensions(page["game"]) if each.weight]}
