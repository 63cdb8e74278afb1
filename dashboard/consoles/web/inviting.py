"""Sending an invitation from either console, and the page that accepts it."""

from typing import Any

from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.identity import codes
from common.mail import can_send_mail, send_letter, site_address
from common.refusals import RefusedError
from common.web.refusals import refusal_in_form
from dashboard.consoles.web.forms import InvitationForm
from licensing import invitations
from licensing.models import Institution, Invitation, User
from licensing.roles import Role
from licensing.web.access import account_of
from licensing.web.fields import new_password_field, own_name_field
from licensing.web.provider_adapter import provider_of

CODE_LENGTH = 16  # 69 bits: guessing one needs no throttle to be hopeless.


def invitation_path(code: str) -> str:
    return reverse("invitation", query={"code": code})


def send_invitation(
    request: HttpRequest, institution: Institution, form: InvitationForm, back: str
) -> HttpResponse:
    """By mail if it can go, and then the admin never sees the link. Otherwise they pass it on."""
    code, email = codes.new_code(CODE_LENGTH), form.cleaned_data["email"]
    role, author = form.cleaned_data["role"], account_of(request)
    invitation = invitations.invite(institution.pk, email, role, code, author)
    context: dict[str, Any] = {
        "invitation": invitation,
        "link": site_address(request) + invitation_path(code),
        "back": back,
    }
    if can_send_mail():
        holder = User.objects.filter(email=email).first()
        subject, reads = gettext_lazy("votre invitation"), holder.language if holder else ""
        try:
            send_letter(email, subject, "consoles/invitation_letter.txt", context, reads=reads)
        except RefusedError as failure:
            messages.warning(request, str(failure))
        else:
            Invitation.objects.filter(pk=invitation.pk).update(was_mailed=True)
            messages.success(request, _("L’invitation est partie à %(email)s.") % {"email": email})
            return redirect(back)
    return render(request, "consoles/invitation_link.html", context)


def by_invitation_code(request: HttpRequest, code: str) -> HttpResponse | None:
    if len(code) == CODE_LENGTH and invitations.invitation_with(code):
        return redirect(invitation_path(code))
    return None


class InvitationCodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Code de l’invitation"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off"}),
        help_text=gettext_lazy("Les 16\u00a0caractères qui terminent le lien reçu."),
    )


class NewcomerForm(forms.Form):
    name = own_name_field()
    password = new_password_field(gettext_lazy("Mot de passe"))


@login_not_required
def accept(request: HttpRequest) -> HttpResponse:
    lookup = InvitationCodeForm(request.GET or None)
    if lookup.is_valid():
        with refusal_in_form(lookup):
            code = codes.normalise(lookup.cleaned_data["code"])
            invitation = invitations.check_usable(invitations.invitation_with(code))
            return _offer(request, invitation, code)
    return render(request, "consoles/invitation_code.html", {"form": lookup})


def _offer(request: HttpRequest, invitation: Invitation, code: str) -> HttpResponse:
    """A refusal about the code goes up to the code's field. Any other stays on this page."""
    holder = User.objects.filter(email=invitation.email).first()
    is_holder = holder is not None and request.user == holder
    kind = forms.Form if holder else NewcomerForm
    form = kind(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            if not holder:
                user = invitations.accept_as_newcomer(invitation, **form.cleaned_data)
                response: HttpResponse = perform_login(request, user)
                return response
            if is_holder:
                invitations.accept_with_account(invitation, holder)
                messages.success(request, _("Vous avez rejoint l’établissement."))
                return redirect("org:home" if invitation.is_org_admin else "teacher:games")
        except RefusedError as refusal:
            if refusal.field:
                raise
            form.add_error(None, str(refusal))
    context = {
        "invitation": invitation,
        "code": code,
        "role": Role.of(invitation),
        "form": form,
        "has_account": bool(holder),
        "is_holder": is_holder,
        "has_provider": bool(provider_of(invitation.institution)),
    }
    return render(request, "consoles/invitation.html", context)
