"""All that a team has learnt about its customers: who they are, what they said, its studies."""

from django.http import HttpRequest, HttpResponse

from arena.economy.portfolio.presence import segments_in_reach
from arena.economy.studies import studies_of
from arena.engine.market.clues import can_answer, clues_heard
from arena.engine.market.customers import season
from arena.web.economy.screens import economy_rules
from arena.web.visits import Visit, render_tab, team_view


@team_view
def customers(request: HttpRequest, visit: Visit) -> HttpResponse:
    game, team, _ = visit
    setup = economy_rules(game).setup
    economy, reached = setup.known.economy, min(game.open_round, game.round_count)
    closed = team.turns.filter(number__lt=game.open_round).order_by("number")
    context = {
        "segments": [
            segment
            for segment in map(economy.segments.__getitem__, segments_in_reach(setup))
            if any(season(segment, number) for number in range(1, reached + 1))
        ],
        "clues": clues_heard(setup, reached),
        "studies": studies_of(setup.known, closed.values_list("details", flat=True)),
        "is_drawn": setup.world is not None,
        "decides_quality": can_answer(setup, "quality"),
        "are_rough": setup.difficulty.study_noise > 0,
    }
    return render_tab(request, visit, "economy/customers.html", "play:customers", context)
