"""What the whole class sees: no pupil's name, mark or code, and no team's Maîtrise."""

from collections import Counter
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.models import Game, Seat, Team
from arena.web.economy.company import front_page
from arena.web.joining.addresses import join_address, qr_image
from arena.web.reader_language import follow_game
from arena.web.teachers import game_view
from competition.options import reveal_ranking
from competition.ranking import RankedTeam, Ranking
from dashboard.teacher.class_debrief import class_debrief
from dashboard.teacher.team_progress import has_marked_situation
from dashboard.teacher.web.lesson.live import COUNTDOWNS
from dashboard.teacher.web.lesson.polling import closed_round_address, pulse_address

ENGINE_SLIDES = ("customers", "podium", "front_page", "question", "class_debrief")
OTHER_SLIDES = ("podium", "class_debrief")
LONGEST_QUEUE = 24  # Figures in one company's line.
FIGURE_WORTHS = (1, 2, 5)  # In points of market share.

Slide = Callable[[HttpRequest, Game, int], dict[str, Any] | HttpResponse]


def _slides(game: Game) -> tuple[str, ...]:
    return ENGINE_SLIDES if game.economy_rules else OTHER_SLIDES


@game_view
def projector(request: HttpRequest, game: Game) -> HttpResponse:
    """Its address names the round, so that it moves on to the slides when that one closes."""
    follow_game(request, game)
    shown = request.GET.get("tour", "")
    if game.is_finished or game.awaits_real_start or shown in map(str, range(1, game.open_round)):
        return redirect(f"teacher:{_slides(game)[0]}", game.slug, game.closed_rounds)
    if shown != str(game.open_round):
        query = {"tour": game.open_round}
        return redirect(reverse("teacher:projector", args=[game.slug], query=query))
    members = Counter(game.seats.filter(status=Seat.Status.ACTIVE).values_list("team", flat=True))
    submitted = game.teams.filter(turns__number=game.open_round, turns__submitted_at__isnull=False)
    done = set(submitted.values_list("pk", flat=True))
    context = {
        "game": game,
        "teams": [(team, members[team.pk], team.pk in done) for team in game.teams.human()],
        "countdowns": COUNTDOWNS,
        "is_marked": has_marked_situation(game),
        "address": join_address(request),
        "qr": qr_image(join_address(request, game.join_code)),
        "pulse": pulse_address(game),
    }
    return render(request, "teacher/projector/projector.html", context)


def _slide(name: str) -> Callable[[Slide], Callable[..., HttpResponse]]:
    """A page about a closed round. If the round is reopened, it goes back to the lobby."""

    def decorate(view: Slide) -> Callable[..., HttpResponse]:
        @game_view
        @wraps(view)
        def shown(request: HttpRequest, game: Game, number: int) -> HttpResponse:
            follow_game(request, game)
            if name not in _slides(game) or not 1 <= number <= game.closed_rounds:
                return redirect("teacher:projector", game.slug)
            if isinstance(context := view(request, game, number), HttpResponse):
                return context
            urls = [reverse(f"teacher:{each}", args=[game.slug, number]) for each in _slides(game)]
            place = _slides(game).index(name)
            common = {
                "game": game,
                "number": number,
                "previous_slide": urls[place - 1] if place else "",
                "next_slide": "".join(urls[place + 1 : place + 2]),
                "pulse": closed_round_address(game, number),
            }
            return render(request, f"teacher/projector/{name}.html", common | context)

        return shown

    return decorate


@_slide("customers")
def customers(request: HttpRequest, game: Game, number: int) -> dict[str, Any]:
    """In the teams' own order, so that the longest line is a surprise."""
    public = game.rounds.values_list("public", flat=True).get(number=number)
    largest = 100 * max(figures["market_share"] for figures in public.values())
    worth = next(each for each in FIGURE_WORTHS if largest / each <= LONGEST_QUEUE)
    rows = [
        (team, public[team.key], round(100 * public[team.key]["market_share"] / worth))
        for team in game.teams.all()
    ]
    return {"rows": rows, "worth": worth, "longest": max(1, round(largest / worth))}


@_slide("podium")
def podium(request: HttpRequest, game: Game, number: int) -> dict[str, Any] | HttpResponse:
    places = Ranking(game, number, reader=Team()).places  # No team's Maîtrise is this reader's.
    if request.method == "POST":
        reveal_ranking(game.pk, number)
        return redirect(
            reverse("teacher:podium", args=[game.slug, number], query={"vus": len(places)})
        )
    return unveiled(request, places)


def unveiled(request: HttpRequest, places: list[RankedTeam]) -> dict[str, Any]:
    """One more place at each press, from the last. Places still hidden are not in the page."""
    total = len(places)
    counts = {str(count): count for count in range(total + 1)} | {"tout": total}
    seen = counts.get(request.GET.get("vus", ""), 0)
    hidden, shown = places[: total - seen], places[total - seen :]
    next_rank = hidden[-1].rank if hidden else 0  # Companies that tie are revealed together.
    return {
        "places": shown,
        # A place's reason names the company above it, so it is told once that one is known.
        "overtaken": next((place for place in shown if place.rank > shown[0].rank), None),
        "total": total,
        "next_rank": next_rank,
        "next": total - next_rank + 1,
    }


@_slide("front_page")
def newspaper(request: HttpRequest, game: Game, number: int) -> dict[str, Any]:
    return front_page(game, number)


@_slide("question")
def question(request: HttpRequest, game: Game, number: int) -> dict[str, Any]:
    return {"article": front_page(game, number)["articles"][0]}


@_slide("class_debrief")
def debrief(request: HttpRequest, game: Game, number: int) -> dict[str, Any]:
    return {"debrief": class_debrief(game, number)}
