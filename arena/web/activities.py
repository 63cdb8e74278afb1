"""The one place where pupils find what their teacher has added to the game."""

from django.http import HttpRequest, HttpResponse

from arena.games.activities import pupil_activities
from arena.web.visits import Visit, render_tab, team_view


@team_view
def activities(request: HttpRequest, visit: Visit) -> HttpResponse:
    context = {"activities": pupil_activities(visit.game)}
    return render_tab(request, visit, "play/activities.html", "play:activities", context)
