"""A pupil's team, and their own way back into the game."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from arena.games.identity.codes import normalise
from arena.games.identity.credentials import change_pin, first_pin
from arena.games.seats.branding import may_choose_brand
from arena.games.seats.seating import change_team, rosters, shares_a_browser
from arena.models import Seat
from arena.web.fields import personal_code_field
from arena.web.sign_in.identity import handed_code
from arena.web.sign_in.secret_forms import pin_field, render_secret_form
from arena.web.visits import Visit, render_tab, seat_view, team_view
from common.web.refusals import refusal_as_message, refusal_in_form


class PinForm(forms.Form):
    """Only whoever holds the code may choose the PIN: a passer-by must not take the seat over."""

    code = personal_code_field()
    pin = pin_field(gettext_lazy("Nouveau PIN à 4 chiffres"))

    def __init__(self, seat: Seat, *args: Any, has_code: bool) -> None:
        super().__init__(*args)
        self.seat = seat
        if has_code:
            del self.fields["code"]

    def clean_code(self) -> None:
        if not self.seat.has_code(normalise(self.cleaned_data["code"])):
            raise forms.ValidationError(_("Ce n’est pas votre code personnel dans cette partie."))


@team_view
def team(request: HttpRequest, visit: Visit) -> HttpResponse:
    game = visit.game
    has_submitted = visit.team.turns.filter(number=1, submitted_at__isnull=False).exists()
    is_settled = game.closed_rounds or game.is_reopened or game.is_locked or game.has_fixed_teams
    may_move = visit.seat and not (is_settled or has_submitted or shares_a_browser(visit.seat))
    members = rosters(game)
    if game.has_fixed_teams:  # Rivals are other schools' pupils.
        members = {visit.team: members[visit.team]}
    context = {"rosters": members, "may_move": may_move}
    return render_tab(request, visit, "play/team.html", "play:team", context)


@require_POST
@team_view
def move(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    with refusal_as_message(request):
        change_team(visit.game.pk, visit.pupil.pk, number)
    return redirect("play:team", visit.game.slug)


@seat_view
def access(request: HttpRequest, seat: Seat) -> HttpResponse:
    code = handed_code(request, seat)
    form = PinForm(seat, request.POST or None, has_code=bool(code))
    if form.is_valid():
        with refusal_in_form(form, "pin"):
            change_pin(seat, form.cleaned_data["pin"])
            messages.success(request, _("Votre PIN est changé."))
            return redirect("play:access", seat.game.slug)
    pin = first_pin(code) if code and seat.has_pin(first_pin(code)) else ""
    game = seat.game
    context = {"seat": seat, "game": game, "code": code, "pin": pin, "form": form}
    # A newcomer's first choice is their company's name and emblem.
    is_founding = code and seat.team and may_choose_brand(game) and not game.closed_rounds
    context["onward"] = "play:brand" if is_founding else "play:home"
    return render_secret_form(request, "play/access.html", context)
