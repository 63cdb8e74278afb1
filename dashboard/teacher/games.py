"""A teacher's list of games, and opening one."""

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.games.opening import MAX_BOTS, MAX_TEAMS, GameDesign, open_game
from arena.games.teaching import taught_games
from arena.games.undoing import erase_game
from arena.models import Game, Seat
from arena.web.fields import GameOptionsForm, NameField
from arena.web.refusals import refusal_in_form
from dashboard.teacher.access import game_view, signed_in


class GameForm(GameOptionsForm):
    title = NameField(
        label="Nom de la partie", max_length=80, help_text="Par exemple « BTS CG 1, janvier »."
    )
    teams = forms.TypedChoiceField(
        label="Équipes d’élèves",
        choices=[(count, count) for count in range(1, MAX_TEAMS + 1)],
        coerce=int,
        initial=8,
        help_text="Comptez 3 ou 4 élèves par équipe. Vous pourrez ajuster au premier tour.",
    )
    bots = forms.TypedChoiceField(
        label="Concurrents robots",
        choices=[(count, count) for count in range(MAX_BOTS + 1)],
        coerce=int,
        initial=2,
        help_text="Chacun a sa stratégie, et ne connaît que les chiffres publics.",
    )


def games(request: HttpRequest) -> HttpResponse:
    pupils = Count("seats", filter=Q(seats__status=Seat.Status.ACTIVE))
    listed = taught_games(signed_in(request)).annotate(pupils=pupils).order_by("-created_at")
    return render(request, "teacher/games.html", {"games": listed})


def new_game(request: HttpRequest) -> HttpResponse:
    form = GameForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form):
            game = open_game(GameDesign(**form.cleaned_data), signed_in(request))
            return redirect("teacher:game", game.slug)
    return render(request, "teacher/new_game.html", {"form": form})


@game_view
def erase(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method != "POST":
        return render(request, "teacher/erase.html", {"game": game})
    erase_game(game.pk)
    messages.success(request, f"La partie «\u00a0{game}\u00a0» est supprimée.")
    return redirect("teacher:games")
