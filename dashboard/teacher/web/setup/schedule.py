"""Planning deadlines, in the class's local time."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.rounds.deadlines import plan_deadlines
from arena.games.rounds.schedule import planned, repeating
from arena.models import Game
from arena.web.teachers import game_view
from common.time_zones import FRENCH_ZONES
from common.web.forms import MomentField, set_choices
from common.web.refusals import refusal_in_form

MOST_DAYS_AHEAD = 400


class ScheduleForm(forms.Form):
    time_zone = forms.ChoiceField(label=gettext_lazy("Heure de"))
    every = forms.TypedChoiceField(
        label=gettext_lazy("Pour les tours laissés vides ensuite"),
        choices=[
            ("", gettext_lazy("Pas d’échéance")),
            (1, gettext_lazy("Un tour par jour, à la même heure")),
            (7, gettext_lazy("Un tour par semaine, à la même heure")),
            (14, gettext_lazy("Un tour tous les quinze jours, à la même heure")),
        ],
        coerce=int,
        required=False,
    )

    def __init__(self, data: Any, game: Game) -> None:
        # Naive, so that a change of zone keeps the hours that the teacher sees.
        initial = {f"round_{n}": at.replace(tzinfo=None) for n, at in planned(game).items()}
        super().__init__(data, initial=initial | {"time_zone": game.time_zone})
        self.zones = FRENCH_ZONES | {
            game.time_zone: FRENCH_ZONES.get(game.time_zone, game.time_zone)
        }
        set_choices(self, "time_zone", self.zones.items())
        self.numbers = range(1 if game.in_practice else game.open_round, game.round_count + 1)
        for number in self.numbers:
            self.fields[f"round_{number}"] = MomentField(
                MOST_DAYS_AHEAD, label=_("Tour %(number)s") % {"number": number}
            )

    def full_clean(self) -> None:
        zone = self.data.get("time_zone", "")
        with timezone.override(ZoneInfo(zone) if zone in self.zones else None):
            super().full_clean()

    @property
    def round_fields(self) -> list[forms.BoundField]:
        return [self[f"round_{number}"] for number in self.numbers]

    def deadlines(self) -> dict[int, datetime]:
        typed = {n: at for n in self.numbers if (at := self.cleaned_data[f"round_{n}"])}
        if typed and (days := self.cleaned_data["every"]):
            typed |= repeating(typed[max(typed)], days, range(max(typed), self.numbers.stop))
        return typed


@game_view
def schedule(request: HttpRequest, game: Game) -> HttpResponse:
    if game.is_finished:
        return redirect("teacher:game", game.slug)
    form = ScheduleForm(request.POST or None, game)
    if form.is_valid():
        with refusal_in_form(form):
            plan_deadlines(game.pk, form.deadlines(), form.cleaned_data["time_zone"])
            messages.success(request, _("Les échéances sont enregistrées."))
            return redirect("teacher:schedule", game.slug)
    return render(request, "teacher/setup/schedule.html", {"game": game, "form": form})
