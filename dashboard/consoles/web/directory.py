"""/admin's first page: the institutions, a page at a time, and the licences to renew.

Totals and filters go by the server's date. Each line's own state goes by its institution's.
"""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.web.listing import listing
from dashboard.consoles.usage import Usage, last_year, usage_by_institution
from licensing.licences import SOON_DAYS, LicenceStanding, standing_of
from licensing.models import Institution, Licence, User
from licensing.web.access import admin_view

ENDING_SHOWN = 3
STATES = {
    "": _("Tous"),
    "en-cours": _("Licence en cours"),
    "a-renouveler": _("À renouveler"),
    "expiree": _("Licence expirée"),
    "libre": _("Accès libre"),
}


class InstitutionLine(NamedTuple):
    institution: Institution
    standing: LicenceStanding
    seats_used: int
    usage: Usage


@admin_view
def home(request: HttpRequest) -> HttpResponse:
    today, state = timezone.localdate(), request.GET.get("etat", "")
    started = Licence.objects.filter(starts_on__lte=today)
    running = started.filter(ends_on__gte=today)  # Periods never overlap: one an institution.
    ending = _unrenewed(running.filter(ends_on__lte=today + timedelta(days=SOON_DAYS)))
    conditions = {
        "en-cours": _holds(running),
        "a-renouveler": _holds(ending),
        "expiree": _holds(started) & ~_holds(running),
        "libre": ~_holds(started),
    }
    chosen = Institution.objects.filter(conditions.get(state, Q()))
    context = listing(request, chosen.order_by("folded_name", "pk"))
    context |= {
        "lines": _lines(list(context["page"]), today),
        "states": STATES,
        "state": state,
        "institutions": Institution.objects.count(),
        "running": (in_force := running.count()),
        "expired": started.aggregate(n=Count("institution", distinct=True))["n"] - in_force,
        "to_renew": ending.count(),
        "ending": ending.select_related("institution").order_by("ends_on")[:ENDING_SHOWN],
        "soon_days": SOON_DAYS,
    }
    return render(request, "consoles/admin_home.html", context)


def _holds(licences: QuerySet[Licence]) -> Q:
    return Q(pk__in=licences.values("institution"))


def _unrenewed(licences: QuerySet[Licence]) -> QuerySet[Licence]:
    renewals = Licence.objects.filter(
        institution=OuterRef("institution"),
        starts_on__gt=OuterRef("ends_on"),
        starts_on__lte=OuterRef("ends_on") + timedelta(days=1),
    )
    return licences.filter(~Exists(renewals))


def _lines(institutions: list[Institution], today: date) -> list[InstitutionLine]:
    prefetch_related_objects(institutions, "licences")
    staff = User.objects.filter(institution__in=institutions)
    seats = dict(staff.filter(teaches=True).values_list("institution").annotate(Count("pk")))
    usages = usage_by_institution(staff, *last_year(today))
    return [
        InstitutionLine(
            each, standing_of(each), seats.get(each.pk, 0), usages.get(each.pk, Usage())
        )
        for each in institutions
    ]
