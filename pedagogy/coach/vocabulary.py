"""What the coach can be asked about, and what it has to say of it, in the reader's language."""

from collections.abc import Mapping
from typing import Literal

from arena.economy.results.indicators import INDICATORS
from arena.engine.accounting.statements import FIGURES, STATEMENTS, Figure
from arena.engine.inputs.schema import Data, Item
from arena.scenarios.formulas import Formula, Prose, Template, typeset
from arena.words.statements import caption
from common.content import per_language, read_content
from pedagogy.cards import LessonCard, all_cards, concepts
from pedagogy.coach.phrasing import TEXTS, listed


class Term(Item):
    names: str  # The first is shown. One after a `~` counts only if nothing else is named.
    meaning: Prose = ""
    # Its figure, if it is no line of a statement: the movement of some accounts, or a fact.
    accounts: tuple[str, ...] = ()
    fact: str = ""
    unit: str = "euros"
    adds_up: bool = False  # Over the rounds.
    also: tuple[str, ...] = ()  # Terms whose figures go with its own.
    card: str = ""
    lever: str = ""
    topic: str = ""
    page: str = ""  # The name of a URL that takes the game's slug, and the `statement` if any.
    statement: str = ""
    lesson: LessonCard | None = None

    @property
    def line(self) -> Figure | None:
        if self.accounts:
            return Figure(self.key, "movements", 1, self.accounts)
        return FIGURES.get(self.key)

    @property
    def name(self) -> str:
        """As the team's pages have it."""
        if self.key in FIGURES:
            return caption(FIGURES[self.key])
        if self.statement:
            return caption(next(each for each in STATEMENTS if each.key == self.statement))
        if self.key in INDICATORS:
            return str(INDICATORS[self.key].label)
        return listed(self.names)[0]

    @property
    def own_lesson(self) -> LessonCard | None:
        """The card of the same name. To point to another is what a hint charges for."""
        return None if self.card else self.lesson

    @property
    def has_figure(self) -> bool:
        return bool(self.fact or self.line)

    @property
    def is_about_the_company(self) -> bool:
        return bool(self.has_figure or self.also or self.lever or self.topic or self.lesson)


class CoachRemark(Item):
    when: Formula = "True"
    text: Template


class Topic(Data):
    from_debrief: Literal["", "sales", "result", "forecast", "what_if", "luck", "watch"] = ""
    drivers: Prose = ""  # What moves it, in any company.
    facts: tuple[CoachRemark, ...] = ()
    questions: tuple[CoachRemark, ...] = ()


@per_language
def terms(code: str) -> Mapping[str, Term]:
    """The coach's own, then every card, so that a new card needs no entry here."""
    found = {}
    for key, fields in read_content(TEXTS / "terms.toml", code).items():
        found[key] = Term(key=key, lesson=concepts().get(fields.get("card", key)), **fields)
    for card in all_cards():
        key, names = f"{card.kind}.{card.key}", (card.name.replace(",", ""), *card.terms)
        found[key] = Term(key=key, names=", ".join(names), lesson=card)
    return found


@per_language
def topics(code: str) -> Mapping[str, Topic]:
    written = read_content(TEXTS / "topics.toml", code)
    return {key: Topic(**fields) for key, fields in written.items()}


@per_language
def _replies(code: str) -> Mapping[str, str]:
    return read_content(TEXTS / "replies.toml", code)


def say(key: str, **values: object) -> str:
    return typeset(_replies()[key].format(**values))
