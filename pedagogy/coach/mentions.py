"""Finding the terms that some words name. The longest name wins, then the closest spelling."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pedagogy.coach.phrasing import Phrasing, listed, plain

NEARBY = 4  # How many words, fillers aside, may lie between the two sides of a `+`.
LONGEST_ENDING = 2  # That a word may lack: « calcul » shares a stem with « calculatrice ».


class Mention(NamedTuple):
    keys: tuple[str, ...]  # Several if it is a loose word that they share.
    places: Sequence[int]  # Of its words.
    is_loose: bool

    @property
    def place(self) -> int:
        return max(self.places)


class _Name(NamedTuple):
    key: str
    words: tuple[str, ...]
    nearby: tuple[str, ...]  # These may come before or after.
    is_loose: bool
    order: int


class Names:
    def __init__(self, phrasing: Phrasing) -> None:
        self._phrasing, self._count = phrasing, 0
        self._by_stem: dict[str, list[_Name]] = defaultdict(list)
        self._plain_names: set[tuple[str, ...]] = set()
        self.words: set[str] = set()

    def add(self, key: str, names: str, *, if_free: bool = False) -> None:
        """`if_free` leaves a name to the term that has it already, however it is inflected."""
        self._count += 1
        for name in listed(names):
            is_loose = name.startswith("~")
            first, _, second = name.partition("+")
            for words, nearby in product(self._spellings(first), self._spellings(second)):
                stems = tuple(map(self._phrasing.stem, (*words, *nearby)))
                if words and not (if_free and stems in self._plain_names):
                    entry = _Name(key, words, nearby, is_loose, self._count)
                    self._by_stem[stems[0]].append(entry)
                    self.words.update(words, nearby)
                    self._plain_names.update([] if is_loose or nearby else [stems])

    def _spellings(self, name: str) -> Iterator[tuple[str, ...]]:
        for chosen in product(*(word.split("|") for word in name.split())):
            words = plain(" ".join(chosen)).split()
            yield tuple(word for word in words if word not in self._phrasing.fillers)

    def mentions(self, words: Sequence[str], others: Iterable["Names"] = ()) -> list[Mention]:
        """An empty word is skipped. Where `others` have the same name, this one's wins."""
        places = [
            at for at, word in enumerate(words) if word and word not in self._phrasing.fillers
        ]
        content = [words[at] for at in places]
        found = [
            (rank, source, name.order, name, span)
            for source, names in enumerate((self, *others))
            for rank, name, span in names._matches(content)
        ]
        found.sort(key=lambda match: match[:3])
        taken: set[int] = set()
        mentions = []
        for rank, _, _, name, span in found:
            # « Prix de vente des concurrents » names two terms, which share a word.
            if taken.isdisjoint(span) or (name.nearby and not taken.issuperset(span)):
                taken.update(span)
                alike = (each.key for r, _, _, each, s in found if (r, s) == (rank, span))
                keys = tuple(dict.fromkeys(alike)) if name.is_loose else (name.key,)
                mentions.append(Mention(keys, [places[at] for at in span], name.is_loose))
        return mentions

    def _matches(self, words: Sequence[str]) -> Iterator[tuple[tuple[int, ...], _Name, list[int]]]:
        stem = self._phrasing.stem
        stems = [*map(stem, words)]

        def run(part: Sequence[str], start: int) -> list[int]:
            is_there = stems[start : start + len(part)] == [*map(stem, part)] and all(
                len(named) - len(typed) <= LONGEST_ENDING
                for named, typed in zip(part, words[start:], strict=False)
            )
            return [*range(start, start + len(part))] if is_there else []

        for start, first in enumerate(stems):
            for name in self._by_stem.get(first, ()):
                if not (span := run(name.words, start)):
                    continue
                if name.nearby:
                    around = range(max(0, start - NEARBY - len(name.nearby)), span[-1] + NEARBY + 2)
                    runs = (run(name.nearby, at) for at in around if at not in span)
                    if not (other := next(filter(None, runs), None)):
                        continue
                    span += other
                wanted = zip(span, (*name.words, *name.nearby), strict=True)
                inflected = sum(words[at] != word for at, word in wanted)
                yield (-len(span), bool(name.nearby), inflected, name.is_loose), name, span
