"""Staff find a pupil, then export or erase their record."""

import json
from collections import defaultdict
from typing import NamedTuple

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from arena.models import ClassEntry, Seat
from arena.web.downloads import attachment
from competition.championship.models import Member
from dashboard.consoles.holdings import games_held_by
from dashboard.consoles.privacy.records import Record, erase_record, export_record
from licensing.institutions import log_change
from licensing.models import User
from licensing.names import folded, in_any_order
from licensing.roles import account_of

RESULTS_SHOWN = 50


class Reach(NamedTuple):
    """A teacher reaches their own pupils, and an institution's admin all of its staff's."""

    seats: QuerySet[Seat]
    members: QuerySet[Member]
    lines: QuerySet[ClassEntry]

    @classmethod
    def of(cls, user: User) -> "Reach":
        staff = User.objects.filter(pk=user.pk)
        if user.is_org_admin and user.institution:
            staff = user.institution.staff.all()
        return cls(
            Seat.objects.filter(game__in=games_held_by(staff)),
            Member.objects.filter(entry__championship__organiser__in=staff),
            ClassEntry.objects.filter(school_class__teacher__in=staff),
        )


def search(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("nom", "")[:80]
    words = in_any_order(typed)
    seats, members, lines = Reach.of(account_of(request))
    # A row with no learner is a record of its own.
    kinds = {
        "privacy:pupil": seats.values_list("learner", "pk", "name", "game__title"),
        "privacy:member": members.values_list(
            "learner", "pk", "name", "entry__championship__title"
        ),
        "privacy:listed": lines.filter(seats=None).values_list(
            "seats__learner", "pk", "name", "school_class__name"
        ),
    }
    places = defaultdict(list)
    for page, rows in kinds.items() if words else ():
        for learner, pk, name, title in rows:
            plain = folded(name)
            if all(word in plain for word in words):
                places[("privacy:pupil", learner) if learner else (page, pk)].append((name, title))
    found = [(*key, each[0][0], [title for _, title in each]) for key, each in places.items()]
    context = {"typed": typed, "found": found[:RESULTS_SHOWN], "more": len(found) > RESULTS_SHOWN}
    return render(request, "privacy/search.html", context)


def of_pupil(request: HttpRequest, pk: int) -> HttpResponse:
    reach = Reach.of(account_of(request))
    seats = list(reach.seats.filter(learner=pk).select_related("game"))
    members = list(reach.members.filter(learner=pk))
    if not (seats or members):
        raise Http404
    lines = list(reach.lines.filter(seats__in=seats).distinct())
    return _serve(request, Record(seats, members, lines))


def of_member(request: HttpRequest, pk: int) -> HttpResponse:
    """Until a championship is launched, a member may have no learner."""
    member = get_object_or_404(Reach.of(account_of(request)).members, pk=pk, learner=None)
    return _serve(request, Record([], [member]))


def of_listed(request: HttpRequest, pk: int) -> HttpResponse:
    """A pupil of a class list who never came."""
    line = get_object_or_404(Reach.of(account_of(request)).lines, pk=pk)
    return _serve(request, Record([], lines=[line]))


def _serve(request: HttpRequest, record: Record) -> HttpResponse:
    if "export" in request.GET:
        return download(record)
    if request.method != "POST":
        return render(request, "privacy/record.html", {"record": record})
    user = account_of(request)
    with transaction.atomic():
        erase_record(record)
        if user.institution:
            log_change(user.institution, user, "Données d’un élève effacées.")
    messages.success(request, f"Les données de {record.name} sont effacées.")
    return redirect("privacy:search")


def download(record: Record) -> HttpResponse:
    text = json.dumps(export_record(record), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return attachment(text, "application/json; charset=utf-8", f"donnees {record.name}", "json")
