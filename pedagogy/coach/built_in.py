"""The coach that needs no set-up: facts that the team can already read, then a question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from arena.scenarios.formulas import Facts, Scope, UnknownError, typeset
from common.languages import Text
from pedagogy.cards import LessonCard
from pedagogy.coach import reading
from pedagogy.debrief.explanation import Debrief

# A refusal is never reworded by a language model.
REFUSALS = {
    "hint": gettext_lazy(
        "Je n’aide pas à répondre à une situation : c’est le rôle de ses indices, qui ont un coût. "
        "Je peux parler de vos résultats."
    ),
    "mark": gettext_lazy("Je ne note pas, et rien de ce que vous m’écrivez n’entre dans un score."),
    "decision": gettext_lazy("Je ne décide pas à votre place."),
}
OPEN_QUESTIONS = (
    gettext_lazy("Quel chiffre de vos comptes permettrait de vérifier votre explication ?"),
    gettext_lazy("Qu’est-ce qui vous a le plus surpris dans ce tour ?"),
    gettext_lazy("Que voulez-vous vérifier avant de décider ?"),
)


class Setting(NamedTuple):
    debrief: Debrief
    facts: Facts
    # The texts of the situations that the asker has yet to answer. They are never repeated.
    open_situation: Sequence[str] = ()
    asked: Sequence[str] = ()  # The coach's earlier questions in this round.
    last_topic: str = ""


class Reply(NamedTuple):
    topic: str
    facts: str
    next_question: str
    concept: str = ""


def answer(text: str, setting: Setting) -> Reply:
    if setting.open_situation and reading.asks_for_a_hint(text, setting.open_situation):
        return _reply("hint", [REFUSALS["hint"]], OPEN_QUESTIONS[1:], setting)
    if reading.asks_for_a_mark(text):
        return _reply("mark", [REFUSALS["mark"]], OPEN_QUESTIONS[1:], setting)
    key, facts, questions, concept = _subject(text, setting)
    if reading.asks_for_a_decision(text):
        return _reply("decision", [REFUSALS["decision"], *facts], questions, setting, concept)
    if not key and "?" not in text and setting.last_topic in reading.topics():
        key, facts = (
            setting.last_topic,
            [_("Je ne sais pas juger cette phrase : confrontez-la à vos comptes.")],
        )
        questions = _questions(reading.topics()[key], setting)
    elif not key:
        facts = [
            _(
                "Je n’ai pas reconnu le sujet. Je sais parler de votre résultat, de vos ventes, de "
                "vos prix, de votre stock, de votre trésorerie et des notions du cours."
            )
        ]
    number = setting.debrief.round_number
    if any(int(other) != number for other in re.findall(r"\btour (\d{1,2})\b", text.lower())):
        facts.insert(
            0, _("Je ne connais que le tour %(number)s, le dernier clos.") % {"number": number}
        )
    return _reply(key, facts, questions, setting, concept)


def react(justification: str, setting: Setting) -> Reply:
    """Sets what the pupil wrote before deciding against what happened. It judges nothing."""
    _topic, facts, _questions, concept = _subject(justification, setting)
    questions = [
        _(
            "Qu’est-ce qui, dans ces faits, confirme votre raisonnement, et qu’est-ce qui le "
            "contredit ?"
        )
    ]
    if not reading.gives_a_reason(justification):
        questions.insert(
            0, _("Vous dites ce que vous faites. Quel effet en attendiez-vous, et pourquoi ?")
        )
    if not re.search(r"\d", justification):
        questions.insert(
            0,
            _(
                "Votre justification ne cite aucun chiffre. Lequel aurait pu l’étayer, ou la "
                "contredire ?"
            ),
        )
    facts = [_("Voici ce qui s’est passé ensuite."), *(facts or setting.debrief.happened[:2])]
    return _reply("justification", facts, questions, setting, concept)


def _subject(text: str, setting: Setting) -> tuple[str, list[str], list[str], str]:
    """The topic, what is known of it, the questions that it raises, and its card."""
    key = reading.topic_of(text)
    card = next(iter(reading.cards_named(text)), None)
    topic = reading.topics()[key] if key else None
    is_plain_talk = topic and card and card.key == topic.concept and topic.facts
    if card and (reading.asks_for_a_definition(text) or not is_plain_talk):
        return _card_subject(card, setting, with_idea=reading.asks_for_a_definition(text))
    if not key or not topic:
        return "", [], [], ""
    facts = [*_from_debrief(topic, setting.debrief), *_holding(topic.facts, setting.facts)]
    # To name the concept behind a symptom is what the third hint charges for.
    concept = "" if setting.open_situation else topic.concept
    return key, facts or [setting.debrief.happened[1]], _questions(topic, setting), concept


def _card_subject(
    card: LessonCard, setting: Setting, *, with_idea: bool
) -> tuple[str, list[str], list[str], str]:
    own = card.example_for(setting.facts)
    facts = [card.intuition] if with_idea or not own else []
    related = (topic for topic in reading.topics().values() if topic.concept == card.key)
    questions = [point.text for point in setting.debrief.watch if point.concept == card.key]
    questions += [text for topic in related for text in _questions(topic, setting)]
    questions.append(
        _("Lesquelles de vos décisions font bouger ce chiffre, et dans quel sens ?")
        if own
        else card.question
    )
    return (
        "card",
        [*facts, own] if own else facts,
        questions,
        card.key if card.kind == "concept" else "",
    )


def _from_debrief(topic: reading.Topic, debrief: Debrief) -> Sequence[str]:
    sales, result, lesson = debrief.happened
    return {
        "": (),
        "sales": (sales,),
        "result": (result, debrief.why.sentence),
        "forecast": (sales, lesson),
        "what_if": debrief.what_if.sentences if debrief.what_if else (),
        "luck": debrief.luck.sentences if debrief.luck else (),
    }[topic.from_debrief]


def _questions(topic: reading.Topic, setting: Setting) -> list[str]:
    if setting.open_situation:
        # A question picked from the team's figures would say where to look, as a hint does.
        return [each.text for each in topic.questions if each.when == "True"]
    return list(_holding(topic.questions, setting.facts))


def _holding(remarks: Iterable[reading.CoachRemark], facts: Facts) -> Iterator[str]:
    scope = Scope(facts)
    for remark in remarks:
        with suppress(UnknownError):
            if scope.value(remark.when):
                yield scope.text(remark.text)


def _reply(
    topic: str,
    facts: Iterable[Text],
    questions: Iterable[Text],
    setting: Setting,
    concept: str = "",
) -> Reply:
    watched = (point.text for point in setting.debrief.watch)
    candidates = [typeset(str(each)) for each in (*questions, *watched, *OPEN_QUESTIONS)]
    least_asked = min(candidates, key=setting.asked.count)
    return Reply(topic, typeset(" ".join(map(str, facts))), least_asked, concept)
