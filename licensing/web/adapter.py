"""Where allauth's habits give way to the product's."""

from datetime import timedelta
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import RefusedError
from licensing.credentials import ADDRESS_TAKEN
from licensing.roles import is_general_admin
from licensing.web.access import account_of

FRESH_SIGN_IN = timedelta(minutes=5)
# allauth names a message by its template. Signing in or out needs none.
MESSAGES = {
    "account/messages/password_changed.txt": gettext_lazy("Votre mot de passe est changé."),
    "account/messages/password_set.txt": gettext_lazy("Votre mot de passe est enregistré."),
    "mfa/messages/totp_activated.txt": gettext_lazy("La double authentification est activée."),
    "mfa/messages/totp_deactivated.txt": gettext_lazy("La double authentification est désactivée."),
    "socialaccount/messages/account_connected.txt": gettext_lazy(
        "Votre compte est lié à votre établissement."
    ),
    "socialaccount/messages/account_connected_other.txt": (
        gettext_lazy("Cette identité est déjà liée à un autre compte.")
    ),
}


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "email_password_mismatch": gettext_lazy("L’adresse ou le mot de passe est incorrect."),
        "email_taken": ADDRESS_TAKEN,
        "enter_current_password": gettext_lazy("Ce n’est pas votre mot de passe actuel."),
        "too_many_login_attempts": gettext_lazy(
            "Trop d’essais infructueux. Réessayez dans 5\u00a0minutes."
        ),
    }

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *_: Any, **given: Any
    ) -> None:
        if text := given.get("message") or MESSAGES.get(message_template):
            super().add_message(request, level, message=text)

    def is_reauthentication_required(self, **given: Any) -> bool:
        """An account with no password shows who it is by signing in again."""
        user = account_of(self.request)
        is_fresh = user.last_login and timezone.now() - user.last_login < FRESH_SIGN_IN
        if is_fresh and not user.has_usable_password():
            return False
        if not self.get_reauthentication_methods(user):
            raise RefusedError(
                _(
                    "Ce réglage protège votre compte. Déconnectez-vous, reconnectez-vous par votre "
                    "établissement, puis revenez-y."
                )
            )
        return bool(super().is_reauthentication_required(**given))

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        user = account_of(request)
        if user.is_org_admin and not user.teaches:
            return reverse(settings.ORG_ADMIN_REDIRECT_URL)
        if is_general_admin(user):
            return reverse(settings.GENERAL_ADMIN_REDIRECT_URL)
        return str(super().get_login_redirect_url(request))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
