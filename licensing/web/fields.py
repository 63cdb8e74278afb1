from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy

from common.languages import Text


class AddressField(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label=gettext_lazy("Adresse e-mail"), max_length=254, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


def own_name_field() -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Votre nom"),
        max_length=80,
        help_text=gettext_lazy("Tel que vos élèves le verront, par exemple « Mme Durand »."),
        widget=forms.TextInput({"autocomplete": "name"}),
    )


PASSWORD_HELP = gettext_lazy(
    "Au moins 10\u00a0caractères. Quelques mots à la suite font un bon mot de passe."
)


def new_password_field(label: Text) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        validators=[validate_password],
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
