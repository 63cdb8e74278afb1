"""A pupil's own export, and what they may erase by themselves."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from arena.games.codes import normalise
from arena.games.credentials import recovery_digest
from arena.models import Learner
from arena.web import identity
from arena.web.fields import personal_code_field
from arena.web.visits import ask_who
from dashboard.consoles.holdings import holdings
from dashboard.consoles.privacy.record_pages import download
from dashboard.consoles.privacy.records import Record, erase_record
from licensing.models import User
from licensing.roles import is_admin_address


class ConsentForm(forms.Form):
    """Or a passer-by could erase an open profile."""

    code = personal_code_field()


@login_not_required
def own(request: HttpRequest) -> HttpResponse:
    pupil = identity.identity_of(request)
    seats = list(pupil.seats().select_related("game")) if pupil else []
    if not (pupil and seats):
        return render(request, "privacy/own.html", {"record": None})
    if question := ask_who(request, pupil):
        return question
    # Until the teacher confirms it, a claimed line of the class list may be somebody else's.
    lines = [seat.entry for seat in seats if seat.entry and seat.is_confirmed]
    record = Record(seats, lines=lines, learner=pupil.learner())
    if "export" in request.GET:
        return download(record)
    solo = [seat for seat in seats if seat.game.is_solo]
    account = _pupils_account(record.learner)
    form = ConsentForm(request.POST or None)
    if form.is_valid():
        digest = recovery_digest(normalise(form.cleaned_data["code"]))
        if any(seat.opens_profile and seat.recovery_digest == digest for seat in seats):
            with transaction.atomic():
                if account:
                    account.delete()
                erase_record(Record(solo))
            messages.success(request, "C’est effacé.")
            return redirect("privacy:own")
        form.add_error("code", f"Ce n’est pas un code personnel de {record.name}.")
    context = {"record": record, "solo": solo, "account": account, "form": form}
    return render(request, "privacy/own.html", context)


def _pupils_account(learner: Learner | None) -> User | None:
    """Staff who also play keep their account."""
    user = learner.user if learner else None
    if not user or user.institution_id or is_admin_address(user.email) or holdings(user):
        return None
    return user
