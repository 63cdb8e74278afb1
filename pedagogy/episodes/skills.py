"""Five skills, scored from what a manager read and chose, never from how it turned out."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.languages import Text
from pedagogy.episodes.record import PlayRecord, ReadSource
from pedagogy.episodes.script import Episode

AT_EASE = 0.7
UNDER_WAY = 0.4
INFORMATION = "information"


class Skill(NamedTuple):
    name: Text
    meaning: Text
    practice: Text


SKILLS = {
    INFORMATION: Skill(
        gettext_lazy("S’informer"),
        gettext_lazy("Consacrer son temps aux sources qui peuvent changer la décision."),
        gettext_lazy(
            "Avant d’ouvrir un dossier, demandez-vous quelle réponse vous ferait changer d’avis."
        ),
    ),
    "diagnosing": Skill(
        gettext_lazy("Diagnostiquer"),
        gettext_lazy("Trouver la cause, et les seuls chiffres qui comptent, avant d’agir."),
        gettext_lazy(
            "Écrivez deux explications rivales du problème, puis cherchez le fait qui les "
            "départage."
        ),
    ),
    "uncertainty": Skill(
        gettext_lazy("Décider dans l’incertitude"),
        gettext_lazy("Peser chaque risque par sa probabilité et par son coût."),
        gettext_lazy(
            "Chiffrez le mauvais cas et sa probabilité, puis comparez-les au prix de la protection."
        ),
    ),
    "delays": Skill(
        gettext_lazy("Anticiper les délais"),
        gettext_lazy("Agir assez tôt, et compter les effets qui viendront plus tard."),
        gettext_lazy(
            "Partez de la date du besoin, et remontez le calendrier jusqu’au dernier jour pour "
            "agir."
        ),
    ),
    "revising": Skill(
        gettext_lazy("Réviser son jugement"),
        gettext_lazy("Changer de cap quand les faits changent, et seulement alors."),
        gettext_lazy(
            "En décidant, notez le fait qui vous ferait revenir en arrière, et la date où le "
            "vérifier."
        ),
    ),
}


class SkillLevel(NamedTuple):
    skill: Skill
    score: float
    successes: int
    occasions: int

    @property
    def is_strong(self) -> bool:
        return self.score >= AT_EASE

    @property
    def level(self) -> str:
        if self.is_strong:
            return _("Point fort")
        return _("À consolider") if self.score >= UNDER_WAY else _("À travailler")


def decisive_sources(episode: Episode) -> list[ReadSource]:
    return [
        ReadSource(index, place)
        for index, decision in enumerate(episode.decisions)
        for place, source in enumerate(decision.sources)
        if source.decisive
    ]


def standings(plays: Iterable[tuple[Episode, PlayRecord]]) -> dict[str, SkillLevel]:
    """Over finished plays. A skill that none of them calls on is left out."""
    marks: dict[str, list[float]] = {key: [] for key in SKILLS}
    for episode, record in plays:
        marks[INFORMATION] += [each in record.readings for each in decisive_sources(episode)]
        for decision, step in zip(episode.decisions, record.steps, strict=True):
            marks[decision.skill].append(step.judgement.merit)
    return {
        key: SkillLevel(SKILLS[key], fmean(values), values.count(1), len(values))
        for key, values in marks.items()
        if values
    }
