"""The way back into an account when there is no mail, or no second factor left."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from common.mail import site_address
from common.refusals import FieldRefusedError
from common.web.refusals import refusal_in_form
from dashboard.consoles.web.forms import AddressForm
from licensing.models import User
from licensing.reset_links import handed_path
from licensing.roles import is_admin_address
from licensing.web.access import account_of, admin_view


def show_reset_link(request: HttpRequest, account: User, back: str) -> HttpResponse:
    link = site_address(request) + handed_path(account_of(request), account)
    context = {"account": account, "link": link, "back": back}
    return render(request, "consoles/reset_link.html", context)


@admin_view
def any_account(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST or None)
    if form.is_valid():
        with refusal_in_form(form):
            return show_reset_link(request, _find(form.cleaned_data["email"]), request.path)
    return render(request, "consoles/admin_accounts.html", {"form": form})


def _find(email: str) -> User:
    if is_admin_address(email):
        raise FieldRefusedError(
            "email", _("Un administrateur général se réinitialise par e-mail, ou sur le serveur.")
        )
    if account := User.objects.filter(email=email, is_active=True).first():
        return account
    raise FieldRefusedError("email", _("Aucun compte ouvert n’a cette adresse."))
