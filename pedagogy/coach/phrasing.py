"""A language as pupils type it: its shorthand, its misspellings, and the cues of each question."""

import re
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from common.content import read_content
from common.names import bare_words, folded

TEXTS = Path(__file__).with_name("texts")
# A word of this many letters may have one mistake, or two. Any shorter, and it is another word.
ONE_SLIP, TWO_SLIPS = 5, 8
_SIGNS = {"…": r"(?:\w+ ){0,4}?", "^": "(?<=^ )", "$": "$"}


def plain(text: str) -> str:
    return " ".join(map(folded, bare_words(text).split()))


def listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def pattern(phrases: str) -> re.Pattern[str]:
    """For a text of plain words, with a space before the first and after each."""

    def part(word: str) -> str:
        options = (plain(each) + r"\w*" * each.endswith("*") for each in word.split("|"))
        return _SIGNS.get(word) or f"(?:{'|'.join(options)}) "

    each = ("".join(map(part, phrase.split())) for phrase in listed(phrases))
    return re.compile(f"(?<= )(?:{'|'.join(each)})")


def spaced(words: Iterable[str]) -> str:
    return f" {' '.join(words)} "


class Phrasing:
    def __init__(self, code: str) -> None:
        written = read_content(TEXTS / "phrasing.toml", code)
        self._stemmer: str = written["stemmer"]
        self.round_word, self.unit_word = plain(written["round"]), plain(written["unit"])
        self.plural_ending: str = written["plural_ending"]
        self.elisions = listed(written["elisions"])
        self.fillers = {*map(plain, listed(written["fillers"]))}
        self.asides = pattern(written["asides"])
        self.cues = {name: pattern(each) for name, each in written["cues"].items()}
        self._shorthand = [(pattern(a), b.split()) for a, b in _pairs(written["shorthand"])]
        self._acronyms = dict(_pairs(written["acronyms"]))
        self._sounds = [(re.compile(a), b) for a, b in _pairs(written["sounds"])]
        self.cue_words = set(plain(" ".join(written["cues"].values())).split())
        other = (written[name] for name in ("ordinary", "asides", "shorthand", "fillers"))
        self.other_words = set(plain(" ".join(other)).split())

    def words_of(self, text: str) -> list[str]:
        """« CA » is an acronym and « ça » is not, unless the whole question is in capitals."""
        if not text.isupper() or len(text.split()) <= 2:
            text = re.sub(r"\w+", lambda word: self._acronyms.get(word[0], word[0]), text)
        return plain(text).split()

    def in_full(self, words: Iterable[str]) -> list[str]:
        text = spaced(words)
        for short, full in self._shorthand:
            for found in reversed(list(short.finditer(text))):
                kept = {"<": found[0].split()[0], ">": found[0].split()[-1]}
                written = " ".join(kept.get(word) or plain(word) for word in full)
                text = f"{text[: found.start()]}{written} {text[found.end() :]}"
        return text.split()

    def stem(self, word: str) -> str:
        return _stem(self._stemmer, word)

    def sound(self, word: str) -> str:
        for spelling, sound in self._sounds:
            word = spelling.sub(sound, word)
        return re.sub(r"(.)\1+", r"\1", word)


class Speller:
    """Brings a misspelt word back to one of the `wanted`. It leaves `others` as they are."""

    def __init__(self, phrasing: Phrasing, wanted: Collection[str], others: Iterable[str]) -> None:
        self._phrasing, self.known = phrasing, {*wanted, *others}
        self._stems = {phrasing.stem(word) for word in self.known}
        self._by_sound = {phrasing.sound(word): word for word in sorted(wanted, reverse=True)}

    def knows(self, word: str) -> bool:
        stem = self._phrasing.stem(word)
        is_inflected = len(stem) >= ONE_SLIP and stem in self._stems
        singular = word.removesuffix(self._phrasing.plural_ending)
        return word in self.known or singular in self.known or is_inflected

    def mended(self, word: str) -> str:
        if self.knows(word) or not word.isalpha():
            return word
        stem, sound = self._phrasing.stem(word), self._phrasing.sound(word)
        if len(word) >= ONE_SLIP - 1 and sound in self._by_sound:
            return self._by_sound[sound]
        for elided in self._phrasing.elisions:  # « largent », for « l’argent ».
            rest = word.removeprefix(elided)
            if rest in self.known and len(rest) > 1 and rest[0] in "aeiouh":
                return f"{elided} {rest}"
        if len(word) < ONE_SLIP or stem in self._stems:
            return word
        slips = 1 + (len(word) >= TWO_SLIPS)
        alike = [each for each in self._by_sound if each[:1] == sound[:1]]
        nearest = process.extractOne(sound, alike, scorer=OSA.distance, score_cutoff=slips)
        return self._by_sound[nearest[0]] if nearest else word


@cache
def phrasing_of(code: str) -> Phrasing:
    return Phrasing(code)


@lru_cache(maxsize=20_000)
def _stem(algorithm: str, word: str) -> str:
    # A stemmer holds the word that it is working on, so threads cannot share one.
    stemmer = snowballstemmer.stemmer(algorithm)
    # Without its accent, « ajoutee » loses one e at a time.
    return str(stemmer.stemWord(stemmer.stemWord(word)))


def _pairs(lines: str) -> list[tuple[str, str]]:
    halves = (line.rpartition(" =") for line in lines.strip().splitlines())
    return [(left, right.strip()) for left, _, right in halves]
