"""A team's studies, in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from arena.engine.inputs.families import Trait
from arena.engine.inputs.parameters import Economy
from arena.engine.market.studies import Finding, customer_profile

_TITLES = {
    "study_market": _("Étude de marché"),
    "study_prices": _("Étude des prix"),
    "study_rivals": _("Étude de la concurrence"),
    "study_investment": _("Étude d’investissement"),
}
_SUBJECTS = {
    "own": _("Votre entreprise"),
    "rivals": _("Moyenne des concurrents"),
    "machine": _("Une machine de plus"),
    "risks": _("Ce qui peut arriver : probabilité par tour"),
}
_FIGURES = {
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
    "budget": _("Budget marketing"),
    "perceived_quality": _("Qualité perçue"),
    "rse_image": _("Image RSE"),
    "cost": _("Prix d’achat"),
    "extra_sales": _("Ventes supplémentaires par trimestre"),
    "gain": _("Gain par trimestre, personnel et entretien payés"),
    "payback": _("Délai de récupération, en trimestres"),
}


class Study(NamedTuple):
    key: str
    title: str
    round_number: int
    subjects: Mapping[str, Sequence[tuple[str, Finding]]]  # Each finding with its label.
    profile: Mapping[Trait, float]


def studies_of(economy: Economy, details: Iterable[Mapping[str, Any]]) -> list[Study]:
    """From each closed round's details, oldest first, to its studies, newest first."""
    return [
        _study(economy, key, number, [Finding(*each) for each in findings])
        for number, closed in reversed([*enumerate(details, 1)])
        for key, findings in closed["studies"].items()
    ]


def _study(economy: Economy, key: str, number: int, findings: Sequence[Finding]) -> Study:
    """Release 0.1.0 stored words in place of keys: what is not a key is shown as it is."""
    names: Mapping[str, object] = _SUBJECTS
    if key in ("study_market", "study_prices"):
        names = {**names, **{name: segment.name for name, segment in economy.segments.items()}}
    subjects: dict[str, list[tuple[str, Finding]]] = {}
    for finding in findings:
        label = _FIGURES.get(finding.figure, finding.figure)
        if finding.subject == "risks" and finding.figure in economy.events:
            label = economy.events[finding.figure].title
        subject = str(names.get(finding.subject, finding.subject))
        subjects.setdefault(subject, []).append((str(label), finding))
    return Study(key, str(_TITLES[key]), number, subjects, customer_profile(findings))
