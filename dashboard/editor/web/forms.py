import re
from typing import Any

from django import forms
from django.core.validators import RegexValidator

from arena.models import Game
from arena.scenarios.nouns import Noun
from common.numbers import euros
from common.web.forms import NameField
from dashboard.editor.files import TEXT_FIELDS
from dashboard.editor.models import Variant
from dashboard.editor.structure.wording import book
from dashboard.editor.web.inputs import NumberField

GENDERS = [("masculine", "Masculin"), ("feminine", "Féminin")]
PLAIN_WORDS = RegexValidator(
    r'[{}\[\]|"\\]', "Sans accolade, crochet, barre ni guillemet droit.", inverse_match=True
)


def aspirated_field() -> forms.BooleanField:
    label = "Ce mot refuse l’élision, comme «\u00a0le haricot\u00a0» ou «\u00a0le yaourt\u00a0»"
    return forms.BooleanField(label=label, required=False)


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
    new = NameField(label="Par", max_length=60, validators=[PLAIN_WORDS])
    gender = forms.TypedChoiceField(
        label="Genre du nouveau mot",
        choices=[("", "Le même, ou sans objet"), *GENDERS],
        required=False,
        empty_value=None,
    )
    aspirated = aspirated_field()


class NounForm(forms.Form):
    singular = NameField(
        label="Au singulier",
        max_length=30,
        validators=[PLAIN_WORDS],
        help_text="Sans article, comme au milieu d’une phrase\u00a0: brioche, pain au chocolat.",
    )
    plural = NameField(label="Au pluriel", max_length=30, validators=[PLAIN_WORDS])
    gender = forms.ChoiceField(label="Genre", choices=GENDERS, widget=forms.RadioSelect)
    aspirated = aspirated_field()

    def clean(self) -> dict[str, Any]:
        for name in self.cleaned_data.keys() & {"singular", "plural"}:
            word = self.cleaned_data[name] = self.cleaned_data[name].replace("'", "’")
            if re.match(r"(une?|l[ea]|[ld]es) |l’", word, re.IGNORECASE):
                self.add_error(name, "Écrivez ce mot sans son article.")
        return self.cleaned_data

    @property
    def noun(self) -> Noun:
        return Noun(**self.cleaned_data)


class PriceRangeForm(forms.Form):
    price = NumberField("€", help_text="Hors taxes.")

    def clean_price(self) -> float:
        price, limits = self.cleaned_data["price"], book().fields["products.*.suggested_price"]
        least, most = limits.min or 0, limits.max or 0
        if not least <= price <= most or price != round(price, 2):
            bounds = f"de {euros(100 * least, 2)} à {euros(100 * most)}"
            raise forms.ValidationError(f"Il faut un prix {bounds}, au centime près.")
        return float(price)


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
