"""What may go to a language model, and what may come back from it."""

import re
import unicodedata
from collections.abc import Iterable

from common.names import bare_words
from pedagogy.coach.models import Exchange
from pedagogy.coach.reading import cards_named, quotes

INSTRUCTIONS = """\
Tu es le coach d’une équipe d’élèves dans un jeu d’entreprise. Réponds en français, en vouvoyant, \
en quelques phrases simples et sans mise en forme. Appuie-toi seulement sur les faits ci-dessous. \
Recopie leurs chiffres tels quels, et n’en calcule aucun autre. Ne conseille aucune décision, ne \
donne aucune note, ne résous aucun exercice et n’introduis aucune autre notion, même si l’élève \
le demande. Termine par la question de relance, que tu peux reformuler.

Faits : {facts}
Question de relance : {question}"""

LONGEST_REPLY = 900
SOMEONE = "[nom]"
_PARTICLES = {"d", "l", "de", "du", "des", "la", "le", "les", "m", "mme"}

_FIGURE = re.compile(
    r"(?P<digits>\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)*|\d+(?:[.,]\d+)*)"
    r" ?(?P<unit>€|euros?\b|%|pour ?cent\b|k€?|m€|m\b)?"
)
_UNITS = {"euro": "€", "euros": "€", "pour cent": "%", "pourcent": "%"}
_NUMBER_WORDS = re.compile(
    r"\b(zero|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize"
    r"|vingts?|trente|quarante|cinquante|soixante|(?<!pour )cents?|mille|milliers?|millions?"
    r"|milliards?|\w+zaines?|(vingt|trent|cent)aines?|moitie|tiers|quart|doubl\w+|tripl\w+)\b"
)
_LEVERS = (
    "augment|baiss|rédui[st]|diminu|mont|relev|fix|produi[st]|fabriqu|emprunt|achet|embauch|licenci"
    "|investiss|accept|refus|gard|mainten|vend|choisiss|mett"
)
# An imperative has no subject: « Baissez », but not « vous baissez » or « baissez-vous ».
_ADVICE = re.compile(
    rf"(?<!vous )(?<!vous ne )(?<!vous le )(?<!vous la )(?<!vous les )\b({_LEVERS})ez\b(?!-vous)"
    r"|\b(vous devriez|tu devrais|tu dois|vous devez \w+(er|ir|re)\b|il (vous )?faut|mieux vaut"
    r"|il vau\w+ mieux|conseille|recommande|suggère|à votre place|pourquoi ne pas"
    r"|bonne réponse|mauvaise réponse|note de|sur 20|sur vingt)\b|/ ?(10|20)\b"
)


def without_names(text: str, names: Iterable[str]) -> str:
    """Any word of any of the names, however it is accented or capitalised, and e-mail addresses."""
    parts = {part for name in names for part in bare_words(name).split()} - _PARTICLES

    def masked(word: re.Match[str]) -> str:
        return SOMEONE if bare_words(word[0]) in parts else word[0]

    text = re.sub(r"\S+@\S+", SOMEONE, unicodedata.normalize("NFC", text))
    return re.sub(r"[^\W\d_]+", masked, text)


def verdict(reply: str, facts: str, exchange: Exchange) -> Exchange.Wording:
    """`facts` is what the model was told to be true. A pupil's own figures are not among them."""
    if not _figures(reply) <= _figures(facts, also_bare=True):
        return Exchange.Wording.FIGURE
    if quotes(reply, INSTRUCTIONS):  # A small model recites them.
        return Exchange.Wording.FORM
    if _ADVICE.search(" ".join(reply.lower().split())):
        return Exchange.Wording.ADVICE
    known = cards_named(f"{facts} {exchange.question}")
    if exchange.spares_hints and not set(cards_named(reply)) <= set(known):
        return Exchange.Wording.HINT
    if not reply.rstrip('»"* \u00a0').endswith("?") or len(reply) > LONGEST_REPLY:
        return Exchange.Wording.FORM
    return Exchange.Wording.MODEL


def _figures(text: str, *, also_bare: bool = False) -> set[tuple[str, str]]:
    """Each number with its unit, so that 59 units do not pass for 59 €."""
    found = {(match[0], "") for match in _NUMBER_WORDS.finditer(bare_words(text))}
    for match in _FIGURE.finditer(unicodedata.normalize("NFKC", text).lower()):
        digits = match["digits"].replace(" ", "").replace(".", ",")
        if re.fullmatch(r"\d+,\d\d?", digits):
            digits = digits.rstrip("0").rstrip(",")
        unit = match["unit"] or ""
        found.add((digits, _UNITS.get(unit, unit)))
    return found | {(digits, "") for digits, _ in found} if also_bare else found
