"""Five skills, scored from what a manager read and chose, never from how it turned out."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from pedagogy.episodes.record import Reading, Record
from pedagogy.episodes.script import Episode

AT_EASE = 0.7
UNDER_WAY = 0.4
INFORMATION = "information"


class Skill(NamedTuple):
    name: str
    meaning: str
    practice: str


SKILLS = {
    INFORMATION: Skill(
        "S’informer",
        "Consacrer son temps aux sources qui peuvent changer la décision.",
        "Avant d’ouvrir un dossier, demandez-vous quelle réponse vous ferait changer d’avis.",
    ),
    "diagnosing": Skill(
        "Diagnostiquer",
        "Trouver la cause, et les seuls chiffres qui comptent, avant d’agir.",
        "Écrivez deux explications rivales du problème, puis cherchez le fait qui les départage.",
    ),
    "uncertainty": Skill(
        "Décider dans l’incertitude",
        "Peser chaque risque par sa probabilité et par son coût.",
        "Chiffrez le mauvais cas et sa probabilité, puis comparez-les au prix de la protection.",
    ),
    "delays": Skill(
        "Anticiper les délais",
        "Agir assez tôt, et compter les effets qui viendront plus tard.",
        "Partez de la date du besoin, et remontez le calendrier jusqu’au dernier jour pour agir.",
    ),
    "revising": Skill(
        "Réviser son jugement",
        "Changer de cap quand les faits changent, et seulement alors.",
        "En décidant, notez le fait qui vous ferait revenir en arrière, et la date où le vérifier.",
    ),
}


class Standing(NamedTuple):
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
            return "Point fort"
        return "À consolider" if self.score >= UNDER_WAY else "À travailler"


def decisive_sources(episode: Episode) -> list[Reading]:
    return [
        Reading(index, place)
        for index, decision in enumerate(episode.decisions)
        for place, source in enumerate(decision.sources)
        if source.decisive
    ]


def standings(plays: Iterable[tuple[Episode, Record]]) -> dict[str, Standing]:
    """Over finished plays. A skill that none of them calls on is left out."""
    marks: dict[str, list[float]] = {key: [] for key in SKILLS}
    for episode, record in plays:
        marks[INFORMATION] += [each in record.readings for each in decisive_sources(episode)]
        for decision, step in zip(episode.decisions, record.steps, strict=True):
            marks[decision.skill].append(step.judgement.merit)
    return {
        key: Standing(SKILLS[key], fmean(values), values.count(1), len(values))
        for key, values in marks.items()
        if values
    }
