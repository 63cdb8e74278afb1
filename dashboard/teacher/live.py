"""The screen from which a teacher runs a game."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from arena.games.closing import close_round
from arena.games.deadlines import set_deadline
from arena.games.seating import rosters
from arena.games.teams import add_team, remove_empty_teams
from arena.games.undoing import reopen_round
from arena.models import Game, Seat, Turn
from arena.web.addresses import join_address, qr_image
from arena.web.pulse import stale, unchanged
from arena.web.refusals import refusal_as_message
from arena.web.visits import OBSERVED_TEAM
from dashboard.teacher.access import game_view

COUNTDOWNS = (2, 5, 10, 15, 20, 30)


class CountdownForm(forms.Form):
    minutes = forms.TypedChoiceField(choices=[(n, n) for n in (0, *COUNTDOWNS)], coerce=int)


@game_view
def live(request: HttpRequest, game: Game) -> HttpResponse:
    turns = Turn.objects.filter(team__game=game, number__in=(game.closed_rounds, game.open_round))
    light = turns.only("team", "number", "submitted_at", "draft_version", "source")
    by_place = {(turn.team_id, turn.number): turn for turn in light}
    rows = [
        (
            team,
            members,
            by_place[team.pk, game.open_round],
            by_place.get((team.pk, game.closed_rounds)),
        )
        for team, members in rosters(game).items()
    ]
    context = {
        "game": game,
        "rows": rows,
        "pupils": sum(len(members) for _, members, _, _ in rows),
        "submitted": sum(bool(turn.submitted_at) for _, _, turn, _ in rows),
        "has_empty_teams": any(not members for _, members, _, _ in rows),
        "waiting": game.seats.filter(status=Seat.Status.WAITING),
        "countdowns": COUNTDOWNS,
        "address": join_address(request),
        "qr": qr_image(join_address(request, game.code or "")),
    }
    return render(request, "teacher/live.html", context)


@game_view
def pulse(request: HttpRequest, game: Game) -> HttpResponse:
    return unchanged() if request.GET.get("revision") == str(game.revision) else stale()


@require_POST
@game_view
def close(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    close_round(game.pk, number)
    return redirect("teacher:results", game.slug)


@require_POST
@game_view
def reopen(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    with refusal_as_message(request):
        reopen_round(game.pk, number)
    return redirect("teacher:game", game.slug)


@require_POST
@game_view
def countdown(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    form = CountdownForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Choisissez une des durées proposées.")
        return redirect("teacher:game", game.slug)
    minutes = form.cleaned_data["minutes"]
    with refusal_as_message(request):
        set_deadline(
            game.pk, number, timezone.now() + timedelta(minutes=minutes) if minutes else None
        )
    return redirect("teacher:game", game.slug)


@require_POST
@game_view
def resize(request: HttpRequest, game: Game) -> HttpResponse:
    with refusal_as_message(request):
        if "add" in request.POST:
            add_team(game.pk)
        else:
            remove_empty_teams(game.pk)
    return redirect("teacher:game", game.slug)


@require_POST
@game_view
def observe(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    team = get_object_or_404(game.teams, number=number)
    request.session[OBSERVED_TEAM] = (game.slug, team.number)
    return redirect("play:home", game.slug)
