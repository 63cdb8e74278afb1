"""Form fields that several pages share."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from arena.games.opening import MAX_ROUNDS, MIN_ROUNDS
from arena.models import Game
from arena.scenarios.contract import Options
from arena.scenarios.registry import enabled_scenarios


class NameField(forms.CharField):
    """One line of visible text, with at least one letter or digit."""

    def to_python(self, value: Any) -> str:
        spaced = " ".join(unicodedata.normalize("NFC", super().to_python(value) or "").split())
        name = "".join(filter(str.isprintable, spaced)).strip()
        if spaced and not any(map(str.isalnum, name)):
            raise ValidationError("Il faut au moins une lettre ou un chiffre.")
        return name


def personal_device_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="Cet appareil est à moi",
        required=False,
        help_text="Vous y resterez connecté. Ne cochez pas sur un ordinateur partagé.",
    )


class GameOptionsForm(forms.Form):
    """What both a teacher and a solo player choose."""

    scenario = forms.ChoiceField(label="Scénario")
    level = forms.TypedChoiceField(
        label="Niveau",
        coerce=int,
        initial=1,
        help_text="Chaque niveau ajoute des décisions. Le premier en compte trois.",
    )
    period = forms.ChoiceField(
        label="Durée d’un tour", choices=Game.Length.choices, initial=Game.Length.QUARTER
    )
    rounds = forms.TypedChoiceField(
        label="Nombre de tours",
        choices=[(count, f"{count} tours") for count in range(MIN_ROUNDS, MAX_ROUNDS + 1)],
        coerce=int,
        initial=6,
    )
    vat = forms.BooleanField(
        label="Jouer avec la TVA",
        required=False,
        help_text="Elle pèse sur la trésorerie, pas sur le résultat d’exploitation.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        manifests = enabled_scenarios()
        scenario, level = self.fields["scenario"], self.fields["level"]
        assert isinstance(scenario, forms.ChoiceField) and isinstance(level, forms.ChoiceField)
        scenario.choices = [(key, manifest.title) for key, manifest in manifests.items()]
        scenario.initial = next(iter(manifests), None)
        if len(manifests) == 1:
            scenario.widget = forms.HiddenInput()
        if manifest := manifests.get(self["scenario"].value()):
            names = manifest.rules(manifest.parameters(), Options()).level_names
            level.choices = [(number, f"{number}. {name}") for number, name in enumerate(names, 1)]
