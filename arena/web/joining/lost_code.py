"""Asking the teacher for a new personal code or a new PIN, and waiting for the answer."""

import time

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity import code_requests
from arena.games.identity.credentials import check_proof, derived_code
from arena.models import Game, Seat
from arena.models.people import NAME_LENGTH
from arena.web.fields import personal_device_field
from arena.web.joining.newcomer_form import TokenForm
from arena.web.joining.request_cookie import Ticket, keep_ticket, ticket_of
from arena.web.joining.wrong_codes import is_expected
from arena.web.polling import stale, unchanged
from arena.web.sign_in.activity import PIN_AFTER, is_poll
from arena.web.sign_in.browser_limits import counted_for_browser, creations
from arena.web.sign_in.entering import enter
from arena.web.sign_in.held_forms import held_form
from arena.web.sign_in.identity import REQUEST_COOKIE, identity_of
from arena.web.sign_in.secret_forms import pin_field, render_secret_form
from arena.web.sign_in.shared_computer import TeammateForm
from arena.web.visits import ask_for_code
from common.web.cookies import drop_cookie
from common.web.forms import NameField
from common.web.refusals import refusal_in_form

REQUESTS_OF_A_BROWSER = creations(8)
_NEW_PIN = gettext_lazy("Choisissez un nouveau PIN à 4 chiffres")


class LostCodeForm(TokenForm):
    name = NameField(
        label=gettext_lazy("Vos prénom et nom"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    pin = pin_field(
        _NEW_PIN, gettext_lazy("Retenez-le\u00a0: il prouvera que cette demande est la vôtre.")
    )
    personal = personal_device_field()


class LostPinForm(TeammateForm, TokenForm):
    pin = pin_field(_NEW_PIN)


class CollectForm(forms.Form):
    pin = pin_field(gettext_lazy("Le PIN choisi pour cette demande"))


def ask(request: HttpRequest, game: Game, game_code: str) -> HttpResponse:
    """Reached through /join, which throttles guesses at the game's code."""
    form = LostCodeForm(request.POST if "token" in request.POST else None)
    is_open = code_requests.takes_requests(game)
    if is_open and form.is_valid():
        with refusal_in_form(form):
            seat = code_requests.seat_named(
                game, form.cleaned_data["name"], is_expected=is_expected(request, game)
            )
            return _file(request, form, seat, keeps_code=False)
    context = {"form": form, "game": game, "code": game_code, "is_open": is_open}
    address = reverse("join", query={"code": game_code, "perdu": 1})
    return render_secret_form(request, "join/lost.html", context, address)


@login_not_required
def ask_pin(request: HttpRequest) -> HttpResponse:
    """For the team that this browser was playing in."""
    identity = identity_of(request)
    if not identity or not isinstance(current := identity.holder(), Seat):
        return ask_for_code(request)
    form = LostPinForm(current, request.POST or None)
    if form.is_valid():
        with refusal_in_form(form):
            assert isinstance(form.holder, Seat)
            return _file(request, form, form.holder, keeps_code=True)
    return render_secret_form(request, "join/lost_pin.html", {"form": form, "seat": current})


@login_not_required
def await_code(request: HttpRequest) -> HttpResponse:
    """The page, and its own poll."""
    if not (ticket := ticket_of(request)):
        return redirect("join")
    if asked := code_requests.request_for(ticket.code):
        if is_poll(request):
            return unchanged()
        context = {"asked": asked, "watch": "" if ticket.is_seen else ticket.watch}
        response = render(request, "join/await_code.html", context)
        return keep_ticket(response, ticket._replace(is_seen=True))
    if seat := Seat.openable().filter(pk=ticket.seat_id, pin_digest=ticket.pin_digest).first():
        return _collect(request, ticket, seat)
    messages.error(
        request, _("Votre demande a été refusée, ou elle a expiré."), extra_tags="partial"
    )
    response = redirect("join")
    drop_cookie(response, REQUEST_COOKIE)
    return response


def _file(request: HttpRequest, form: TokenForm, seat: Seat, *, keeps_code: bool) -> HttpResponse:
    pin, is_personal = form.cleaned_data["pin"], form.cleaned_data.get("personal", False)
    seed = form.seed(f"{seat.label}:{seat.key_version}:{pin}")
    with counted_for_browser(request, f"{seat.game.slug}:requests", REQUESTS_OF_A_BROWSER):
        asked = code_requests.file_request(
            seat.game_id, seat.pk, derived_code(seed), pin, keeps_code=keeps_code
        )
    ticket = Ticket(seed, seat.pk, asked.pin_digest, is_personal, int(time.time()))
    return keep_ticket(redirect("await_code"), ticket)


def _collect(request: HttpRequest, ticket: Ticket, seat: Seat) -> HttpResponse:
    is_recent = time.time() - ticket.asked_at <= PIN_AFTER
    is_watched = is_recent and constant_time_compare(request.GET.get("suivi", ""), ticket.watch)
    if is_watched or ticket.is_personal:
        return _let_in(request, ticket, seat)
    if "suivi" in request.GET:
        return stale()
    form = CollectForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form, "pin"):
            check_proof(seat, form.cleaned_data["pin"])
            return _let_in(request, ticket, seat)
    return render_secret_form(request, "join/collect.html", {"form": form})


def _let_in(request: HttpRequest, ticket: Ticket, seat: Seat) -> HttpResponse:
    if seat.has_code(ticket.code):
        page = reverse("play:access", args=[seat.game.slug])
        response = enter(request, seat, page, is_personal=ticket.is_personal, new_code=ticket.code)
    else:
        page = reverse("resend") if held_form(seat.label) else ""
        response = enter(request, seat, page, is_personal=False, is_confined=True)
    drop_cookie(response, REQUEST_COOKIE)
    return response
