"""A team's page: its documents, the rubric, and each student's own scores once published."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from arena.web.visits import Visit, render_tab, team_view
from dashboard.meeting.options import has_accounts, has_meeting, rubric_of
from dashboard.meeting.scores import published_score


@team_view
def meeting(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    if not has_meeting(game):
        return redirect("play:activities", game.slug)
    context = {
        "has_accounts": has_accounts(game),
        "rubric": rubric_of(game),
        "score": visit.seat and published_score(game, visit.seat),
    }
    return render_tab(request, visit, "meeting/pupil.html", "play:activities", context)
