"""What the whole class sees: no pupil's mark or code, and no team's Maîtrise."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.games.teaching import reveal_ranking
from arena.models import Game, Team, Turn
from arena.web.joining.addresses import join_address, qr_image
from competition.ranking import Place, Ranking
from dashboard.teacher.class_debrief import class_debrief
from dashboard.teacher.team_progress import has_marked_situation
from dashboard.teacher.web.access import game_view
from dashboard.teacher.web.lesson.live import COUNTDOWNS
from dashboard.teacher.web.lesson.polling import closed_round_address, pulse_address


@game_view
def projector(request: HttpRequest, game: Game) -> HttpResponse:
    """Its address names the round, so that it moves on to the ranking when that one closes."""
    shown = request.GET.get("tour", "")
    if game.is_finished or game.awaits_real_start or shown in map(str, range(1, game.open_round)):
        return redirect("teacher:podium", game.slug, game.closed_rounds)
    if shown != str(game.open_round):
        query = {"tour": game.open_round}
        return redirect(reverse("teacher:projector", args=[game.slug], query=query))
    turns = Turn.objects.filter(team__in=game.teams.human(), number=game.open_round)
    context = {
        "game": game,
        "teams": turns.order_by("team__number").values_list("team__name", "submitted_at"),
        "countdowns": COUNTDOWNS,
        "is_marked": has_marked_situation(game),
        "address": join_address(request),
        "qr": qr_image(join_address(request, game.code or "")),
        "pulse": pulse_address(game),
    }
    return render(request, "teacher/projector.html", context)


@game_view
def podium(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    """One more place at each press, from the last. Places still hidden are not in the page."""
    if not 1 <= number <= game.closed_rounds:
        return redirect("teacher:projector", game.slug)
    ranking = Ranking(game, number, reader=Team())  # No team's Maîtrise is this reader's.
    total = len(ranking.places)
    if request.method == "POST":
        reveal_ranking(game.pk, number)
        return redirect(reverse("teacher:podium", args=[game.slug, number], query={"vus": total}))
    seen = {str(count): count for count in range(total + 1)}.get(request.GET.get("vus", ""), 0)
    hidden = ranking.places[: total - seen]
    next_rank = hidden[-1].rank if hidden else 0  # Companies that tie are revealed together.
    context = {
        "game": game,
        "number": number,
        "places": [_unspoilt(place, hidden) for place in ranking.places[total - seen :]],
        "total": total,
        "next_rank": next_rank,
        "next": total - next_rank + 1,
        "pulse": closed_round_address(game, number),
    }
    return render(request, "teacher/podium.html", context)


def _unspoilt(place: Place, hidden: list[Place]) -> Place:
    """A place's sentence starts with the company above it, which is the next to be revealed."""
    for other in hidden:
        if place.reason.startswith(f"{other.team} devance"):
            return place._replace(reason="La suivante" + place.reason.removeprefix(other.team.name))
    return place


@game_view
def debrief(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    if not 1 <= number <= game.closed_rounds:
        return redirect("teacher:projector", game.slug)
    context = {
        "game": game,
        "number": number,
        "debrief": class_debrief(game, number),
        "pulse": closed_round_address(game, number),
    }
    return render(request, "teacher/class_debrief.html", context)
