"""What the whole lecture hall sees: no student's name, and no team's Maîtrise."""

from statistics import fmean

from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from arena.models import Seat, Turn
from arena.web.joining.addresses import join_address, qr_image
from arena.web.reader_language import follow_game
from competition.options import reveal_ranking
from dashboard.seminars.standings import seminar_ranking
from dashboard.seminars.web.access import Charge, render_page, seminar_view
from dashboard.seminars.web.live import pulse_address
from dashboard.teacher.team_progress import has_marked_situation
from dashboard.teacher.web.lesson.live import COUNTDOWNS
from dashboard.teacher.web.lesson.polling import closed_round_address
from dashboard.teacher.web.lesson.projector import unveiled

PODIUM_PLACES = 8


@seminar_view
def lobby(request: HttpRequest, charge: Charge) -> HttpResponse:
    """Its address names the round, so that it moves on to the slides when that one closes."""
    follow_game(request, game := charge.game)
    shown = request.GET.get("tour", "")
    if game.is_finished or game.awaits_real_start or shown in map(str, range(1, game.open_round)):
        return redirect("seminars:podium", charge.slug, game.closed_rounds)
    if shown != str(game.open_round):
        query = {"tour": game.open_round}
        return redirect(reverse("seminars:projector", args=[charge.slug], query=query))
    turns = Turn.objects.filter(team__game__in=charge.markets, number=game.open_round)
    members = Count("team__seats", filter=Q(team__seats__status=Seat.Status.ACTIVE))
    manned = turns.annotate(members=members).filter(members__gt=0)
    teams = list(manned.values_list("team__game", "members", "submitted_at", "pk"))
    return render_page(
        request,
        charge,
        "lobby",
        tiles=[
            (market, len(own), sum(x[1] for x in own), sum(bool(x[2]) for x in own))
            for market in charge.markets
            for own in [[team for team in teams if team[0] == market.pk]]
        ],
        countdowns=COUNTDOWNS,
        is_marked=has_marked_situation(game),
        address=join_address(request),
        qr=qr_image(join_address(request, game.join_code)),
        pulse=pulse_address(charge),
    )


@seminar_view
def podium(request: HttpRequest, charge: Charge, number: int) -> HttpResponse:
    follow_game(request, game := charge.game)
    if not 1 <= number <= game.closed_rounds:
        return redirect("seminars:projector", charge.slug)
    if request.method == "POST":
        with transaction.atomic():
            for market in charge.markets:
                reveal_ranking(market.pk, number)
        return redirect(f"{request.path}?vus=tout")
    places = seminar_ranking(game, number)
    for place in places:
        place.team.name = f"{place.team} · {place.team.game.market_letter}"
    return render_page(
        request,
        charge,
        "podium",
        **unveiled(request, places[:PODIUM_PLACES]) | {"overtaken": None},
        ranked=len(places),
        number=number,
        previous_slide="",
        next_slide=reverse("seminars:markets", args=[charge.slug, number]),
        pulse=closed_round_address(game, number),
    )


@seminar_view
def markets(request: HttpRequest, charge: Charge, number: int) -> HttpResponse:
    """Each market's best team and mean, with the way to its own slides."""
    follow_game(request, game := charge.game)
    if not 1 <= number <= game.closed_rounds:
        return redirect("seminars:projector", charge.slug)
    places = seminar_ranking(game, number)
    return render_page(
        request,
        charge,
        "markets",
        tiles=[
            (market, own[0].team, fmean(place.ipg for place in own))
            for market in charge.markets
            if (own := [place for place in places if place.team.game_id == market.pk])
        ],
        number=number,
        previous_slide=reverse(
            "seminars:podium", args=[charge.slug, number], query={"vus": "tout"}
        ),
        pulse=closed_round_address(game, number),
    )
