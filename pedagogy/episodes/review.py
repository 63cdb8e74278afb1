"""A finished play, as its review and its PDF tell it."""

from typing import NamedTuple

from django.utils.dates import MONTHS
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.engine.accounting.money import Cents, whole
from common.languages import Text
from pedagogy.episodes.record import PlayRecord, ReadSource
from pedagogy.episodes.replays import Prospect, Verdict
from pedagogy.episodes.script import DECISIONS, Decision, Episode, Option, Source
from pedagogy.episodes.skills import SKILLS, Skill

SHOWN_TO: Cents = 100_00


class Ruling(NamedTuple):
    name: Text
    tone: str
    meaning: Text


RULINGS: dict[Verdict, Ruling] = {
    "deserved": Ruling(
        gettext_lazy("Mérité"),
        "success",
        gettext_lazy("Un choix solide, que vous n’avez pas à regretter."),
    ),
    "unlucky": Ruling(
        gettext_lazy("Malchance"),
        "info",
        gettext_lazy(
            "Un choix solide, que le hasard a desservi. À votre place, il faudrait le refaire."
        ),
    ),
    "lucky": Ruling(
        gettext_lazy("Coup de chance"),
        "warning",
        gettext_lazy(
            "Avec vos aléas, ce choix ne vous a rien coûté. Un autre vaut pourtant mieux en "
            "moyenne."
        ),
    ),
    "lesson": Ruling(
        gettext_lazy("Leçon"),
        "error",
        gettext_lazy("Un autre choix valait mieux, en moyenne et dans les faits."),
    ),
}


class EpisodeNews(NamedTuple):
    number: int
    date: str
    text: str
    decision: int


class OptionReview(NamedTuple):
    option: Option
    figures: Prospect
    gap: Cents  # From the best mean.
    is_chosen: bool


class DecisionReview(NamedTuple):
    number: int
    decision: Decision
    skill: Skill
    ruling: Ruling
    options: list[OptionReview]
    news: list[EpisodeNews]
    sources: list[tuple[Source, bool]]  # Each with whether it was read.

    @property
    def chosen(self) -> OptionReview:
        return next(each for each in self.options if each.is_chosen)


def period_name(episode: Episode, number: int) -> str:
    """Round 0 is the last of the year before."""
    if episode.period == "month":
        return str(MONTHS[number]).capitalize() if number else _("Décembre précédent")
    year, quarter = divmod(number - 1, 4)
    return (
        _("Trimestre %(quarter)s, année %(year)s") % {"quarter": quarter + 1, "year": year + 1}
        if number
        else _("Trimestre précédent")
    )


def span_name(episode: Episode) -> str:
    return _("de l’année") if episode.period == "month" else _("des trois ans")


def decision_reviews(episode: Episode, record: PlayRecord) -> list[DecisionReview]:
    reviews, news = [], _news(episode, record)
    for index, (decision, step) in enumerate(zip(episode.decisions, record.steps, strict=True)):
        shown = {key: Prospect(*map(_rounded, each)) for key, each in step.prospects.items()}
        best = max(each.mean for each in shown.values())
        options = [
            OptionReview(option, shown[key], shown[key].mean - best, key == step.choice)
            for key, option in decision.options.items()
        ]
        sources = [
            (source, ReadSource(index, place) in record.readings)
            for place, source in enumerate(decision.sources)
        ]
        reviews.append(
            DecisionReview(
                index + 1,
                decision,
                SKILLS[decision.skill],
                RULINGS[step.judgement.verdict],
                options,
                [item for item in news if item.decision == index + 1],
                sources,
            )
        )
    return reviews


def epilogue(episode: Episode, record: PlayRecord) -> list[EpisodeNews]:
    """What no decision's page has told: the news from the last decision on."""
    return [item for item in _news(episode, record) if item.number >= DECISIONS]


def _news(episode: Episode, record: PlayRecord) -> list[EpisodeNews]:
    return [
        EpisodeNews(
            number, period_name(episode, number), text, episode.decision_behind(key, number)
        )
        for number, period in enumerate(record.periods)
        for key, text in period.told(episode).items()
    ]


def _rounded(amount: Cents) -> Cents:
    return whole(amount / SHOWN_TO) * SHOWN_TO
