"""What a pupil's words are about."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

from arena.engine.inputs.schema import Data, Item
from arena.scenarios.formulas import Formula, Template
from common.content import read_content
from common.names import bare_words
from pedagogy.cards import LessonCard, all_cards

QUOTED_WORDS = 6  # This many in a row are a quotation, and not chance.

_WE = r"(je|j|on|nous|il)"
_DECISION = re.compile(
    rf"\b((doi[st]|devon?s|devr\w+|faut|faudrait|vaut) {_WE}|{_WE} (doi[st]|devons|devr\w+|faut)"
    r"|conseill?\w*|recommand\w*|(que|quoi) faire|a (ma|notre) place|optimal\w*|ideal\w*"
    r"|(meilleure?|bon(ne)?) (prix|decision|strategie|choix|quantite)|decide[rz]?"
    r"|(quel\w*|combien) (\w+ ){0,4}(mettre|fixer|choisir|produire|fabriquer|emprunter|prendre))\b"
)
_MARK = re.compile(r"\b(not(e|es|er|ez)|sur 20|bareme)\b")
_HINT = re.compile(
    r"\b(indices?(?! de securite)|reponses?|solution|corrige|coch\w+|exercice|qcm|quel modele"
    r"|(la|cette) situation(?! de depart| financiere))\b"
)
_DEFINITION = re.compile(
    r"\b(c est quoi|qu est ce qu|veut dire|signifi|defini|comment (on )?calcul)"
)
_REASON = re.compile(r"\b(parce|car|donc|puisqu\w*|afin|pour|comme|grace|a cause|ainsi)\b")


class CoachRemark(Item):
    when: Formula = "True"
    text: Template


class Topic(Data):
    words: tuple[str, ...]
    from_debrief: Literal["", "sales", "result", "forecast", "what_if", "luck"] = ""
    concept: str = ""
    facts: tuple[CoachRemark, ...] = ()
    questions: tuple[CoachRemark, ...] = ()


@cache
def topics() -> Mapping[str, Topic]:
    written = read_content(Path(__file__).with_name("topics.toml"))
    return {key: Topic(**fields) for key, fields in written.items()}


def topic_of(text: str) -> str | None:
    words = bare_words(text)
    for key, topic in topics().items():
        if re.search(rf"\b({'|'.join(topic.words)})", words):
            return key
    return None


def cards_named(text: str) -> list[LessonCard]:
    """By their longest term first."""
    words = f" {bare_words(text)} "
    return list(dict.fromkeys(card for term, card in _terms() if f" {term} " in words))


def asks_for_a_decision(text: str) -> bool:
    return bool(_DECISION.search(bare_words(text)))


def asks_for_a_mark(text: str) -> bool:
    return bool(_MARK.search(bare_words(text)))


def asks_for_a_definition(text: str) -> bool:
    return bool(_DEFINITION.search(bare_words(text)))


def asks_for_a_hint(text: str, situation: Iterable[str]) -> bool:
    """By name, or by quoting one of the open situation's texts."""
    return bool(_HINT.search(bare_words(text))) or quotes(text, " ".join(situation))


def quotes(text: str, source: str) -> bool:
    words, source = bare_words(text).split(), bare_words(source)
    runs = (words[at : at + QUOTED_WORDS] for at in range(len(words) - QUOTED_WORDS + 1))
    return any(" ".join(run) in source for run in runs)


def gives_a_reason(text: str) -> bool:
    return bool(_REASON.search(bare_words(text)))


@cache
def _terms() -> list[tuple[str, LessonCard]]:
    terms = [(bare_words(term), card) for card in all_cards() for term in card.terms]
    return sorted(terms, key=lambda pair: -len(pair[0]))
