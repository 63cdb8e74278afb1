"""Saying who is at the keyboard: after a pause, to hand over to a teammate, or to leave."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.csrf import csrf_failure
from django.views.decorators.http import require_POST

from arena.games.identity.code_requests import takes_pin_requests
from arena.games.identity.credentials import check_proof
from arena.models import Seat
from arena.models.holders import CodeHolder
from arena.web.sign_in.entering import enter
from arena.web.sign_in.held_forms import held_form
from arena.web.sign_in.identity import SEAT, identities, sign_out
from arena.web.sign_in.login import account_label
from arena.web.sign_in.secret_forms import PinInput, pin_field, render_secret_form
from arena.web.visits import ask_for_code
from common.web.body_limits import MEGABYTE, body_limit
from common.web.refusals import refusal_in_form


class TeammateForm(forms.Form):
    """Asks which of a team is there, unless there is only one."""

    seat = forms.TypedChoiceField(
        label=gettext_lazy("Je suis"), coerce=int, widget=forms.RadioSelect
    )

    def __init__(self, current: CodeHolder, *args: Any) -> None:
        super().__init__(*args)
        self.holders = {current.pk: current}
        if isinstance(current, Seat) and current.status == Seat.Status.ACTIVE:
            teammates = Seat.objects.filter(team=current.team_id, status=Seat.Status.ACTIVE)
            self.holders |= teammates.select_related("game").in_bulk()
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, str(holder)) for key, holder in self.holders.items()]
        if len(self.holders) == 1:
            field.widget, field.initial = forms.HiddenInput(), current.pk

    @property
    def holder(self) -> CodeHolder:
        return self.holders[self.cleaned_data["seat"]]


class ProofForm(TeammateForm):
    pin = pin_field(gettext_lazy("Mon PIN à 4 chiffres"))

    def __init__(self, current: CodeHolder, *args: Any) -> None:
        super().__init__(current, *args)
        if not current.has_a_pin:
            field = self.fields["pin"]
            field.label = _("Mon code personnel")
            field.widget = PinInput({"class": "code-input", "autocomplete": "off"})


@login_not_required
def who(request: HttpRequest) -> HttpResponse:
    kind = request.GET.get("espace", SEAT)
    identity = next((each for each in identities(request) if each.kind == kind), None)
    if not identity or not (current := identity.holder()):
        return ask_for_code(request)
    destination = _next_address(request) or current.get_absolute_url()
    form = ProofForm(current, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_in_form(form, "pin"):
            holder = form.holder
            opens_profile = check_proof(holder, form.cleaned_data["pin"])
            return enter(
                request,
                holder,
                reverse("resend") if held_form(holder.label) else destination,
                is_personal=identity.is_personal and holder == current,
                is_same_person=holder == current,
                is_confined=not opens_profile,
            )
    context = {
        "form": form,
        "holder": current,
        "is_paused": identity.is_paused,
        "may_go_on": not identity.is_paused and "pin" not in request.GET,
        "destination": destination,
        "has_teacher": isinstance(current, Seat) and takes_pin_requests(current.game),
    }
    return render_secret_form(request, "join/who.html", context)


@login_not_required
@body_limit(MEGABYTE)  # It carries any form that can be held.
def resend(request: HttpRequest) -> HttpResponse:
    """Offers the form that a pause has stopped, until it is sent on to `next` or given up."""
    senders = [each.label for each in identities(request) if not each.is_paused]
    if request.user.is_authenticated:
        senders.append(account_label(request.user.pk))
    form = next(filter(None, map(held_form, senders)), None)
    if request.method != "POST":
        return render(request, "join/resend.html", {"held": form}) if form else redirect("home")
    if form:
        form.delete()
    action = _next_address(request)
    return HttpResponseRedirect(action, preserve_request=True) if action else redirect("home")


def _next_address(request: HttpRequest) -> str:
    address = request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else ""


@login_not_required
@require_POST
def leave(request: HttpRequest) -> HttpResponse:
    """Nobody stays signed in at this browser, in any way."""
    logout(request)
    response = redirect("join")
    sign_out(request, response)
    return response


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """After a sign-out, Back offers to send /join's form again. The code is asked for instead."""
    if request.path == reverse("join") and settings.CSRF_COOKIE_NAME in request.COOKIES:
        return redirect("join")
    return csrf_failure(request, reason)
