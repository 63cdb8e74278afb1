"""/org: an institution's licence, usage and staff."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from common.mail import can_send_mail
from common.names import folded
from common.web.listing import listing
from common.web.refusals import refusal_in_form
from dashboard.consoles.holdings import bequest
from dashboard.consoles.web import overview
from dashboard.consoles.web.forms import InvitationForm, RoleForm
from dashboard.consoles.web.inviting import send_invitation
from dashboard.consoles.web.resetting import show_reset_link
from licensing.invitations import cancel_invitation, pending_invitations
from licensing.licences import seats_used, standing_of
from licensing.models import Institution, User
from licensing.reset_links import may_reset
from licensing.roles import Role
from licensing.staff import change_role, remove_member
from licensing.web.access import account_of, org_view


@org_view
def home(request: HttpRequest, institution: Institution) -> HttpResponse:
    return render(request, "consoles/org_home.html", overview.overview(institution))


@org_view
def statement(
    request: HttpRequest, institution: Institution, licence: int | None = None
) -> HttpResponse:
    return overview.statement(request, institution, licence)


@org_view
def staff(request: HttpRequest, institution: Institution) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form):
            return send_invitation(request, institution, form, request.path)
    by_name = sorted(institution.staff.order_by("pk"), key=lambda each: folded(each.name))
    context = listing(request, by_name)
    context |= {
        "form": form,
        "members": [(each, Role.of(each)) for each in context["page"]],
        "invitations": [(each, Role.of(each)) for each in pending_invitations(institution)],
        "standing": standing_of(institution),
        "seats_used": seats_used(institution),
        "can_send_mail": can_send_mail(),
    }
    return render(request, "consoles/org_staff.html", context)


@require_POST
@org_view
def cancel(request: HttpRequest, institution: Institution, pk: int) -> HttpResponse:
    cancel_invitation(get_object_or_404(institution.invitations, pk=pk), account_of(request))
    return redirect("org:staff")


class LeavingForm(forms.Form):
    successor = forms.ModelChoiceField(
        User.objects.none(),
        label=gettext_lazy("Collègue qui reprend ses parties"),
        required=False,
        empty_label=gettext_lazy("À choisir"),
        help_text=gettext_lazy(
            "Il reprend aussi ses classes, ses concours, ses scénarios partagés et, au besoin, sa "
            "place."
        ),
    )

    def __init__(self, leaver: User, *args: Any) -> None:
        super().__init__(*args)
        if bequest(leaver):
            others = User.objects.filter(institution=leaver.institution_id).exclude(pk=leaver.pk)
            self.fields["successor"].queryset = others.order_by("name")  # type: ignore[attr-defined]
        else:
            del self.fields["successor"]


@org_view
def member(request: HttpRequest, institution: Institution, pk: int) -> HttpResponse:
    person, author = get_object_or_404(institution.staff, pk=pk), account_of(request)
    action = request.POST.get("action")
    if action == "reset":
        return show_reset_link(request, person, reverse("org:staff"))
    role = RoleForm(request.POST if action == "role" else None, initial={"role": Role.of(person)})
    leaving = LeavingForm(person, request.POST if action == "remove" else None)
    done = redirect("teacher:games" if person == author else "org:staff")
    if role.is_valid():
        with refusal_in_form(role):
            change_role(person, role.cleaned_data["role"], author)
            messages.success(request, _("Le rôle de %(person)s est à jour.") % {"person": person})
            return done
    if leaving.is_valid():
        with refusal_in_form(leaving):
            remove_member(person, leaving.cleaned_data.get("successor"), author)
            messages.success(
                request,
                _("%(person)s ne fait plus partie de l’établissement.") % {"person": person},
            )
            return done
    context = {
        "member": person,
        "role_form": role,
        "leaving_form": leaving,
        "may_reset": may_reset(author, person),
    }
    return render(request, "consoles/org_member.html", context)
