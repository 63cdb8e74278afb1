"""Who submitted or withdrew each team's decision, in any round so far."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from arena.games.rounds.submissions import acts_of
from arena.models import Game, Turn
from arena.web.teachers import game_view
from arena.web.visits import chosen_round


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
    return render(request, "teacher/submissions.html", context)
