"""A pupil's own export, and what they may erase by themselves."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from arena.games.identity.codes import normalise
from arena.models import Seat
from arena.web.fields import personal_code_field
from arena.web.sign_in import identity
from arena.web.sign_in.secret_forms import render_secret_form
from arena.web.visits import ask_who
from dashboard.privacy.accounts import pupils_account
from dashboard.privacy.records import PupilRecord, erase_record
from dashboard.privacy.web.record_pages import download
from dashboard.profile.web.attaching import learner_of


class ConsentForm(forms.Form):
    """Or a passer-by could erase an open profile."""

    code = personal_code_field()


@login_not_required
def own(request: HttpRequest) -> HttpResponse:
    pupil = identity.identity_of(request)
    seats = list(pupil.seats().select_related("game")) if pupil else []
    if not (pupil and seats):
        return _account_alone(request)
    if question := ask_who(request, pupil):
        return question
    # Until the teacher confirms it, a claimed line of the class list may be somebody else's.
    lines = [seat.entry for seat in seats if seat.entry and seat.is_confirmed]
    record = PupilRecord(seats, lines=lines, learner=pupil.learner())
    if "export" in request.GET:
        return download(record)
    solo = [seat for seat in seats if seat.game.is_solo]
    account = pupils_account(record.learner)
    form = ConsentForm(request.POST or None)
    if form.is_valid():
        code = normalise(form.cleaned_data["code"])
        if any(seat.opens_profile and seat.has_code(code) for seat in seats):
            with transaction.atomic():
                if account:
                    account.delete()
                erase_record(PupilRecord(solo))
            messages.success(request, _("C’est effacé."))
            return redirect("privacy:own")
        form.add_error(
            "code", _("Ce n’est pas un code personnel de %(record)s.") % {"record": record.name}
        )
    elsewhere = Seat.objects.filter(entry__in=lines, is_confirmed=True)
    context = {
        "record": record,
        "solo": solo,
        "account": account,
        "form": form,
        "plays_elsewhere": elsewhere.exclude(pk__in=[seat.pk for seat in seats]).exists(),
    }
    return render_secret_form(request, "privacy/own.html", context)


def _account_alone(request: HttpRequest) -> HttpResponse:
    """No seat is open here. A pupil whose seats were erased may have nothing but an account."""
    learner = learner_of(request)
    if learner and "export" in request.GET:
        return download(PupilRecord(list(learner.seats.select_related("game")), learner=learner))
    return render(request, "privacy/own.html", {"record": None, "learner": learner})
