from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Game
from arena.scenarios.grammar import CONTENT_LANGUAGES, grammar_of
from arena.scenarios.nouns import Noun
from arena.scenarios.translations import for_reader
from common.numbers import euros
from common.web.forms import NameField, set_choices
from dashboard.editor.files import TEXT_FIELDS
from dashboard.editor.models import Variant
from dashboard.editor.structure.wording import book
from dashboard.editor.web.inputs import NumberField

GENDERS = [("masculine", gettext_lazy("Masculin")), ("feminine", gettext_lazy("Féminin"))]
PLAIN_WORDS = RegexValidator(
    r'[{}\[\]|"\\]',
    gettext_lazy("Sans accolade, crochet, barre ni guillemet droit."),
    inverse_match=True,
)


def aspirated_field() -> forms.BooleanField:
    label = gettext_lazy(
        "Ce mot refuse l’élision, comme «\u00a0le haricot\u00a0» ou «\u00a0le yaourt\u00a0»"
    )
    return forms.BooleanField(label=label, required=False)


class ScenarioFileForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("Fichier de scénario"),
        help_text=gettext_lazy("Un fichier .json exporté de Business Arena, de 4\u00a0Mo au plus."),
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )


class DescriptionForm(forms.Form):
    title = NameField(label=gettext_lazy("Nom du scénario"), max_length=TEXT_FIELDS["title"])
    summary = NameField(
        label=gettext_lazy("Résumé"),
        max_length=TEXT_FIELDS["summary"],
        required=False,
        help_text=gettext_lazy("Il s’affiche quand vous ou un collègue créez une partie."),
    )


class RenamingForm(forms.Form):
    old = NameField(
        label=gettext_lazy("Remplacer"),
        max_length=60,
        help_text=gettext_lazy("Un mot entier ou une expression. Le pluriel se remplace à part."),
    )
    new = NameField(label=gettext_lazy("Par"), max_length=60, validators=[PLAIN_WORDS])
    gender = forms.TypedChoiceField(
        label=gettext_lazy("Genre du nouveau mot"),
        choices=[("", gettext_lazy("Le même, ou sans objet")), *GENDERS],
        required=False,
        empty_value=None,
    )
    aspirated = aspirated_field()


class NounForm(forms.Form):
    singular = NameField(
        label=gettext_lazy("Au singulier"),
        max_length=30,
        validators=[PLAIN_WORDS],
        help_text=gettext_lazy(
            "Sans article, comme au milieu d’une phrase\u00a0: brioche, pain au chocolat."
        ),
    )
    plural = NameField(label=gettext_lazy("Au pluriel"), max_length=30, validators=[PLAIN_WORDS])
    gender = forms.ChoiceField(
        label=gettext_lazy("Genre"), choices=GENDERS, widget=forms.RadioSelect
    )
    aspirated = aspirated_field()

    def clean(self) -> dict[str, Any]:
        for name in self.cleaned_data.keys() & {"singular", "plural"}:
            word = self.cleaned_data[name] = self.cleaned_data[name].replace("'", "’")
            if any(grammar_of(code).article.match(word) for code in CONTENT_LANGUAGES):
                self.add_error(name, _("Écrivez ce mot sans son article."))
        return self.cleaned_data

    @property
    def noun(self) -> Noun:
        return Noun(**self.cleaned_data)


class PriceRangeForm(forms.Form):
    price = NumberField("€", help_text=gettext_lazy("Hors taxes."))

    def clean_price(self) -> float:
        price, limits = self.cleaned_data["price"], book().fields["products.*.suggested_price"]
        least, most = limits.min or 0, limits.max or 0
        if not least <= price <= most or price != round(price, 2):
            raise forms.ValidationError(
                _("Il faut un prix de %(least)s à %(most)s, au centime près.")
                % {"least": euros(100 * least, 2), "most": euros(100 * most)}
            )
        return float(price)


class TrialForm(forms.Form):
    level = forms.TypedChoiceField(label=gettext_lazy("Niveau"), coerce=int, initial=3)
    period = forms.ChoiceField(
        label=gettext_lazy("Durée d’un tour"),
        choices=Game.Length.choices,
        initial=Game.Length.QUARTER,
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
        levels = enumerate(for_reader(variant.parameters)["levels"], 1)
        set_choices(
            self, "level", [(number, f"{number}. {level['name']}") for number, level in levels]
        )
