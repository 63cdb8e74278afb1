"""/admin: one institution and its licences, and the demo's."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from common.mail import site_address
from common.time_zones import ALL_ZONES
from common.web.refusals import refusal_as_message, refusal_in_form
from dashboard.consoles.web import overview
from dashboard.consoles.web.forms import InstitutionForm, InvitationForm, LicenceForm, ProviderForm
from dashboard.consoles.web.inviting import send_invitation
from dashboard.demo.world import build_demo, close_demo, demo_institution
from licensing import licence_changes
from licensing.institutions import amend_institution, create_institution
from licensing.invitations import cancel_invitation, pending_invitations
from licensing.models import Institution, Invitation, Licence
from licensing.roles import Role
from licensing.web.access import account_of, admin_view
from licensing.web.provider_adapter import Provider, provider_of, set_provider


@admin_view
def describe(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    known = None if pk is None else get_object_or_404(Institution, pk=pk)
    form = InstitutionForm(request.POST or None, initial=vars(known) if known else None)
    if form.is_valid():
        if known:
            amend_institution(known.pk, **form.cleaned_data, author=account_of(request))
        else:
            known = create_institution(**form.cleaned_data, author=account_of(request))
        return redirect("admin:institution", known.pk)
    return render(request, "consoles/admin_describe.html", {"form": form, "institution": known})


@admin_view
def institution(request: HttpRequest, pk: int) -> HttpResponse:
    school = get_object_or_404(Institution, pk=pk)
    form = InvitationForm(request.POST or None, initial={"role": Role.ADMIN})
    if form.is_valid():
        with refusal_in_form(form):
            return send_invitation(request, school, form, request.path)
    context = {
        "form": form,
        "invitations": pending_invitations(school),
        "zone": ALL_ZONES.get(school.time_zone, school.time_zone),
    }
    return render(request, "consoles/admin_institution.html", overview.overview(school) | context)


@require_POST
@admin_view
def cancel(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation, pk=pk)
    cancel_invitation(invitation, account_of(request))
    return redirect("admin:institution", invitation.institution_id)


@admin_view
def statement(request: HttpRequest, pk: int, licence: int | None = None) -> HttpResponse:
    return overview.statement(request, get_object_or_404(Institution, pk=pk), licence)


@admin_view
def record(request: HttpRequest, pk: int) -> HttpResponse:
    school = get_object_or_404(Institution, pk=pk)
    latest = school.licences.last()
    first = max(latest.ends_on + timedelta(days=1), school.today) if latest else school.today
    # A year less a day, even from 29 February.
    last = first.replace(year=first.year + 1, day=1) + timedelta(days=first.day - 2)
    initial = {"starts_on": first, "ends_on": last, "teacher_cap": latest and latest.teacher_cap}
    form = LicenceForm(request.POST or None, initial=initial)
    if form.is_valid():
        with refusal_in_form(form):
            licence_changes.record_licence(pk, form.terms, account_of(request))
            messages.success(request, _("La licence est enregistrée."))
            return redirect("admin:institution", pk)
    context = {"form": form, "institution": school, "licence": None}
    return render(request, "consoles/admin_licence.html", context)


@admin_view
def amend(request: HttpRequest, pk: int) -> HttpResponse:
    licence = get_object_or_404(Licence, pk=pk)
    form = LicenceForm(request.POST or None, initial=licence_changes.Terms.of(licence)._asdict())
    if form.is_valid():
        with refusal_in_form(form):
            licence_changes.amend_licence(licence, form.terms, account_of(request))
            messages.success(request, _("La licence est à jour."))
            return redirect("admin:institution", licence.institution_id)
    context = {"form": form, "institution": licence.institution, "licence": licence}
    return render(request, "consoles/admin_licence.html", context)


@require_POST
@admin_view
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    licence = get_object_or_404(Licence, pk=pk)
    licence_changes.withdraw_licence(licence, account_of(request))
    messages.success(request, _("La licence est retirée. Le journal en garde les termes."))
    return redirect("admin:institution", licence.institution_id)


@admin_view
def provider(request: HttpRequest, pk: int) -> HttpResponse:
    school = get_object_or_404(Institution, pk=pk)
    current = provider_of(school)
    form = ProviderForm(request.POST or None, initial=current._asdict() if current else None)
    if (unplug := "unplug" in request.POST) or form.is_valid():
        set_provider(pk, None if unplug else Provider(**form.cleaned_data), account_of(request))
        messages.success(
            request,
            _("La connexion OpenID Connect est désactivée.")
            if unplug
            else _("La connexion OpenID Connect est enregistrée."),
        )
        return redirect("admin:institution", pk)
    context = {
        "form": form,
        "institution": school,
        "is_set": bool(current),
        "callback": site_address(request) + reverse("openid_connect_callback", args=[pk]),
    }
    return render(request, "consoles/admin_provider.html", context)


@admin_view
def demo(request: HttpRequest) -> HttpResponse:
    if "close" in request.POST:
        close_demo(account_of(request))
        messages.success(request, _("Les comptes de démonstration sont fermés."))
    elif request.method == "POST":
        with refusal_as_message(request):
            context = {"demo": build_demo(account_of(request)), "site": site_address(request)}
            return render(request, "consoles/admin_demo_keys.html", context)
    else:
        institution = demo_institution()
        state = {
            "institution": institution,
            "is_open": institution and institution.staff.filter(is_active=True).exists(),
            "is_allowed": settings.ARENA_DEMO_ALLOWED,
        }
        return render(request, "consoles/admin_demo.html", state)
    return redirect("admin:demo")
