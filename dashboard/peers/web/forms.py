from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.models import Seat
from dashboard.peers.models import TOP_RATING
from dashboard.reports.web.forms import BoundedNumberField


class SettingsForm(forms.Form):
    peer_weight = BoundedNumberField(
        Decimal(0),
        Decimal(100),
        "1",
        label=gettext_lazy("Poids des pairs, en %"),
        help_text=gettext_lazy("À 0, les évaluations vous informent et ne changent aucune note."),
    )
    peer_floor = BoundedNumberField(
        Decimal(0), Decimal(100), "1", label=gettext_lazy("Facteur le plus bas, en %")
    )
    peer_ceiling = BoundedNumberField(
        Decimal(100),
        Decimal(200),
        "1",
        label=gettext_lazy("Facteur le plus haut, en %"),
        help_text=gettext_lazy("100\u00a0% est une contribution égale à celle des autres."),
    )


class RatingsForm(forms.Form):
    """It always starts empty: a teammate may be at the same screen."""

    def __init__(self, data: Any, seat: Seat, members: Iterable[Seat]) -> None:
        super().__init__(data)
        for member in members:
            self.fields[str(member.pk)] = forms.TypedChoiceField(
                label=_("%(name)s (vous)") % {"name": member} if member == seat else member.name,
                choices=[(n, n) for n in range(TOP_RATING + 1)],
                coerce=int,
                widget=forms.RadioSelect,
            )

    @property
    def points(self) -> dict[int, int]:
        return {int(seat): points for seat, points in self.cleaned_data.items()}
