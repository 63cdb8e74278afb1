"""Choosing a programme, for a new game or for one that exists."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from common.web.forms import set_choices
from dashboard.programmes.catalogue import Programme, playable_programmes
from dashboard.programmes.options import opening_options
from dashboard.teacher.web.setup.options import GameForm


class FrenchTitles(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        if value:
            option["attrs"]["lang"] = "fr"
        return option


def programme_field(none: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Ma classe est en…"),
        choices=[("", none), *((key, each.title) for key, each in playable_programmes().items())],
        required=False,
        widget=FrenchTitles,
        error_messages={"invalid_choice": _("Ce programme n’est pas disponible.")},
    )


class ProgrammeForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["programme"] = programme_field(_("Aucun programme"))


class NewGameForm(GameForm):
    """A programme decides the scenario, and narrows the levels to those that pose its situations.

    `preset` names the programme that the page was drawn for. If another has been chosen since,
    with or without a script to redraw the page, its settings replace those that were sent.
    """

    def __init__(self, data: QueryDict | None, *, initial: dict[str, Any], **kwargs: Any) -> None:
        programme = playable_programmes().get((data or initial).get("programme") or "")
        self.programme_chosen = programme
        if data:
            data = _with_programme(data, programme)
        elif programme:
            initial = initial | _settings(programme)
        super().__init__(data, initial=initial, **kwargs)
        self.fields["programme"] = programme_field(_("Autre : je choisis le scénario"))
        self.fields["programme"].widget.attrs |= {
            "hx-post": "",
            "hx-vals": '{"switch": ""}',
            "hx-target": "#new-game",
            "hx-select": "#new-game",
            "hx-swap": "outerHTML",
        }
        if programme:
            names = programme.rules().level_names
            set_choices(
                self, "level", [(n, f"{n}. {names[n - 1]}") for n in sorted(programme.levels)]
            )
            self.initial.setdefault("level", programme.levels[0])
            self.fields["level"].help_text = _("Ces niveaux posent les situations du programme.")
            self._impose("period", programme.manifest.fixed_period or "quarter")

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        cleaned.pop("programme", None)
        if (programme := self.programme_chosen) and "level" in cleaned:
            cleaned["teacher_options"] |= opening_options(programme, cleaned["level"])
        return cleaned


def _settings(programme: Programme) -> dict[str, str]:
    return {
        "scenario": programme.scenario,
        "level": str(programme.levels[0]),
        "rounds": str(len(programme.rounds)),
        "vat": "on" if programme.vat else "",
    }


def _with_programme(sent: QueryDict, programme: Programme | None) -> QueryDict:
    data = sent.copy()
    if programme:
        if data.get("preset") != programme.key:
            for name, value in _settings(programme).items():
                data[name] = value
        data["scenario"] = programme.scenario
    if "switch" in data and (programme or not data["switch"]):
        data["switch"] = data.get("scenario", "")
    return data
