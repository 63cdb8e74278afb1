from typing import Any

from django import forms
from django.core.validators import RegexValidator

from arena.models import Game
from arena.web.fields import NameField
from dashboard.editor.files import TEXT_FIELDS
from dashboard.editor.models import Variant


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Fichier de scénario",
        help_text="Un fichier .json exporté de Business Arena, de 1\u00a0Mo au plus.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


class DescriptionForm(forms.Form):
    title = NameField(label="Nom du scénario", max_length=TEXT_FIELDS["title"])
    summary = NameField(
        label="Résumé",
        max_length=TEXT_FIELDS["summary"],
        required=False,
        help_text="Il s’affiche quand vous ou un collègue créez une partie.",
    )


class RenamingForm(forms.Form):
    old = NameField(
        label="Remplacer",
        max_length=60,
        help_text="Un mot entier ou une expression. Le pluriel se remplace à part.",
    )
    new = NameField(
        label="Par",
        max_length=60,
        help_text="Si le genre change, commencez par les expressions\u00a0: "
        "«\u00a0une table\u00a0» par «\u00a0un vélo\u00a0».",
        validators=[
            RegexValidator(r'[{}"\\]', "Sans accolade ni guillemet droit.", inverse_match=True)
        ],
    )


class TrialForm(forms.Form):
    level = forms.TypedChoiceField(label="Niveau", coerce=int, initial=3)
    period = forms.ChoiceField(
        label="Durée d’un tour", choices=Game.Length.choices, initial=Game.Length.QUARTER
    )

    def __init__(self, data: Any, variant: Variant) -> None:
        last = getattr(variant, "trial", None)
        super().__init__(data, initial={"level": last.level, "period": last.period} if last else {})
        if fixed := variant.manifest.fixed_period:
            period = self.fields["period"]
            period.widget, period.disabled, self.initial["period"] = (
                forms.HiddenInput(),
                True,
                fixed,
            )
        field = self.fields["level"]
        assert isinstance(field, forms.ChoiceField)
        levels = enumerate(variant.parameters["levels"], 1)
        field.choices = [(number, f"{number}. {level['name']}") for number, level in levels]
