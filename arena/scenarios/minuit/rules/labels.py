"""The words for the keys that Minuit posts to the books."""

from django.utils.translation import gettext_lazy as _

from common.languages import Text

LABELS: dict[str, Text] = {
    "bank_challenge": _("Défi de la Banque"),
    "plot": _("Achat d’un emplacement"),
    "building": _("Construction : %(subject)s"),
    "works": _("Travaux : %(subject)s"),
    "demolition": _("Démolition"),
    "venues_sold": _("Vente des salles"),
    "asset_removed": _("Sortie de l’actif"),
    "gala": _("Le Gala"),
    "insurer": _("Négociation avec l’assureur"),
    "hours_worked": _("%(subject)s\u00a0: heures faites"),
    "salaries": _("Salaires fixes du jour"),
    "upkeep": _("Entretien des salles"),
    "agios": _("Agios"),
    "duel": _("Passe de Minuit : %(subject)s"),
    "mission": _("Mission accomplie"),
    "signing_bonus": _("Prime de débauchage : %(subject)s"),
    "signing_bonus_refunded": _("Prime de débauchage rendue"),
    "artist_training": _("Formation : %(subject)s"),
    "troupe_training": _("Formation de la troupe"),
    "bonus": _("Prime : %(subject)s"),
    "takings": _("Recettes des salles"),
    "fees": _("Cachets des artistes"),
    "act_1": "%(subject)s",
    "act_2": _("%(subject)s — Acte II"),
    "act_3": _("%(subject)s — Acte III"),
}
