"""A person's own account."""

from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.models import SocialAccount
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.mail import can_send_mail
from common.web.forms import require_consent
from common.web.refusals import refusal_in_form
from licensing.credentials import change_address, delete_account
from licensing.models import User
from licensing.roles import Role, is_admin_address, is_general_admin, is_proven
from licensing.web.access import account_of
from licensing.web.fields import AddressField, own_name_field
from licensing.web.provider_adapter import provider_of


class DetailsForm(forms.Form):
    name = own_name_field()
    email = AddressField(help_text=gettext_lazy("Elle sert à vous connecter."))

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"name": user.name, "email": user.email})
        self.user = user

    def clean(self) -> None:
        is_moving = self.cleaned_data.get("email", self.user.email) != self.user.email
        if is_moving and is_general_admin(self.user):
            require_consent(
                self,
                _(
                    "Votre accès à l’administration générale tient à votre adresse. Vous le "
                    "perdrez jusqu’à ce que la nouvelle figure dans ADMIN_EMAILS et soit prouvée, "
                    "par exemple par la commande prove_admin."
                ),
                _("Changer d’adresse, et perdre l’accès à l’administration générale"),
            )


def account(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    institution = None if is_admin_address(user.email) else user.institution
    context = {
        "role": Role.of(user),
        "is_proven": is_proven(user),
        "can_send_mail": can_send_mail(),
        "has_second_factor": is_mfa_enabled(user),
        "has_provider": bool(institution and provider_of(institution)),
        "is_linked": SocialAccount.objects.filter(user=user, provider=user.institution_id).exists(),
    }
    return render(request, "account/account.html", context)


@reauthentication_required  # type: ignore[untyped-decorator]
def details(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = DetailsForm(request.POST or None, user)
    if form.is_valid():
        with refusal_in_form(form):
            change_address(user, form.cleaned_data["email"])
            user.name = form.cleaned_data["name"]
            user.save(update_fields=["name"])
            messages.success(request, _("Votre compte est à jour."))
            return redirect("account")
    return render(request, "account/details.html", {"form": form})


@reauthentication_required  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    form = forms.Form(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusal_in_form(form):
            delete_account(account_of(request))
            logout(request)
            messages.success(request, _("Votre compte est supprimé."))
            return redirect("/")
    return render(request, "account/delete.html", {"form": form})
