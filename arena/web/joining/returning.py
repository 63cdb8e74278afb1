"""Coming back with a personal code, whatever it opens."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from arena.games.identity.credentials import holder_with
from arena.web.fields import personal_device_field
from arena.web.sign_in.entering import enter
from arena.web.sign_in.identity import identities, is_arrival_page
from arena.web.visits import ask_for_code


class ReturnForm(forms.Form):
    personal = personal_device_field()


def by_personal_code(request: HttpRequest, code: str) -> HttpResponse | None:
    """It signs in at once, so that no page has to carry the code."""
    if not (holder := holder_with(code)):
        return None
    is_personal = any(x.label == holder.label and x.is_personal for x in identities(request))
    return enter(request, holder, reverse("return"), is_personal=is_personal, new_code="")


@login_not_required
def welcome_back(request: HttpRequest) -> HttpResponse:
    """Only whoever has just typed the code may say that the device is theirs."""
    latest = next(iter(identities(request)), None)
    if not latest or not (holder := latest.holder()):
        return ask_for_code(request)
    if not is_arrival_page(request):
        return redirect(holder)
    if request.method == "POST":
        return enter(request, holder, is_personal="personal" in request.POST)
    form = ReturnForm(initial={"personal": latest.is_personal})
    return render(request, "join/return.html", {"form": form, "holder": holder})
