"""Playing alone against bots, with no account and no licence."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.opening import GameDesign, open_game
from arena.games.seats.seating import join_game
from arena.models import Seat
from arena.web.fields import GameOptionsForm
from arena.web.joining.newcomer_form import ArrivalForm
from arena.web.sign_in.browser_limits import counted_for_browser, creations
from common.throttle import Throttle, client_address
from common.web.refusals import refusal_in_form

SOLO_BOTS = 3
_TOO_MANY = gettext_lazy("Trop de parties en solo viennent d’être créées.")
SOLO_GAMES_OF_A_BROWSER = creations(30)
SOLO_GAMES_OF_AN_ADDRESS = Throttle("solo", 500, timedelta(hours=1), _TOO_MANY)
SOLO_GAMES = Throttle("solo-all", 10_000, timedelta(days=1), _TOO_MANY)


class SoloForm(ArrivalForm, GameOptionsForm):
    is_solo = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        options = [*GameOptionsForm.base_fields, *(field.name for field in self.own_fields)]
        self.order_fields(["who", "name", *options, "personal"])

    @property
    def folded_fields(self) -> list[BoundField]:
        fields = [self["period"], self["rounds"], *self.folded_own_fields, self["vat"]]
        return [field for field in fields if not field.is_hidden]


@login_not_required
def solo(request: HttpRequest) -> HttpResponse:
    form = SoloForm(
        request, request.POST or None, initial={"scenario": request.GET.get("scenario")}
    )
    if form.is_valid():
        with refusal_in_form(form), counted_for_browser(request, "solo", SOLO_GAMES_OF_A_BROWSER):
            code = form.recovery_code("solo")
            seat = _start(form, code, client_address(request))
            return form.sign_in(seat, code, reverse("play:access", args=[seat.game.slug]))
    return render(request, "join/solo.html", {"form": form})


@transaction.atomic
def _start(form: SoloForm, code: str, address: str) -> Seat:
    if repeated := Seat.with_code(code):
        return repeated
    SOLO_GAMES_OF_AN_ADDRESS.spend(address)
    SOLO_GAMES.spend("")
    options = {
        name: form.cleaned_data[name] for name in (*GameOptionsForm.base_fields, "parameters")
    }
    title = _("%(offer)s en solo") % {"offer": form.offer.title}
    game = open_game(GameDesign(title, bots=SOLO_BOTS, is_solo=True, **options), teacher=None)
    return join_game(game.pk, form.cleaned_data["name"], code, form.learner)
