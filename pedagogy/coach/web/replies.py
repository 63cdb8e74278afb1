"""A stored exchange, as one reader gets it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from arena.engine.accounting.statements import FIGURES
from arena.models import Game
from common.languages import language, speaking
from common.wording import labelled
from pedagogy.cards import concepts
from pedagogy.coach.discretion import Problem, holds_an_answer, without_answers
from pedagogy.coach.models import Exchange
from pedagogy.coach.vocabulary import terms


class ShownReply(NamedTuple):
    language: str
    paragraphs: Sequence[str]
    question: str
    worded: str  # By a language model, in the asker's language.


def shown(exchange: Exchange, problems: Sequence[Problem] = ()) -> ShownReply:
    """What a teammate was told may happen to answer the reader's own `problems`."""
    facts, question, code = exchange.reply_in(language())
    with speaking(code):
        is_kept = code == exchange.language and not holds_an_answer(exchange.worded, problems)
        paragraphs = without_answers(facts, problems).split("\n")
    return ShownReply(code, paragraphs, question, exchange.worded if is_kept else "")


def links_of(exchange: Exchange, game: Game) -> list[tuple[str, str]]:
    """Each with its label."""
    term, links = terms().get(exchange.subject), []
    if card := concepts().get(exchange.concept) or (term and term.own_lesson):
        links.append((reverse(card.kind, args=[card.key]), labelled(_("Fiche"), card.name)))
    if term and term.key in FIGURES and exchange.round_number:
        query = {"tour": exchange.round_number}
        address = reverse("play:entries", args=[game.slug, term.key], query=query)
        links.append((address, _("Voir les écritures")))
    if term and term.page and game.economy_rules and exchange.topic != "situation":
        address = reverse(term.page, args=[game.slug, *filter(None, [term.statement])])
        links.append((address, _("Ouvrir la page")))
    return links
