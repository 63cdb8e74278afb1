"""What a pupil's question asks, and about what. It may be in any language that the coach has."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz, process

from common.content import per_language
from common.languages import LANGUAGES, language, speaking
from pedagogy.cards import LessonCard, all_cards
from pedagogy.coach.mentions import Mention, Names
from pedagogy.coach.phrasing import Speller, phrasing_of, plain, spaced
from pedagogy.coach.vocabulary import terms

QUOTED_WORDS = 6  # This many in a row are a quotation, and not chance.
# A question with the cues of several aims has the first.
AIMS = ("why", "method", "future", "effect", "where", "decision", "figure", "meaning")
CLOSE_ENOUGH = 70  # Out of 100, for a name to be offered as a choice.


class Reading(NamedTuple):
    cues: frozenset[str]
    aim: str  # Empty if nothing says.
    subjects: Sequence[str]  # Keys of terms, the likeliest first.
    is_loose: bool  # No subject was plainly named.
    guesses: Sequence[str]  # If there is no subject.
    round_number: int | None
    is_ambiguous: bool = False
    is_bare: bool = False  # It has only the small words of a follow-up, such as « et pourquoi ? ».


class _Lexicon(NamedTuple):
    names: Names
    speller: Speller


def read(text: str, own_names: Sequence[tuple[str, str]] = (), units: str = "") -> Reading:
    """`own_names` pairs terms with a scenario's words for them. `units` is what it sells."""
    readings = []
    for code in _likeliest_languages(plain(text).split()):
        with speaking(code):
            readings.append(_read(text, own_names, units))
        if readings[-1].subjects:
            return readings[-1]
    return readings[0]


def _read(text: str, own_names: Sequence[tuple[str, str]], units: str) -> Reading:
    phrasing, (names, speller) = phrasing_of(language()), _lexicon()
    nouns = set(plain(units).split()) - phrasing.fillers - names.words

    def in_full(words: Iterable[str]) -> list[str]:
        return phrasing.in_full(phrasing.unit_word if each in nouns else each for each in words)

    own = Names(phrasing)
    for key, name in own_names:
        own.add(key, " ".join(in_full(plain(name).split())))
    spellers = Speller(phrasing, own.words - speller.known | nouns, ()), speller
    words = (_mended(word, *spellers) for word in in_full(phrasing.words_of(text)))
    sentence = spaced(in_full(" ".join(words).split()))
    kept = phrasing.asides.sub(lambda aside: " " * aside[0].count(" "), sentence)
    mentions = names.mentions(kept[1:-1].split(" "), [own])
    guesses = [] if mentions else _guesses(kept.split(), speller)
    found = {name: match for name, cue in phrasing.cues.items() if (match := cue.search(sentence))}
    if cue := found.get("situation"):  # Not in « résultat de l’exercice ».
        last = sentence.count(" ", 1, cue.end() - 1)
        if any(last in each.places and len(each.places) > 1 for each in mentions):
            del found["situation"]
    aim = next((each for each in AIMS if each in found), "")
    asked_at = sentence.count(" ", 1, found[aim].start()) if aim else 0
    numbered = re.search(rf" {phrasing.round_word} (\d\d?) ", sentence)
    mentions = _by_weight(mentions, asked_at, aim)
    is_ambiguous = bool(mentions) and len(mentions[0].keys) > 1
    small = (phrasing.cue_words | phrasing.other_words) - {phrasing.unit_word}
    return Reading(
        cues=frozenset(found),
        aim=aim,
        subjects=[] if is_ambiguous else [*dict.fromkeys(each.keys[0] for each in mentions)],
        is_loose=all(each.is_loose for each in mentions),
        guesses=mentions[0].keys if is_ambiguous else guesses,
        round_number=int(numbered[1]) if numbered else None,
        is_ambiguous=is_ambiguous,
        is_bare=all(word in small for word in kept.split() if word.isalpha()),
    )


def cards_named(text: str) -> set[LessonCard]:
    words = spaced([plain(text)])
    return {card for card in all_cards() if any(f" {plain(t)} " in words for t in card.terms)}


def quotes(text: str, source: str) -> bool:
    words, source = plain(text).split(), plain(source)
    runs = (words[at : at + QUOTED_WORDS] for at in range(len(words) - QUOTED_WORDS + 1))
    return any(" ".join(run) in source for run in runs)


def _mended(word: str, scenarios: Speller, general: Speller) -> str:
    if word in general.known:
        return word
    mended = scenarios.mended(word)
    return mended if scenarios.knows(mended) else general.mended(word)


def _by_weight(mentions: Sequence[Mention], asked_at: int, aim: str) -> list[Mention]:
    """What follows « pourquoi » is the question, and what comes before it a preamble."""

    def weight(mention: Mention) -> tuple[bool, bool, int]:
        return mention.is_loose, mention.place < asked_at, abs(mention.place - asked_at)

    if not mentions:
        return []
    first, *others = sorted(mentions, key=weight)
    is_preamble = aim == "why" and first.place < asked_at
    return [first, *(m for m in others if not m.is_loose or (is_preamble and m.place > asked_at))]


def _likeliest_languages(words: Sequence[str]) -> list[str]:
    """Those that know the most of these words, the reader's first."""
    known = {}
    for code in dict.fromkeys((language(), *LANGUAGES)):
        with speaking(code):
            known[code] = sum(word in _lexicon().speller.known for word in words)
    return [code for code, count in known.items() if count == max(known.values())]


def _guesses(words: Iterable[str], speller: Speller) -> list[str]:
    """The terms whose names look most like the words that mean nothing to the coach."""
    names = {key: plain(term.name) for key, term in terms().items() if term.meaning}
    unknown = [word for word in words if word not in speller.known and len(word) > 3]
    return [
        key
        for word in unknown[:3]
        for _, _, key in process.extract(
            word, names, scorer=fuzz.ratio, limit=2, score_cutoff=CLOSE_ENOUGH
        )
    ]


@per_language
def _lexicon(code: str) -> _Lexicon:
    phrasing = phrasing_of(code)
    names = Names(phrasing)
    for key, term in terms().items():
        names.add(key, term.names, if_free=not term.meaning)
        names.add(key, " ".join(phrasing.in_full(plain(term.name).split())), if_free=True)
    # Its own prose is the coach's dictionary of well-spelt words.
    prose = plain(" ".join(term.meaning for term in terms().values())).split()
    wanted = names.words | phrasing.cue_words
    return _Lexicon(names, Speller(phrasing, wanted, [*prose, *phrasing.other_words]))
