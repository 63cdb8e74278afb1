"""What the forms of several apps share."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from common.names import one_line


def require_consent(form: forms.BaseForm, loss: str, consent: str) -> None:
    """For a form's `clean`: names what a change would cost, and waits for a box to be ticked."""
    form.fields["consent"] = forms.BooleanField(label=consent)
    if not form["consent"].data:
        form.add_error("consent", loss)


def set_choices(form: forms.BaseForm, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
    """For options that are only known once the form is made."""
    field = form.fields[name]
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class NumberText(forms.TextInput):
    """Scripts retype its numbers when the language changes. A decimal keypad has no minus sign."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"data-numbers": True, **(attrs or {})})


class NameField(forms.CharField):
    """One line of visible text, with at least one letter or digit."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        name = one_line(typed)
        if typed and not any(map(str.isalnum, name)):
            raise ValidationError(_("Il faut au moins une lettre ou un chiffre."))
        return name


class MomentField(forms.DateTimeField):
    """An optional date and time, read in the current time zone."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def __init__(self, most_days: int = 100 * 365, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most_days = most_days

    def to_python(self, value: Any) -> datetime | None:
        try:
            return super().to_python(value)
        except ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise ValidationError(
                _("C’est l’heure du changement d’heure\u00a0: décalez-la.")
            ) from None

    def validate(self, value: datetime | None) -> None:
        if value and abs((value - timezone.now()).days) > self.most_days:
            raise ValidationError(_("Cette date est trop lointaine\u00a0: vérifiez l’année."))
