from collections.abc import Collection, Sequence
from secrets import token_hex
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from arena.models import Seat
from arena.models.people import NAME_LENGTH
from common.web.forms import NameField, require_consent
from common.wording import all_of, quoted
from dashboard.meeting.models import REMARK_LENGTH, Presence
from dashboard.meeting.options import LEVELS, Criterion
from dashboard.meeting.sheets import REMARK, field_name

MOST_WEIGHT = 100


class JurorForm(forms.Form):
    name = NameField(label=gettext_lazy("Nom du juré"), max_length=NAME_LENGTH)


class SeminarJurorForm(JurorForm):
    hears_all_markets = forms.BooleanField(
        label=gettext_lazy("Peut noter dans tous les marchés, avec un seul lien"), required=False
    )


class PresenceForm(forms.Form):
    status = forms.ChoiceField(
        choices=[("", gettext_lazy("Selon les fiches du jury")), *Presence.Status.choices],
        required=False,
        show_hidden_initial=True,  # So that a page left open undoes nothing of a colleague's.
    )


class RemarkField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class SheetForm(forms.Form):
    """Each field goes back with the value that it was drawn with, which tells what has changed."""

    page = forms.RegexField(r"\A[0-9a-f]{16}\Z", widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        rubric: Sequence[Criterion],
        members: Sequence[Seat],
        values: dict[str, str],
    ) -> None:
        super().__init__(data, initial=values | {"page": token_hex(8)})
        choices = [("", ""), *((str(level), "") for level in range(len(LEVELS)))]
        for each in rubric:
            for seat_id in [seat.pk for seat in members] if each.is_individual else [None]:
                self.fields[field_name(each.key, seat_id)] = forms.ChoiceField(
                    choices=choices, required=False, show_hidden_initial=True
                )
        self.fields[REMARK] = RemarkField(
            label=_("Vos remarques, que seuls les enseignants lisent"),
            max_length=REMARK_LENGTH,
            required=False,
            show_hidden_initial=True,
            widget=forms.Textarea({"rows": 3}),
        )

    @property
    def is_outdated(self) -> bool:
        """The rubric or the team has changed since the page that sent this was drawn."""
        drawn = {name for name in self.data if name.startswith("initial-")}
        return drawn != {field.html_initial_name for field in self.visible_fields()}


class RubricForm(forms.Form):
    def __init__(self, data: Any, criteria: Sequence[Criterion], marked: Collection[str]) -> None:
        """`marked` has the keys of the criteria that a juror has used."""
        super().__init__(data)
        self.criteria, self.marked = criteria, marked
        for each in criteria:
            self.fields |= {
                f"{each.key}_label": NameField(
                    label=_("Critère"), max_length=80, required=False, initial=each.label
                ),
                f"{each.key}_weight": forms.IntegerField(
                    label=pgettext("of a criterion", "Coefficient"),
                    min_value=0,
                    max_value=MOST_WEIGHT,
                    required=False,
                    initial=each.weight if each.label else None,
                ),
                f"{each.key}_hint": NameField(
                    label=_("Ce que le jury attend"),
                    max_length=200,
                    required=False,
                    initial=each.hint,
                ),
                f"{each.key}_is_individual": forms.BooleanField(
                    label=_("Noté pour chaque élève"), required=False, initial=each.is_individual
                ),
            }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        rubric = [self._adjusted(each) for each in self.criteria]
        if not any(each.weight for each in rubric):
            raise forms.ValidationError(_("Donnez un coefficient à un critère au moins."))
        if changed := [
            quoted(old.label)
            for old, new in zip(self.criteria, rubric, strict=True)
            if old.weight and old.key in self.marked
            if not new.weight or (old.label, old.is_individual) != (new.label, new.is_individual)
        ]:
            require_consent(
                self,
                _(
                    "Le jury a déjà noté %(criteria)s. Un critère renommé garde ses notes. Celles "
                    "d’un critère retiré, ou qui passe de l’équipe à l’élève ou l’inverse, ne "
                    "comptent plus."
                )
                % {"criteria": all_of(changed)},
                _("Modifier la grille quand même"),
            )
        return {"rubric": rubric}

    def _adjusted(self, old: Criterion) -> Criterion:
        parts = ("label", "hint", "weight", "is_individual")
        label, hint, weight, is_individual = (self.cleaned_data[f"{old.key}_{p}"] for p in parts)
        if weight and not label:
            self.add_error(
                f"{old.key}_label", _("Nommez ce critère, ou mettez son coefficient à 0.")
            )
        if label and weight is None:
            self.add_error(
                f"{old.key}_weight", _("Saisissez un coefficient, ou 0 pour retirer ce critère.")
            )
        usual = Criterion(key=old.key)
        return Criterion(
            key=old.key,
            weight=weight or 0,
            is_individual=is_individual,
            own_label="" if label == usual.label else label,
            own_hint=None if hint == usual.hint else hint,
        )
