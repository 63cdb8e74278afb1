"""The organiser's forms. Dates are read in the time zone that the view has made current."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.games.offers import offers_to
from arena.games.opening import MAX_ROUNDS, MAX_TEAMS, MIN_ROUNDS
from arena.scenarios.contract import Capability
from arena.web.fields import ScenarioFirstForm
from common.languages import Text
from common.refusals import RefusedError
from common.web.forms import MomentField, NameField
from competition.championship.bracket import HINT_CAP, MIN_GROUP_SIZE
from competition.championship.models import TEAM_NAME_LENGTH, TITLE_LENGTH
from competition.championship.organising import ChampionshipDesign
from licensing.models import User

HOUR, DAY = 60, 24 * 60
PACES = {
    "": gettext_lazy("Je clos chaque tour d’un clic"),
    10: gettext_lazy("Un tour toutes les 10 minutes"),
    15: gettext_lazy("Un tour tous les quarts d’heure"),
    30: gettext_lazy("Un tour toutes les demi-heures"),
    HOUR: gettext_lazy("Un tour par heure"),
    DAY: gettext_lazy("Un tour par jour"),
    7 * DAY: gettext_lazy("Un tour par semaine"),
}
MAX_HINTS = 99


def count_field(label: Text, first: int, last: int, **options: Any) -> forms.TypedChoiceField:
    choices = [(count, count) for count in range(first, last + 1)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, **options)


def qualifiers_field(**options: Any) -> forms.TypedChoiceField:
    return count_field(gettext_lazy("Équipes qualifiées par groupe"), 1, MAX_TEAMS - 1, **options)


class RegistrationForm(forms.Form):
    registration_ends = MomentField(
        label=gettext_lazy("Fin des inscriptions"),
        help_text=gettext_lazy("Sans date, vous les fermez d’un clic."),
    )


class ChampionshipForm(RegistrationForm, ScenarioFirstForm):
    title = NameField(label=gettext_lazy("Nom du concours"), max_length=TITLE_LENGTH)
    scenario = forms.ChoiceField(widget=forms.HiddenInput)
    level = forms.TypedChoiceField(label=gettext_lazy("Niveau"), coerce=int, initial=1)
    round_count = count_field(
        gettext_lazy("Tours par étape"),
        MIN_ROUNDS,
        MAX_ROUNDS,
        initial=ChampionshipDesign.round_count,
    )
    group_size = count_field(
        gettext_lazy("Équipes par groupe, au plus"),
        MIN_GROUP_SIZE,
        MAX_TEAMS,
        initial=ChampionshipDesign.group_size,
        help_text=gettext_lazy(
            "La finale se joue dès que les équipes tiennent dans un seul groupe."
        ),
    )
    qualifiers = qualifiers_field(
        initial=ChampionshipDesign.qualifiers,
        help_text=gettext_lazy("Vous pourrez l’ajuster à chaque étape."),
    )
    hint_quota = forms.IntegerField(
        label=gettext_lazy("Indices par équipe et par étape"),
        min_value=0,
        max_value=MAX_HINTS,
        initial=ChampionshipDesign.hint_quota,
        help_text=format_lazy(
            gettext_lazy("En concours, une situation n’en offre que {hint_cap}."), hint_cap=HINT_CAP
        ),
    )
    round_minutes = forms.TypedChoiceField(
        label=gettext_lazy("Calendrier"),
        choices=PACES.items(),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=gettext_lazy("Vous verrez les dates, modifiables, avant de lancer chaque étape."),
    )

    def __init__(self, organiser: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offers = {
            key: offer
            for key, offer in offers_to(organiser).items()
            if Capability.CHAMPIONSHIP in offer.manifest.capabilities
        }
        if not offers:
            raise RefusedError(_("Aucun scénario de ce serveur ne se joue en concours."))
        self.choose_among(offers)
        rounds, left = self.offer.manifest.rounds, offers.get(self.left_scenario or "")
        self.fields["round_count"].initial = rounds
        if left and left.manifest.rounds != rounds:
            self.initial.pop("round_count", None)

    @property
    def design(self) -> ChampionshipDesign:
        typed: dict[str, Any] = self.cleaned_data | {"scenario": self.offer.manifest.key}
        return ChampionshipDesign(**typed, parameters=self.offer.to_freeze())


class CalendarForm(forms.Form):
    def __init__(self, rounds: Iterable[int], planned: Mapping[int, datetime], *args: Any) -> None:
        super().__init__(*args)
        self.names = {number: f"round_{number}" for number in rounds}
        for number, name in self.names.items():
            label = _("Clôture du tour %(number)s") % {"number": number}
            self.fields[name] = MomentField(label=label, initial=planned.get(number))

    @property
    def deadlines(self) -> dict[int, datetime]:
        typed = {number: self.cleaned_data[name] for number, name in self.names.items()}
        return {number: moment for number, moment in typed.items() if moment}


class QualifiersForm(forms.Form):
    qualifiers = qualifiers_field()


class RenameForm(forms.Form):
    name = NameField(label=gettext_lazy("Nom de l’équipe"), max_length=TEAM_NAME_LENGTH)
