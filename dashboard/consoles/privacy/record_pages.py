"""Exporting and erasing a pupil's record, at the hands of staff or of the pupil."""

import json
from collections import defaultdict

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.games.codes import normalise
from arena.games.credentials import recovery_digest
from arena.games.seating import folded
from arena.models import Learner, Seat
from arena.web import identity
from arena.web.downloads import attachment
from arena.web.visits import ask_who
from competition.championship.models import Member
from dashboard.consoles.holdings import games_held_by, holdings
from dashboard.consoles.privacy.records import Record, erase_record, export_record
from licensing.institutions import log_change
from licensing.models import User
from licensing.roles import account_of, is_admin_address

RESULTS_SHOWN = 50


def search(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("nom", "")[:80]
    words = [folded(word) for word in typed.split() if folded(word)]
    seats, members = _within_reach(account_of(request))
    places = defaultdict(list)
    if words:
        rows = [
            *seats.values_list("learner", "pk", "name", "game__title"),
            *members.values_list("learner", "pk", "name", "entry__championship__title"),
        ]
        for learner, pk, name, title in rows:
            if all(word in folded(name) for word in words):
                key = ("privacy:pupil", learner) if learner else ("privacy:member", pk)
                places[key].append((name, title))
    found = [(*key, each[0][0], [title for _, title in each]) for key, each in places.items()]
    context = {"typed": typed, "found": found[:RESULTS_SHOWN], "more": len(found) > RESULTS_SHOWN}
    return render(request, "privacy/search.html", context)


def of_pupil(request: HttpRequest, pk: int) -> HttpResponse:
    seats, members = _within_reach(account_of(request))
    record = Record(list(seats.filter(learner=pk)), list(members.filter(learner=pk)))
    if not (record.seats or record.members):
        raise Http404
    return _serve(request, record)


def of_member(request: HttpRequest, pk: int) -> HttpResponse:
    """Until a championship is launched, a member may have no learner."""
    _, members = _within_reach(account_of(request))
    return _serve(request, Record([], [get_object_or_404(members, pk=pk, learner=None)]))


def _within_reach(user: User) -> tuple[QuerySet[Seat], QuerySet[Member]]:
    """A teacher reaches their own pupils, and an institution's admin all of its staff's."""
    staff = User.objects.filter(pk=user.pk)
    if user.is_org_admin and user.institution:
        staff = user.institution.staff.all()
    seats = Seat.objects.filter(game__in=games_held_by(staff)).select_related("game")
    members = Member.objects.filter(entry__championship__organiser__in=staff)
    return seats, members.select_related("entry__championship")


def _serve(request: HttpRequest, record: Record) -> HttpResponse:
    if "export" in request.GET:
        return _download(record)
    if request.method != "POST":
        return render(request, "privacy/record.html", {"record": record})
    user = account_of(request)
    with transaction.atomic():
        erase_record(record)
        if user.institution:
            log_change(user.institution, user, "Données d’un élève effacées.")
    messages.success(request, f"Les données de {record.name} sont effacées.")
    return redirect("privacy:search")


def _download(record: Record) -> HttpResponse:
    text = json.dumps(export_record(record), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return attachment(text, "application/json; charset=utf-8", f"donnees {record.name}", "json")


class ConsentForm(forms.Form):
    """Or a passer-by could erase an open profile."""

    code = forms.CharField(
        label="Votre code personnel",
        max_length=40,
        widget=forms.TextInput({"class": "code-input", "autocomplete": "off"}),
    )


@login_not_required
def own(request: HttpRequest) -> HttpResponse:
    pupil = identity.identity_of(request)
    seats = list(pupil.seats().select_related("game")) if pupil else []
    if not (pupil and seats):
        return render(request, "privacy/own.html", {"record": None})
    if question := ask_who(request, pupil):
        return question
    record = Record(seats, learner=pupil.learner())
    if "export" in request.GET:
        return _download(record)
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
