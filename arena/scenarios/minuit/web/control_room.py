"""The teacher's side: the clock, the opening hours and poaching."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.games.teaching import taught_games
from arena.models import Game
from arena.scenarios.minuit import live
from arena.scenarios.minuit.clock import HOUR, PACES
from arena.scenarios.minuit.manifest import KEY
from arena.scenarios.minuit.models import Controls
from arena.scenarios.minuit.rules import days, poach_duel
from arena.scenarios.minuit.rules.state import BankSeries
from arena.scenarios.minuit.rules.tables import DAY
from arena.scenarios.minuit.scenario import WORLD
from arena.scenarios.minuit.today import Today, controls_of
from arena.scenarios.minuit.web.screens import Context, is_minuit
from arena.scenarios.minuit.web.sent import Sent
from common.languages import Text
from common.web.refusals import refusal_as_message, refusal_in_form
from licensing.web.access import account_of

SKIP_HOURS = 4


def _hour_field(label: Text, hours: range) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=[(h, f"{h}\u00a0h") for h in hours], coerce=int
    )


class ControlsForm(forms.ModelForm):  # type: ignore[type-arg]
    pace = forms.TypedChoiceField(label=gettext_lazy("Rythme"), choices=PACES.items(), coerce=int)
    opens = _hour_field(gettext_lazy("Le délai de défense court de"), range(24))
    closes = _hour_field(gettext_lazy("Jusqu’à"), range(1, 25))

    class Meta:
        model = Controls
        fields = ["pace", "allows_poaching", "opens", "closes", "on_weekends"]

    def clean(self) -> None:
        if self.cleaned_data.get("opens", 0) >= self.cleaned_data.get("closes", 24):
            self.add_error("closes", _("L’heure de fin doit suivre l’heure de début."))


def _taught(request: HttpRequest, slug: str) -> Game:
    return get_object_or_404(taught_games(account_of(request)), slug=slug, scenario=KEY)


def control_room(request: HttpRequest, slug: str) -> HttpResponse:
    game = _taught(request, slug)
    form = ControlsForm(request.POST or None, instance=controls_of(game))
    if form.is_valid():
        with refusal_in_form(form):
            live.set_controls(form.instance)
            messages.success(request, _("Les réglages sont enregistrés."))
            return redirect("minuit:controls", slug)
    return render(request, "minuit/control_room.html", {"game": game, "form": form})


@require_POST
def work_the_clock(request: HttpRequest, slug: str) -> HttpResponse:
    game, sent = _taught(request, slug), Sent(request.POST)
    with refusal_as_message(request):
        if sent.text("do") == "skip":
            live.skip_hours(game.pk, sent.number("hour"), SKIP_HOURS)
        else:
            live.set_paused(game.pk, sent.text("do") == "pause")
    return redirect(settings.TEACHER_GAME_URL, slug)


def tab_panel(context: Any) -> Context | None:
    return {} if is_minuit(context["game"]) and not context["game"].is_finished else None


def clock_panel(context: Any) -> Context | None:
    if tab_panel(context) is None:
        return None
    today = Today.of(context["game"])
    return {
        "today": today,
        "hour_of_day": int(today.reading.minute // HOUR),
        "pace": PACES[today.controls.pace],
        "skip_hours": SKIP_HOURS,
    }


def closing_panel(context: Any) -> Context | None:
    """What closing now would find under way. Robots' contracts are nobody's worry."""
    if tab_panel(context) is None:
        return None
    today = Today.of(context["game"])
    now, town = today.moment(), live.read_town(today)
    agencies = [agency for key, agency in town.agencies.items() if key not in town.bots]
    bouts = [b for a in agencies for b in days.under_way(a) if b not in days.overdue(now, a)]
    return {
        "bouts": len(bouts),
        "pots": sum(bout.pot for bout in bouts if isinstance(bout, BankSeries)),
        "contracts": sum(c.ends_at > now.day * DAY for a in agencies for c in a.contracts),
        "open_offers": len(poach_duel.pending(town)),
        "is_last_day": now.is_last_day,
    }


def ending_panel(context: Any) -> Context | None:
    if tab_panel(context) is None:
        return None
    game = context["game"]
    world = WORLD.validate_python(game.rounds.get(number=game.open_round).world)
    return {"open_offers": sum(not poach.verdict for poach in world.poaches)}
