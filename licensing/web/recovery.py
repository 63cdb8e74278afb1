"""A forgotten password: asking for a link, and following one."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.languages import language
from common.mail import can_send_mail, send_letter, site_address
from common.throttle import Throttle, client_address
from common.web.refusals import refusal_in_form
from licensing.credentials import reset_by_admin, reset_by_mail
from licensing.models import User
from licensing.reset_links import HandedTokens, MailedTokens, mailed_path
from licensing.roles import is_proven
from licensing.web.fields import AddressField, new_password_field

_TOO_MANY = gettext_lazy("Trop de liens viennent d’être demandés.")
LINKS_OF_A_VISITOR = Throttle("reset-visitor", 100, timedelta(hours=1), _TOO_MANY)
LINKS_TO_AN_ADDRESS = Throttle("reset-address", 5, timedelta(hours=1), _TOO_MANY)


class ForgottenForm(forms.Form):
    email = AddressField()


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    if not can_send_mail():
        return render(request, "account/no_mail.html")
    form = ForgottenForm(
        request.POST or None, initial={"email": getattr(request.user, "email", "")}
    )
    if form.is_valid():
        with refusal_in_form(form):
            _send_link(request, form.cleaned_data["email"])
            return render(request, "account/link_sent.html", form.cleaned_data, status=202)
    return render(request, "account/forgotten.html", {"form": form})


def _send_link(request: HttpRequest, email: str) -> None:
    LINKS_OF_A_VISITOR.spend(client_address(request))
    LINKS_TO_AN_ADDRESS.spend(email)
    if user := User.objects.filter(email=email, is_active=True).first():
        link = site_address(request) + mailed_path(user)
        subject, reads = gettext_lazy("votre mot de passe"), user.language or language()
        send_letter(email, subject, "account/reset_letter.txt", {"link": link}, reads=reads)


class NewPasswordForm(forms.Form):
    password = new_password_field(gettext_lazy("Nouveau mot de passe"))

    def __init__(self, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.user = user


class ResetView(PasswordResetConfirmView):
    template_name = "account/new_password.html"
    form_class: Any = NewPasswordForm
    reset_url_token = "nouveau"
    reset: Callable[[User, str], None] = reset_by_mail

    def get_context_data(self, **given: Any) -> dict[str, Any]:
        context = super().get_context_data(**given)
        if isinstance(self.user, User) and self.validlink:
            keeps_the_rest = self.reset is reset_by_mail and is_proven(self.user)
            context |= {"email": self.user.email, "keeps_the_rest": keeps_the_rest}
        return context

    def form_valid(self, form: Any) -> HttpResponse:
        self.reset(form.user, form.cleaned_data["password"])
        self.request.session.flush()
        messages.success(self.request, _("Votre mot de passe est enregistré. Connectez-vous."))
        return redirect("account_login")


by_mail = ResetView.as_view(token_generator=MailedTokens(), reset=reset_by_mail)
by_admin = ResetView.as_view(token_generator=HandedTokens(), reset=reset_by_admin)
