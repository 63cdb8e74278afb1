"""The “who are you?” form of every way into a game, and signing the newcomer in."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac

from arena.games import codes
from arena.games.claims import free_lines
from arena.games.credentials import recovery_digest
from arena.models import Game, Learner, Seat
from arena.models.people import NAME_LENGTH
from arena.web import identity
from arena.web.fields import NameField, personal_device_field
from arena.web.visits import OBSERVED_TEAM
from licensing.names import folded


class NamedForm(forms.Form):
    """Makes a recovery code. Subclasses add a `name`."""

    token = forms.CharField(
        min_length=32,
        max_length=32,
        widget=forms.HiddenInput,
        initial=lambda: secrets.token_hex(16),
    )

    def recovery_code(self, place: str) -> str:
        """The same for a repeated POST, which so finds what it has already made."""
        arrival = f"{place}:{self.cleaned_data['token']}:{folded(self.cleaned_data['name'])}"
        digest = salted_hmac("arrival", arrival, algorithm="sha256").digest()
        return codes.code_from(digest, codes.RECOVERY_CODE_LENGTH)


class ArrivalForm(NamedForm):
    """On a browser that knows a pupil, it asks whether they are that pupil, with no default."""

    who = forms.ChoiceField(
        label="Qui est devant l’écran\u00a0?",
        widget=forms.RadioSelect,
        error_messages={"required": "Indiquez qui vous êtes."},
    )
    name = NameField(
        label="Vos prénom et nom",
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    personal = personal_device_field()

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.identity = identity.identity_of(request)
        is_recent = self.identity and self.identity.idle <= identity.PIN_AFTER
        self.known = self.identity.learner() if self.identity and is_recent else None
        # A repeated POST carries the cookie that the first one set, but was never asked `who`.
        if self.known and (not self.is_bound or "asked" in self.data):
            who = self.fields["who"]
            assert isinstance(who, forms.ChoiceField)
            who.choices = [(self.known.pk, f"Je suis {self.known}"), ("new", "Quelqu’un d’autre")]
            self.fields["asked"] = forms.BooleanField(initial=True, widget=forms.HiddenInput)
            self.fields["name"].label = "Si vous êtes quelqu’un d’autre, vos prénom et nom"
        else:
            del self.fields["who"]

    @property
    def learner(self) -> Learner | None:
        return self.known if self.cleaned_data.get("who", "new") != "new" else None

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] or (self.learner.name if self.learner else "")
        if not name and "who" not in self.errors:
            raise forms.ValidationError("Saisissez votre nom.")
        return name

    def sign_in(self, response: HttpResponse, seat: Seat, code: str) -> HttpResponse:
        stop_observing(self.request)
        if seat.recovery_digest == recovery_digest(code):  # Else the learner was already in.
            stays_personal = bool(self.learner and self.identity and self.identity.is_personal)
            is_personal = self.cleaned_data["personal"] or stays_personal
            identity.sign_in(response, seat, is_personal=is_personal)
            identity.hand_over_code(response, code)
        return response


class ClassArrivalForm(ArrivalForm):
    """Where the game has a class list, the pupil picks their name from those still free."""

    def __init__(self, game: Game, request: HttpRequest, *args: Any) -> None:
        super().__init__(request, *args)
        free = free_lines(game)
        if free or "entry" in self.data:
            choices = [("", "Choisissez…"), *((key, line.name) for key, line in free.items())]
            # Not a ChoiceField: a repeated POST names an entry that it has itself just taken.
            self.fields["entry"] = forms.IntegerField(
                label="Votre nom dans la liste de la classe",
                required=False,
                widget=forms.Select(choices=choices),
                help_text="Votre nom est déjà pris\u00a0? Prévenez votre professeur.",
            )
            self.fields["name"].label = "Si vous n’êtes pas dans la liste, vos prénom et nom"
            self.order_fields(["who", "entry"])

    @property
    def entry_id(self) -> int | None:
        return self.cleaned_data.get("entry")

    def clean_name(self) -> str:
        return "" if self.entry_id else super().clean_name()


def enter_seat(
    request: HttpRequest, page: str, seat: Seat, code: str, *, is_personal: bool
) -> HttpResponse:
    """For a browser that has shown the seat's code. `page` is the URL name of where it goes."""
    stop_observing(request)
    response = redirect(page, seat.game.slug)
    identity.sign_in(response, seat, is_personal=is_personal)
    identity.hand_over_code(response, code)
    return response


def stop_observing(request: HttpRequest) -> None:
    request.session.pop(OBSERVED_TEAM, None)
