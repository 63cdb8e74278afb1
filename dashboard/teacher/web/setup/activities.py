"""The page on which a teacher switches a game's activities on and off."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.games.activities import offered_activities, switch_activity
from arena.games.seminars import markets_of
from arena.models import Game
from arena.web.teachers import game_view
from common.web.refusals import refusal_as_message


@game_view
def activities(request: HttpRequest, game: Game) -> HttpResponse:
    offered = {each.key: each for each in offered_activities(game)}
    if request.method == "POST":
        if activity := offered.get(request.POST.get("activity", "")):
            with refusal_as_message(request):
                switch_activity(game.pk, activity, is_on="on" in request.POST)
                return redirect(
                    reverse("teacher:activities", args=[game.slug], fragment=activity.key)
                )
        return redirect("teacher:activities", game.slug)
    context = {"game": game, "activities": offered.values(), "markets": len(markets_of(game))}
    return render(request, "teacher/setup/activities.html", context)
