from datetime import date
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common import numbers
from common.time_zones import ALL_ZONES, ZoneSelect
from common.web.forms import NameField
from licensing.licence_changes import Terms
from licensing.roles import Role
from licensing.web.fields import AddressField

MAX_CAP = 100_000
MAX_EUROS = 10_000_000
YEARS = range(2000, 2101)


class InstitutionForm(forms.Form):
    name = NameField(label=gettext_lazy("Nom de l’établissement"), max_length=120)
    time_zone = forms.ChoiceField(
        label=gettext_lazy("Fuseau horaire"),
        choices=ALL_ZONES.items,
        widget=ZoneSelect,
        initial=settings.TIME_ZONE,
        help_text=gettext_lazy("Une licence y prend fin à minuit, au soir de son dernier jour."),
    )


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def validate(self, value: date | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(
                _("Vérifiez l’année\u00a0: vous avez saisi %(year)s.") % {"year": value.year}
            )


class AmountField(forms.CharField):
    """Euros as people type them, cleaned to cents."""

    def prepare_value(self, value: Any) -> Any:
        return numbers.number(value / 100, 2) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        if not (text := super().clean(value)):
            return None
        cents = numbers.parse_number(text) * 100
        if not 0 <= cents <= MAX_EUROS * 100 or cents % 1:
            highest = numbers.euros(MAX_EUROS * 100)
            raise forms.ValidationError(
                _("Un montant va de 0 à %(highest)s, au centime près.") % {"highest": highest}
            )
        return int(cents)


class LicenceForm(forms.Form):
    starts_on = DayField(label=gettext_lazy("Premier jour"))
    ends_on = DayField(label=gettext_lazy("Dernier jour"), help_text=gettext_lazy("Il est inclus."))
    teacher_cap = forms.IntegerField(
        label=gettext_lazy("Plafond d’enseignants"),
        required=False,
        max_value=MAX_CAP,
        widget=forms.TextInput({"inputmode": "numeric"}),
        help_text=gettext_lazy(
            "Facultatif. Les élèves ne comptent jamais, et l’abaisser ne retire personne."
        ),
    )
    amount_cents = AmountField(
        label=gettext_lazy("Montant, en euros"),
        required=False,
        widget=forms.TextInput({"inputmode": "decimal"}),
        help_text=gettext_lazy(
            "Facultatif. Il sert à retrouver la vente\u00a0: rien n’est encaissé ici."
        ),
    )
    reference = NameField(
        label=gettext_lazy("Devis ou bon de commande"),
        required=False,
        max_length=80,
        help_text=gettext_lazy("Facultatif."),
    )

    @property
    def terms(self) -> Terms:
        return Terms(**self.cleaned_data)


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=gettext_lazy("Rôle"),
        choices=Role.choices,
        coerce=Role,
        help_text=gettext_lazy(
            "Un administrateur qui n’enseigne pas n’occupe aucune place de la licence."
        ),
    )


class AddressForm(forms.Form):
    email = AddressField()


class InvitationForm(RoleForm, AddressForm):
    field_order = ["email", "role"]


class ProviderForm(forms.Form):
    issuer = forms.URLField(
        label=gettext_lazy("Adresse de l’émetteur"),
        assume_scheme="https",
        max_length=200,
        help_text=gettext_lazy("Celle qui précède /.well-known/openid-configuration."),
    )
    client_id = forms.CharField(label=gettext_lazy("Identifiant du client"), max_length=191)
    secret = forms.CharField(
        label=gettext_lazy("Secret du client"),
        max_length=191,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text=gettext_lazy(
            "Il n’est jamais réaffiché\u00a0: saisissez-le à chaque modification."
        ),
    )

    def clean_issuer(self) -> str:
        issuer: str = self.cleaned_data["issuer"].rstrip("/")
        parts = urlsplit(issuer)
        is_a_trial = parts.hostname in ("localhost", "127.0.0.1") and not settings.ARENA_PUBLIC_URL
        if parts.scheme != "https" and not (is_a_trial and parts.scheme == "http"):
            raise forms.ValidationError(_("Cette adresse doit commencer par https://."))
        return issuer
