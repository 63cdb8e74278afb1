"""allauth's forms, worded like the product's own."""

from typing import Any

from allauth.account import forms as account
from allauth.mfa.base import forms as mfa
from allauth.mfa.totp import forms as totp
from django import forms
from django.utils.translation import gettext_lazy as _

from licensing.web.fields import PASSWORD_HELP

LABELS = {
    "email": _("Adresse e-mail"),
    "login": _("Adresse e-mail"),
    "password2": _("Le même, une seconde fois"),
    "code": _("Code"),
    "remember": _("Cet appareil est à moi"),
}
HELP_TEXTS = {
    "password1": PASSWORD_HELP,
    "remember": _("Vous y resterez connecté. Ne cochez pas sur un ordinateur partagé."),
}


class Plain(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)  # It only repeats the label.
            field.label = LABELS.get(name, field.label)
            field.help_text = HELP_TEXTS.get(name, field.help_text)


class LoginForm(Plain, account.LoginForm): ...  # type: ignore[misc]


class SignupForm(Plain, account.SignupForm): ...  # type: ignore[misc]


class ChangePasswordForm(Plain, account.ChangePasswordForm): ...  # type: ignore[misc]


class SetPasswordForm(Plain, account.SetPasswordForm): ...  # type: ignore[misc]


class ReauthenticateForm(Plain, account.ReauthenticateForm): ...  # type: ignore[misc]


class SecondFactorForm(Plain, mfa.AuthenticateForm): ...  # type: ignore[misc]


class CodeAgainForm(Plain, mfa.ReauthenticateForm): ...  # type: ignore[misc]


class ActivateForm(Plain, totp.ActivateTOTPForm): ...  # type: ignore[misc]
