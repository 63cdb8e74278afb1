"""What may go to a language model, and what may come back from it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from common.content import per_language, read_content
from common.names import bare_words
from common.numbers import marks
from pedagogy.coach.models import Exchange
from pedagogy.coach.phrasing import TEXTS
from pedagogy.coach.reading import cards_named, quotes

LONGEST_REPLY = 900


@per_language
def _words(code: str) -> Mapping[str, str]:
    return read_content(TEXTS / "model.toml", code)


def instructions() -> str:
    return _words()["instructions"]


def without_names(text: str, names: Iterable[str]) -> str:
    """Any word of any of the names, however it is accented or capitalised, and e-mail addresses."""
    someone, particles = _words()["someone"], _words()["particles"].split()
    parts = {part for name in names for part in bare_words(name).split()}.difference(particles)

    def masked(word: re.Match[str]) -> str:
        return someone if bare_words(word[0]) in parts else word[0]

    text = re.sub(r"\S+@\S+", someone, unicodedata.normalize("NFC", text))
    return re.sub(r"[^\W\d_]+", masked, text)


def verdict(reply: str, facts: str, exchange: Exchange) -> Exchange.Wording:
    """`facts` is what the model was told to be true. A pupil's own figures are not among them."""
    if not _figures(reply) <= _figures(facts, also_bare=True):
        return Exchange.Wording.FIGURE
    if quotes(reply, instructions()):  # A small model recites them.
        return Exchange.Wording.FORM
    if re.search(_words()["advice"], " ".join(reply.lower().split())):
        return Exchange.Wording.ADVICE
    known = cards_named(f"{facts} {exchange.question}")
    if exchange.spares_hints and not cards_named(reply) <= known:
        return Exchange.Wording.HINT
    if not reply.rstrip('»”"* \u00a0').endswith("?") or len(reply) > LONGEST_REPLY:
        return Exchange.Wording.FORM
    return Exchange.Wording.MODEL


def _figures(text: str, *, also_bare: bool = False) -> set[tuple[str, str]]:
    """Each number with its unit, so that 59 units do not pass for 59 €."""
    words, thousands = _words(), unicodedata.normalize("NFKC", marks()[0])
    spelt = re.finditer(rf"\b(?:{words['number_words']})\b", bare_words(text))
    found = {(match[0], "") for match in spelt}
    text = unicodedata.normalize("NFKC", text).lower()
    text = re.sub(rf"\b{words['percent']}\b", "%", re.sub(rf"{words['euros']}\b", "€", text))
    figure = (
        rf"(€?)(\d{{1,3}}(?:{re.escape(thousands)}\d{{3}})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*)"
        r" ?(€|%|k€?|m€|m\b)?"
    )
    for before, digits, after in re.findall(figure, text):
        digits = digits.replace(thousands, "").replace(".", ",")
        if re.fullmatch(r"\d+,\d\d?", digits):
            digits = digits.rstrip("0").rstrip(",")
        found.add((digits, after + before))
    return found | {(digits, "") for digits, _ in found} if also_bare else found
