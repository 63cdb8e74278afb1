"""What a teacher may print a worksheet on."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.scenarios.exercises import ExerciseKey
from common.languages import Text


class Part(NamedTuple):
    exercise: ExerciseKey
    supposes: bool = True  # Every topic has such a part, as two teams may have the same books.
    level: int = 1  # From which it replaces the second part, so that a sheet fits its page.


class Topic(NamedTuple):
    title: Text
    level: int  # From which it is among the first offered.
    parts: tuple[Part, ...]

    def parts_at(self, level: int) -> list[Part]:
        first, *others = (part for part in self.parts if part.level <= level)
        return [first, *others[-1:]]


def _as_booked(exercise: ExerciseKey) -> Part:
    return Part(exercise, supposes=False)


TOPICS: Mapping[str, Topic] = {
    "charges": Topic(
        _("Charges fixes et variables"), 1, (Part("sort_charges"), Part("chart_costs"))
    ),
    "income_statement": Topic(
        _("Compte de résultat"),
        1,
        (_as_booked("income_statement"), Part("income_statement"), Part("note_profit", level=3)),
    ),
    "value_added": Topic(
        _("Valeur ajoutée et son partage"), 1, (_as_booked("value_added"), Part("value_sharing"))
    ),
    "balance_sheet": Topic(
        _("Bilan"), 1, (_as_booked("sort_balance_sheet"), Part("balance_sheet"))
    ),
    "break_even": Topic(
        _("Seuil de rentabilité"),
        2,
        (_as_booked("break_even"), Part("chart_break_even"), Part("note_break_even", level=4)),
    ),
    "depreciation": Topic(_("Amortissements"), 2, (Part("depreciation"),)),
    "vat": Topic(_("TVA"), 2, (_as_booked("vat"), Part("vat"))),
    "working_capital": Topic(
        _("FRNG, BFR et trésorerie"), 3, (_as_booked("working_capital"), Part("note_cash"))
    ),
    "caf": Topic(_("EBE et CAF"), 3, (_as_booked("caf"), Part("caf"))),
    "full_cost": Topic(_("Coût complet"), 3, (_as_booked("full_cost"), Part("full_cost"))),
    "variances": Topic(_("Écarts sur chiffre d’affaires"), 4, (Part("variances"),)),
}
