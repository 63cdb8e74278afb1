"""The words of the paid studies."""

from django.utils.translation import gettext_lazy as _

TITLES = {
    "study_market": _("Étude de marché"),
    "study_prices": _("Étude des prix"),
    "study_rivals": _("Étude de la concurrence"),
    "study_investment": _("Étude d’investissement"),
}
SUBJECTS = {
    "own": _("Votre entreprise"),
    "rivals": _("Moyenne des concurrents"),
    "machine": _("Une machine de plus"),
    "risks": _("Ce qui peut arriver : probabilité par tour"),
}
FIGURES = {
    "last_size": _("Marché potentiel du tour écoulé"),
    "own_demand": _("Demande qui vous a été adressée"),
    "next_size": _("Marché potentiel du tour suivant"),
    "reference": _("Prix jugé normal"),
    "threshold": _("Seuil psychologique"),
    "floor": _("Méfiance en dessous de"),
    "ceiling": _("Prix maximal accepté"),
    "elasticity": _("Sensibilité au prix"),
    "quality": _("Sensibilité à la qualité"),
    "loyalty": _("Fidélité"),
    "marketing": _("Sensibilité à la publicité"),
    "image": _("Sensibilité à l’image RSE"),
    "size_abroad": _("Taille de cette clientèle étrangère"),
    "budget": _("Budget marketing"),
    "perceived_quality": _("Qualité perçue"),
    "rse_image": _("Image RSE"),
    "cost": _("Prix d’achat"),
    "extra_sales": _("Ventes supplémentaires par trimestre"),
    "gain": _("Gain par trimestre, personnel et entretien payés"),
    "payback": _("Délai de récupération, en trimestres"),
}
