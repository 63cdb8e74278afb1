"""A round as its teacher reads it: its results, and who submitted or withdrew each decision."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.economy.results.public_figures import market_of
from arena.games.rounds.submissions import acts_of
from arena.models import Game, Turn
from arena.web.economy.screens import has_results
from arena.web.teachers import game_view
from arena.web.visits import chosen_round
from competition.ranking import Ranking
from dashboard.teacher.web.lesson.polling import closed_round_address
from pedagogy.situations.extra_time import last_overtime_ends


@game_view
def results(request: HttpRequest, game: Game) -> HttpResponse:
    if not game.closed_rounds:
        return redirect("teacher:game", game.slug)
    number = chosen_round(request, 1, game.closed_rounds)
    ranking = Ranking(game, number)
    by_key = {place.team.key: place for place in ranking.places}
    # The charts, and Plotly with them, wait for a click: this page opens as a round closes.
    studied = by_key.get(request.GET.get("equipe", ""))
    context = {
        "market": market_of(game, number) if has_results(game) else None,
        "game": game,
        "number": number,
        "numbers": range(1, game.open_round),
        "ranking": ranking,
        "studied": studied,
        "overtime_ends": last_overtime_ends(game, number),
        "pulse": closed_round_address(game, number),
    }
    return render(request, "teacher/lesson/results.html", context)


@game_view
def submissions(request: HttpRequest, game: Game) -> HttpResponse:
    last = min(game.open_round, game.round_count)
    number = chosen_round(request, 1, last)
    turns = (
        Turn.objects.filter(team__in=game.teams.human(), number=number)
        .select_related("team")
        .only("team__name", "acts", "author", "source", "submitted_at")
        .order_by("team__number")
    )
    context = {
        "game": game,
        "number": number,
        "numbers": range(1, last + 1),
        "turns": acts_of(turns),
    }
    return render(request, "teacher/lesson/submissions.html", context)
