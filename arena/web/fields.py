"""Form fields that several pages share."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.offers import ScenarioOffer, offers_to
from arena.games.opening import MAX_ROUNDS, MIN_ROUNDS
from arena.models import Game
from arena.scenarios.contract import Options
from arena.scenarios.translations import for_reader
from common.languages import Text
from common.refusals import RefusedError
from common.web.forms import set_choices
from licensing.models import User


def personal_code_field(help_text: Text = "") -> forms.CharField:
    return forms.CharField(
        label=gettext_lazy("Votre code personnel"),
        max_length=40,
        widget=forms.TextInput({"class": "code-input", "autocomplete": "off"}),
        help_text=help_text,
    )


def personal_device_field() -> forms.BooleanField:
    return forms.BooleanField(
        label=gettext_lazy("Cet appareil est à moi"),
        required=False,
        help_text=gettext_lazy(
            "Vous y resterez connecté. Ne cochez pas sur un ordinateur partagé."
        ),
    )


class ScenarioFirstForm(forms.Form):
    """The scenario is chosen first, since the other fields depend on it: pass the address's query
    as `initial`. A button of games/scenario_picker.html asks for the form again, on another
    scenario, with all that was typed."""

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        self.left_scenario = None
        if data and "switch" in data:
            unticked = {
                name: False
                for name, field in self.base_fields.items()
                if isinstance(field, forms.BooleanField)
            }
            kwargs["initial"] = unticked | data.dict() | {"scenario": data["switch"]}
            self.left_scenario, data = data.get("scenario"), None
        super().__init__(data, *args, **kwargs)

    def choose_among(self, offers: dict[str, ScenarioOffer]) -> None:
        """Sets `offer` to the one that was asked for, or else the first, and lists its levels."""
        self.offers = offers
        self.offer = offers.get(self["scenario"].value()) or next(iter(offers.values()))
        self.initial["scenario"] = self["scenario"].initial = self.offer.key
        set_choices(self, "scenario", [(key, offer.title) for key, offer in offers.items()])
        names = self.offer.manifest.rules(
            for_reader(self.offer.parameters()), Options()
        ).level_names
        set_choices(self, "level", [(n, f"{n}. {name}") for n, name in enumerate(names, 1)])


class GameOptionsForm(ScenarioFirstForm):
    """What both a teacher and a solo player choose."""

    is_solo = False

    scenario = forms.ChoiceField(
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": gettext_lazy("Ce scénario n’est pas disponible.")},
    )
    level = forms.TypedChoiceField(coerce=int, initial=1)
    period = forms.ChoiceField(
        label=gettext_lazy("Durée d’un tour"),
        choices=Game.Length.choices,
        initial=Game.Length.QUARTER,
    )
    rounds = forms.TypedChoiceField(
        label=gettext_lazy("Nombre de tours"),
        choices=[
            (count, format_lazy(gettext_lazy("{count} tours"), count=count))
            for count in range(MIN_ROUNDS, MAX_ROUNDS + 1)
        ],
        coerce=int,
        initial=6,
    )
    vat = forms.BooleanField(
        label=gettext_lazy("Jouer avec la TVA"),
        required=False,
        help_text=gettext_lazy("Elle pèse sur la trésorerie, pas sur le résultat d’exploitation."),
    )

    def __init__(self, *args: Any, teacher: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (offers := offers_to(teacher)):
            raise RefusedError(_("Aucun scénario n’est disponible sur ce serveur."))
        self.choose_among(offers)
        manifest = self.offer.manifest
        self.left = self.offers.get(self.left_scenario or "")
        if self.left and self.left.manifest.level_label != manifest.level_label:
            self.initial.pop("level", None)  # The same number would mean something else.
        level = self.fields["level"]
        level.label, level.help_text = manifest.level_label, manifest.level_help
        self.fields["rounds"].initial = manifest.rounds
        if self.left and self.left.manifest.rounds != manifest.rounds:
            self.initial.pop("rounds", None)
        if manifest.fixed_period:
            self._impose("period", manifest.fixed_period)
        if not manifest.has_vat:
            self._impose("vat", False)
        self._choices = [each for each in manifest.choices if each.in_solo or not self.is_solo]
        for choice in self._choices:
            self.fields[f"own_{choice.key}"] = forms.ChoiceField(
                label=choice.label,
                choices=choice.options.items(),
                help_text=choice.help,
                required=False,
            )

    def _impose(self, name: str, value: object) -> None:
        field = self.fields[name]
        field.widget, field.disabled, self.initial[name] = forms.HiddenInput(), True, value

    @property
    def own_fields(self) -> list[forms.BoundField]:
        return [self[f"own_{choice.key}"] for choice in self._choices if not choice.is_folded]

    @property
    def folded_own_fields(self) -> list[forms.BoundField]:
        return [self[f"own_{choice.key}"] for choice in self._choices if choice.is_folded]

    def clean(self) -> dict[str, Any]:
        """Leaves `GameDesign`'s own `scenario` and `parameters` in the cleaned data."""
        cleaned = self.cleaned_data
        parameters = self.offer.to_freeze()
        if chosen := {
            each.key: cleaned.pop(f"own_{each.key}", "") or next(iter(each.options))
            for each in self._choices
        }:
            parameters = parameters | {"chosen": chosen}
        return cleaned | {"scenario": self.offer.manifest.key, "parameters": parameters}
