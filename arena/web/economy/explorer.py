"""The explorer. Its choices are in its address, so that a pupil can keep or share a view."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.economy.results.explorer import EXPLORED, explorable, explored_chart
from arena.economy.results.public_figures import market_of
from arena.economy.results.round_story import round_story
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, render_tab, team_view

FIRST_SHOWN = ["net_income", "net_cash"]


@team_view
def explorer(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, asked = visit.game, visit.team, request.GET
    known, others = explorable(economy_rules(game).setup)
    if not game.closed_rounds:
        return redirect("play:decide", game.slug)
    numbers = {str(number): number for number in range(1, game.open_round)}
    first, last = sorted(
        (numbers.get(asked.get("de", ""), 1), numbers.get(asked.get("a", ""), game.closed_rounds))
    )
    market = market_of(game, game.closed_rounds)
    rivals = [each for each in market.teams if each != team]
    wanted = asked.getlist("indicateur") if asked else FIRST_SHOWN
    keys = [key for key in (*known, *others) if key in wanted]
    compared = [each for each in rivals if each.key in asked.getlist("rival")]
    history, rounds = round_story(game, team, game.closed_rounds).history, range(first, last + 1)
    context = {
        "known": [(key, EXPLORED[key].label) for key in known],
        "others": [(key, EXPLORED[key].label) for key in others],
        "keys": keys,
        "rivals": rivals,
        "compared": compared,
        "numbers": numbers.values(),
        "rounds": rounds,
        "charts": [explored_chart(key, team, history, market, compared, rounds) for key in keys],
    }
    return render_tab(request, visit, "economy/results/explorer.html", "play:results", context)
