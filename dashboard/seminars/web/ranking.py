"""The ranking across markets, for teachers and for students."""

from django.http import Http404, HttpRequest, HttpResponse

from arena.games.seminars import markets_of
from arena.web.visits import Visit, chosen_round, render_tab, team_view
from competition.options import ranked_rounds
from dashboard.seminars.standings import seminar_ranking
from dashboard.seminars.web.access import Charge, render_page, seminar_view


@seminar_view
def ranking(request: HttpRequest, charge: Charge) -> HttpResponse:
    last = charge.game.closed_rounds
    number = chosen_round(request, 1, last)
    places = seminar_ranking(charge.game, number)
    return render_page(request, charge, "ranking", last=last, number=number, places=places)


@team_view
def own_ranking(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Only once every market may see its own, which it would give away."""
    if not visit.game.seminar_id:
        raise Http404
    last = min(map(ranked_rounds, markets_of(visit.game)))
    number = chosen_round(request, 1, last)
    context = {"last": last, "number": number, "places": seminar_ranking(visit.game, number)}
    return render_tab(request, visit, "teacher/seminars/own_ranking.html", "ranking", context)
