"""Saying who is at the keyboard: after a pause, or to hand over to a teammate."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from arena.games.credentials import check_pin
from arena.models import Seat
from arena.web.identity import PIN_AFTER, identity_of, sign_in, sign_out
from arena.web.refusals import refusal_in_form
from arena.web.visits import ask_for_code


def pin_field(label: str) -> forms.CharField:
    # Not a password field: a shared browser would offer to remember it.
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "pin-input"})
    return forms.CharField(label=label, max_length=12, widget=widget)


class SwitchForm(forms.Form):
    seat = forms.TypedChoiceField(label="Je suis", coerce=int, widget=forms.RadioSelect)
    pin = pin_field("Mon PIN à 4 chiffres")

    def __init__(self, seats: dict[int, Seat], *args: Any) -> None:
        super().__init__(*args)
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, seat.name) for key, seat in seats.items()]


@login_not_required
def who(request: HttpRequest) -> HttpResponse:
    identity = identity_of(request)
    current = identity.own_seat().select_related("game").first() if identity else None
    if not identity or not current:
        return ask_for_code(request)
    destination = request.GET.get("next", "")
    if not url_has_allowed_host_and_scheme(destination, allowed_hosts=None):
        destination = reverse("play:home", args=[current.game.slug])
    may_resume = identity.idle <= PIN_AFTER
    if "resume" in request.POST and may_resume:
        response = redirect(_as_path(destination))
        sign_in(response, current, is_personal=identity.is_personal)
        return response

    seats = {current.pk: current}
    if current.status == Seat.Status.ACTIVE:
        teammates = Seat.objects.filter(team=current.team_id, status=Seat.Status.ACTIVE)
        seats |= teammates.select_related("game").in_bulk()
    form = SwitchForm(seats, request.POST if "pin" in request.POST else None)
    if form.is_valid():
        seat = seats[form.cleaned_data["seat"]]
        with refusal_in_form(form, "pin"):
            check_pin(seat, form.cleaned_data["pin"])
            response = redirect(_as_path(destination))
            sign_in(response, seat, is_personal=identity.is_personal and seat == current)
            return response
    context = {"form": form, "seat": current, "may_resume": may_resume}
    return render(request, "join/who.html", context)


@login_not_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    response = redirect("join")
    sign_out(response)
    return response


def _as_path(destination: str) -> str:
    """`redirect` would take a bare word for the name of a view."""
    return destination if destination.startswith("/") else f"/{destination}"
