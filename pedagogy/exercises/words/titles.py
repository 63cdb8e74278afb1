"""What each exercise is called."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _

from common.languages import Text

TITLES: Mapping[str, Text] = {
    "sort_charges": _("Trier les charges fixes et variables"),
    "sort_balance_sheet": _("Trier l’actif et le passif"),
    "income_statement": _("Compléter le compte de résultat"),
    "balance_sheet": _("Compléter le bilan"),
    "value_added": _("Calculer la valeur ajoutée"),
    "value_sharing": _("Répartir la valeur ajoutée"),
    "break_even": _("Calculer le seuil de rentabilité"),
    "depreciation": _("Amortir un matériel"),
    "vat": _("Déclarer la TVA"),
    "working_capital": _("Calculer le FRNG, le BFR et la trésorerie"),
    "caf": _("Calculer l’EBE et la CAF"),
    "full_cost": _("Calculer un coût complet"),
    "variances": _("Analyser l’écart sur chiffre d’affaires"),
    "note_profit": _("Corriger une note sur le résultat"),
    "note_break_even": _("Corriger une note sur le seuil de rentabilité"),
    "note_cash": _("Corriger une note sur la trésorerie"),
    "chart_costs": _("Placer les charges sur un graphique"),
    "chart_break_even": _("Placer le seuil de rentabilité sur un graphique"),
}
