"""The “who are you?” form of every way into a game, and signing the newcomer in."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity.credentials import derived_code
from arena.games.seats.claims import free_lines
from arena.models import Game, Learner
from arena.models.holders import CodeHolder
from arena.models.people import NAME_LENGTH
from arena.web.fields import personal_device_field
from arena.web.sign_in.entering import enter
from arena.web.sign_in.identity import identity_of
from common.names import folded, in_any_order
from common.web.forms import NameField, set_choices


class TokenInput(forms.HiddenInput):
    """New each time that it is drawn: a refused POST stays in the browser's history, and must not
    lead to what the corrected form makes."""

    def format_value(self, value: Any) -> str:
        return secrets.token_hex(16)


class TokenForm(forms.Form):
    """Makes a personal code: the same for a repeated POST, which so finds what it has made."""

    token = forms.CharField(min_length=32, max_length=32, widget=TokenInput)

    def seed(self, place: str) -> str:
        name = folded(self.cleaned_data.get("name", ""))
        arrival = f"{place}:{self.cleaned_data['token']}:{name}"
        return salted_hmac("arrival", arrival, algorithm="sha256").hexdigest()

    def recovery_code(self, place: str) -> str:
        return derived_code(self.seed(place))


class ArrivalForm(TokenForm):
    """On a browser that knows a pupil, it asks whether they are that pupil, with no default."""

    who = forms.ChoiceField(
        label=gettext_lazy("Qui est devant l’écran\u00a0?"),
        widget=forms.RadioSelect,
        error_messages={"required": gettext_lazy("Indiquez qui vous êtes.")},
    )
    name = NameField(
        label=gettext_lazy("Vos prénom et nom"),
        max_length=NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    personal = personal_device_field()

    def __init__(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.request = request
        self.identity = identity_of(request)
        last = self.identity.learner() if self.identity else None
        # Or else the last pupil must give their PIN before anything is filed under them.
        is_sure = self.identity and self.identity.is_vouched_for
        self.known: Learner | None = last if is_sure else None
        self.absent: Learner | None = None if is_sure else last
        # A repeated POST carries the cookie that the first one set, but was never asked `who`.
        if self.known and (not self.is_bound or "asked" in self.data):
            set_choices(
                self,
                "who",
                [
                    (self.known.pk, _("Je suis %(known)s") % {"known": self.known}),
                    ("new", _("Quelqu’un d’autre")),
                ],
            )
            self.fields["asked"] = forms.BooleanField(initial=True, widget=forms.HiddenInput)
            self.fields["name"].label = _("Si vous êtes quelqu’un d’autre, vos prénom et nom")
        else:
            del self.fields["who"]

    @property
    def learner(self) -> Learner | None:
        return self.known if self.cleaned_data.get("who", "new") != "new" else None

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] or (self.learner.name if self.learner else "")
        if self.absent and self.data.get("who", "new") != "new":
            raise forms.ValidationError(
                _(
                    "%(absent)s doit d’abord saisir son PIN. Si vous êtes quelqu’un d’autre, "
                    "saisissez votre nom."
                )
                % {"absent": self.absent}
            )
        if not name and "who" not in self.errors:
            raise forms.ValidationError(_("Saisissez votre nom."))
        self.check_is_learners(name)
        return name

    def check_is_learners(self, name: str) -> None:
        """A word more or less is the same name: « Léa » may add her surname."""
        if not (learner := self.learner):
            return
        typed = set(in_any_order(name))
        borne = [learner.name, *learner.seats.values_list("name", flat=True)]
        if not any(typed <= own or typed >= own for own in map(set, map(in_any_order, borne))):
            raise forms.ValidationError(
                _(
                    "Vous avez coché «\u00a0Je suis %(learner)s\u00a0» avec un autre nom. Si vous "
                    "êtes %(name)s, cochez «\u00a0Quelqu’un d’autre\u00a0»."
                )
                % {"learner": learner, "name": name}
            )

    def sign_in(self, holder: CodeHolder, code: str, page: str) -> HttpResponse:
        """`page` shows the new code."""
        if not holder.has_code(code):  # The learner was already in.
            return redirect(page)
        stays_personal = bool(self.learner and self.identity and self.identity.is_personal)
        return enter(
            self.request,
            holder,
            page,
            is_personal=self.cleaned_data["personal"] or stays_personal,
            new_code=code,
            is_same_person=bool(self.learner),
        )


class ClassArrivalForm(ArrivalForm):
    """Where the game has a class list, the pupil picks their name from those still free."""

    def __init__(self, game: Game, request: HttpRequest, *args: Any) -> None:
        super().__init__(request, *args)
        self.free = free = free_lines(game)
        if free or "entry" in self.data:
            choices = [("", _("Choisissez…")), *((key, line.name) for key, line in free.items())]
            # Not a ChoiceField: a repeated POST names an entry that it has itself just taken.
            self.fields["entry"] = forms.IntegerField(
                label=_("Votre nom dans la liste de la classe"),
                required=False,
                widget=forms.Select(choices=choices),
                help_text=_("Votre nom est déjà pris\u00a0? Prévenez votre professeur."),
            )
            self.fields["name"].label = _("Si vous n’êtes pas dans la liste, vos prénom et nom")
            self.order_fields(["who", "entry"])

    @property
    def entry_id(self) -> int | None:
        return self.cleaned_data.get("entry")

    def clean_entry(self) -> int | None:
        entry_id: int | None = self.cleaned_data["entry"]
        line = self.free.get(entry_id or 0)
        if line and not (self.learner and self.learner.seats.filter(entry=entry_id).exists()):
            self.check_is_learners(line.name)
        return entry_id

    def clean_name(self) -> str:
        is_picked = self.entry_id or "entry" in self.errors
        return "" if is_picked else super().clean_name()
