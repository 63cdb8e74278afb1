"""Asking the teacher for a new personal code, and waiting for the answer."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from arena.games import code_requests
from arena.games.credentials import recovery_digest
from arena.models import Game, Seat
from arena.models.people import NAME_LENGTH
from arena.web.arrivals import NamedForm, enter_seat
from arena.web.cookies import private_cookie
from arena.web.fields import NameField, personal_device_field
from arena.web.identity import CODE_SHOWN_FOR
from arena.web.pulse import unchanged
from arena.web.refusals import refusal_in_form

COOKIE = "arena_request"  # The code asked for, and whether the device is the pupil's own.


class LostCodeForm(NamedForm):
    name = NameField(
        label="Vos prénom et nom",
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    personal = personal_device_field()


def ask(request: HttpRequest, game: Game, game_code: str) -> HttpResponse:
    """Reached through /join, which throttles guesses at the game's code."""
    form = LostCodeForm(request.POST if "token" in request.POST else None)
    is_open = code_requests.takes_requests(game)
    if is_open and form.is_valid():
        with refusal_in_form(form, "name"):
            seat = code_requests.seat_named(game, form.cleaned_data["name"])
            code = form.recovery_code(f"{game.slug}:again:{seat.pk}:{seat.key_version}")
            code_requests.file_request(game.pk, seat.pk, code)
            response = redirect("await_code")
            response.set_signed_cookie(
                COOKIE,
                f"{code}:{'personal' if form.cleaned_data['personal'] else ''}",
                **private_cookie(),
            )
            return response
    context = {"form": form, "game": game, "code": game_code, "is_open": is_open}
    return render(request, "join/lost.html", context)


@login_not_required
@require_safe
def await_code(request: HttpRequest) -> HttpResponse:
    """The page, and its own poll."""
    held = str(request.get_signed_cookie(COOKIE, "", max_age=CODE_SHOWN_FOR))
    code, _, device = held.partition(":")
    if asked := code_requests.request_for(code):
        if "HX-Request" in request.headers:
            return unchanged()
        return render(request, "join/await_code.html", {"asked": asked, "game": asked.seat.game})
    if seat := Seat.objects.filter(recovery_digest=recovery_digest(code)).first():
        response = enter_seat(request, "play:access", seat, code, is_personal=bool(device))
    else:
        if COOKIE in request.COOKIES:
            messages.error(request, "Votre demande a été refusée, ou elle a expiré.")
        response = redirect("join")
    response.delete_cookie(COOKIE, samesite="Lax")  # Or the next pupil here could use it.
    return response
