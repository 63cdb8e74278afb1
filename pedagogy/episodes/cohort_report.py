"""What an animator reads, drawn from a cohort's tallies alone. No count leaves this module."""

from collections.abc import Mapping
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from django.utils.translation import gettext as _

from pedagogy.episodes import library
from pedagogy.episodes.models import Cohort, episode_of
from pedagogy.episodes.script import Decision, Episode
from pedagogy.episodes.skills import SKILLS, Skill
from pedagogy.episodes.tallies import FINISHERS, GROUP, MEMBERS

QUESTIONS = 3


class Band(IntEnum):
    MINORITY = 0
    HALF = 1
    MAJORITY = 2

    @property
    def label(self) -> str:
        return (_("moins de 40\u00a0%"), _("de 40 à 60\u00a0%"), _("plus de 60\u00a0%"))[self]

    @property
    def dots(self) -> str:
        return ("●○○", "●●○", "●●●")[self]


def band(count: int, people: int) -> Band:
    """Five of five reads like four, and none like one.

    The edges rise by two and three people a group. With others, such as thirds, a change of band
    between two visits would sometimes prove that a whole group had answered alike.
    """
    if 5 * count < 2 * people:
        return Band.MINORITY
    return Band.MAJORITY if 5 * count > 3 * people else Band.HALF


class Share(NamedTuple):
    label: str
    band: Band
    advice: str = ""


class ChoiceSpread(NamedTuple):
    number: int
    decision: Decision
    choices: list[Share]
    sound: Band
    informed: Band


class EpisodeReport(NamedTuple):
    key: str
    episode: Episode
    people: int
    spreads: list[ChoiceSpread]
    skills: dict[str, Share]

    @property
    def questions(self) -> list[ChoiceSpread]:
        """The decisions that went worst, and among those the ones that divided the group most."""

        def priority(spread: ChoiceSpread) -> tuple[Band, Band, Band]:
            return spread.sound, max(share.band for share in spread.choices), spread.informed

        return sorted(self.spreads, key=priority)[:QUESTIONS]


class CohortReport(NamedTuple):
    name: str
    members: int
    finishers: int
    episodes: list[EpisodeReport]
    waiting: list[Episode]

    @property
    def strong_skills(self) -> list[Skill]:
        return [SKILLS[key] for key, level in self._levels().items() if level >= Band.HALF + 0.5]

    @property
    def weak_skills(self) -> list[Skill]:
        return [SKILLS[key] for key, level in self._levels().items() if level <= Band.HALF - 0.5]

    @property
    def mixed_skills(self) -> list[Skill]:
        clear = self.strong_skills + self.weak_skills
        return [SKILLS[key] for key in self._levels() if SKILLS[key] not in clear]

    def _levels(self) -> dict[str, float]:
        # From the bands already shown, so that this summary tells nothing more about anyone.
        if not self.episodes:
            return {}
        return {key: fmean(each.skills[key].band for each in self.episodes) for key in SKILLS}


def report_of(cohort: Cohort) -> CohortReport:
    tallies = list(cohort.tallies.all())
    people = {tally.subject: tally.people for tally in tallies}
    shown = [
        _episode(tally.subject, episode_of(tally.edition_id), tally.people, tally.counts)
        for tally in tallies
        if tally.edition_id and tally.people >= GROUP
    ]
    return CohortReport(
        cohort.name,
        people.get(MEMBERS, 0),
        people.get(FINISHERS, 0),
        sorted(shown, key=lambda each: each.episode.order),
        [episode for key, episode in library.episodes().items() if key not in people],
    )


def _episode(key: str, episode: Episode, people: int, counts: Mapping[str, int]) -> EpisodeReport:
    def share(fact: str) -> Band:
        return band(counts.get(fact, 0), people)

    spreads = [
        ChoiceSpread(
            index + 1,
            decision,
            [
                Share(option.label, share(f"chose/{name}"), _advice(decision, name))
                for name, option in decision.options.items()
            ],
            share(f"sound/{index}"),
            share(f"informed/{index}"),
        )
        for index, decision in enumerate(episode.decisions)
    ]
    skills = {
        name: Share(str(skill.name), share(f"strong/{name}")) for name, skill in SKILLS.items()
    }
    return EpisodeReport(key, episode, people, spreads, skills)


def _advice(decision: Decision, option: str) -> str:
    if option not in (decision.advice, *decision.advice_if.values()):
        return ""
    return _("Conseillée selon les cas") if decision.advice_if else _("Conseillée")
