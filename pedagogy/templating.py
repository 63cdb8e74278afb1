"""The filters and functions that this app gives to templates."""

from functools import lru_cache

from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from common.languages import language
from pedagogy.cards import LessonCard, link_terms
from pedagogy.situations.options import situation_options


def linked(text: str, but: LessonCard | None = None) -> SafeString:
    """Links each term to its card, in a new tab so that nothing typed is lost."""
    return _linked(str(text), but, language())


@lru_cache(maxsize=4096)  # Labels and helps come back on every page.
def _linked(text: str, but: LessonCard | None, code: str) -> SafeString:
    pieces = [
        format_html('<a class="term" href="{}" target="_blank">{}</a>', card_url(card), words)
        if card and card != but
        else escape(words)
        for words, card in link_terms(text)
    ]
    return mark_safe("".join(pieces))


def card_url(card: LessonCard) -> str:
    return reverse(card.kind, args=[card.key])


def paragraphs(text: str) -> list[str]:
    return text.split("\n\n")


FILTERS = {"card_url": card_url, "linked": linked, "paragraphs": paragraphs}
FUNCTIONS = {"situation_options": situation_options}
