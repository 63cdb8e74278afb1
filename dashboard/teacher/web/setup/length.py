"""The page on which a teacher ends a game early, or changes its number of rounds."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.length import possible_lengths, set_length
from arena.models import Game, Turn
from arena.web.teachers import game_view
from common.web.forms import set_choices
from common.web.refusals import refusal_in_form
from licensing.web.access import account_of
from pedagogy.models import Attempt


class LengthForm(forms.Form):
    rounds = forms.TypedChoiceField(
        label=gettext_lazy("Nombre de tours"),
        coerce=int,
        error_messages={
            "invalid_choice": gettext_lazy("La partie a avancé\u00a0: choisissez une autre durée.")
        },
    )

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={"rounds": game.round_count})
        # Ending at once has a button of its own, under what it leaves out.
        offered = [n for n in possible_lengths(game) if n >= game.open_round or "end" in self.data]
        set_choices(self, "rounds", [(count, count) for count in offered])
        self.has_choice = bool(offered)


@game_view
def length(request: HttpRequest, game: Game) -> HttpResponse:
    form = LengthForm(request.POST or None, game)
    if form.is_valid():
        with refusal_in_form(form):
            set_length(game.pk, rounds := form.cleaned_data["rounds"], account_of(request).name)
            messages.success(
                request, _("Le tour %(rounds)s est le dernier de la partie.") % {"rounds": rounds}
            )
            return redirect("teacher:game", game.slug)
    begun = Turn.objects.filter(team__game=game, number=game.open_round, draft__isnull=False)
    answers = Attempt.objects.filter(team__game=game, round_number=game.open_round)
    context = {
        "game": game,
        "form": form,
        "can_end": game.closed_rounds > 0 and not game.in_practice and not game.is_finished,
        "teams_at_work": begun.count(),
        "answers": answers.exclude(answered_at=None).count(),
    }
    return render(request, "teacher/setup/length.html", context)
