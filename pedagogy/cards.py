"""The concept cards and decision models, open to anyone."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from arena.engine.inputs.schema import Data
from arena.scenarios.formulas import Facts, Formula, Prose, Scope, Template, UnknownError
from common.content import per_language, read_folder
from common.languages import Text
from common.names import bare_words

Axis = Literal["finance", "marketing", "production", "analysis", "strategy", "decision", "risk"]
Kind = Literal["concept", "model"]

AXES: Mapping[Axis, Text] = {
    "finance": _("Finance"),
    "marketing": _("Marketing"),
    "production": _("Production"),
    "analysis": _("Analyse"),
    "strategy": _("Stratégie"),
    "decision": _("Décision"),
    "risk": _("Risque"),
}

Lines = Annotated[tuple[Prose, ...], Field(min_length=1)]


class LessonCard(Data):
    key: str
    kind: Kind
    position: int  # In reading order.
    name: Prose
    axis: Axis
    question: Prose  # The manager's question that it answers.
    intuition: Prose
    method: Lines
    formulas: Lines
    mistakes: Lines
    prerequisites: tuple[str, ...]  # Concepts, for a model too.
    terms: Lines  # The words under which it appears in texts.
    example: Prose
    own_example: Template
    own_when: Formula = "True"
    let: dict[str, Formula] = {}  # Names that `own_example` may use.

    def __hash__(self) -> int:
        return hash((self.kind, self.key))

    def example_for(self, facts: Facts) -> str | None:
        """The example on the reader's company, or None if it has no meaning there yet."""
        scope = Scope(facts, self.let)
        try:
            return scope.text(self.own_example) if scope.holds(self.own_when) else None
        except UnknownError:
            return None


class TextSpan(NamedTuple):
    text: str
    card: LessonCard | None


@per_language
def concepts(language: str) -> Mapping[str, LessonCard]:
    return _load("concept", language)


@per_language
def decision_models(language: str) -> Mapping[str, LessonCard]:
    return _load("model", language)


def search(query: str) -> list[LessonCard]:
    """The cards that hold every word, whatever the case and accents; those named by it first."""
    words = bare_words(query).split()
    named, mentioned = [], []
    for card, title, body in _index():
        if all(f" {word}" in title for word in words):
            named.append(card)
        elif all(f" {word}" in body for word in words):
            mentioned.append(card)
    return named + mentioned


def link_terms(text: str) -> Iterator[TextSpan]:
    """`text` in pieces, with its card on the first mention of each."""
    cards, pattern = _terms()
    done, linked = 0, set()
    for match in pattern.finditer(text):
        card = cards[match.lastindex - 1] if match.lastindex else None
        if card and card not in linked:
            linked.add(card)
            yield TextSpan(text[done : match.start()], None)
            yield TextSpan(match[0], card)
            done = match.end()
    yield TextSpan(text[done:], None)


def _load(kind: Kind, language: str) -> dict[str, LessonCard]:
    folder = settings.RESOURCES_DIR / "fixtures" / f"{kind}s"
    cards = [
        LessonCard(key=key, kind=kind, **fields)
        for file in read_folder(folder, language).values()
        for key, fields in file.items()
    ]
    return {card.key: card for card in sorted(cards, key=lambda card: card.position)}


def all_cards() -> list[LessonCard]:
    return [*concepts().values(), *decision_models().values()]


@per_language
def _index(language: str) -> list[tuple[LessonCard, str, str]]:
    def words(*texts: str) -> str:
        return " " + bare_words(" ".join(texts))

    index = []
    for card in all_cards():
        title = words(card.name, *card.terms)
        body = words(title, card.question, card.intuition, *card.method, *card.formulas)
        index.append((card, title, body))
    return index


@per_language
def _terms(language: str) -> tuple[list[LessonCard], re.Pattern[str]]:
    terms = sorted(
        ((term, card) for card in all_cards() for term in card.terms),
        key=lambda pair: -len(pair[0]),
    )
    # An acronym keeps its case, so that « TRI » is a term and « tri » is not.
    groups = [
        f"({re.escape(term)})" if term.isupper() else f"((?i:{re.escape(term)}))"
        for term, _ in terms
    ]
    return [card for _, card in terms], re.compile(rf"\b(?:{'|'.join(groups)})\b")
