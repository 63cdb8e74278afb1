"""Admitting, moving and removing pupils, and giving one a new code."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from arena.games.credentials import first_pin, reissue_code
from arena.games.opening import MAX_TEAMS
from arena.games.seating import place_pupil, remove_pupil
from arena.models import Game
from arena.web.refusals import refusal_as_message
from dashboard.teacher.access import game_view


class PlaceForm(forms.Form):
    team = forms.IntegerField(min_value=1, max_value=MAX_TEAMS, required=False)


@game_view
def pupils(request: HttpRequest, game: Game) -> HttpResponse:
    seats = game.seats.select_related("team").order_by("status", "team__number", "name")
    return render(request, "teacher/pupils.html", {"game": game, "seats": seats})


@game_view
def pupil(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    seat = get_object_or_404(game.seats, pk=seat_id)
    code = reissue_code(game.pk, seat.pk) if request.method == "POST" else ""
    teams = game.teams.filter(temperament="")
    context = {"game": game, "seat": seat, "teams": teams, "code": code, "pin": first_pin(code)}
    return render(request, "teacher/pupil.html", context)


@require_POST
@game_view
def place(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    seat, form = get_object_or_404(game.seats, pk=seat_id), PlaceForm(request.POST)
    if form.is_valid():
        with refusal_as_message(request):
            place_pupil(game.pk, seat.pk, form.cleaned_data["team"])
    return redirect("teacher:game", game.slug)


@require_POST
@game_view
def remove(request: HttpRequest, game: Game, seat_id: int) -> HttpResponse:
    remove_pupil(game.pk, get_object_or_404(game.seats, pk=seat_id).pk)
    return redirect("teacher:game", game.slug)
