"""What the forms of several apps share."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.names import one_line


def require_consent(form: forms.BaseForm, loss: str, consent: str) -> None:
    """For a form's `clean`: names what a change would cost, and waits for a box to be ticked."""
    form.fields["consent"] = forms.BooleanField(label=consent)
    if not form["consent"].data:
        form.add_error("consent", loss)


class NameField(forms.CharField):
    """One line of visible text, with at least one letter or digit."""

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        name = one_line(typed)
        if typed and not any(map(str.isalnum, name)):
            raise ValidationError(_("Il faut au moins une lettre ou un chiffre."))
        return name
