"""Recognising a class's pupils in a newer list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.models import ClassEntry
from common.names import folded, in_any_order
from common.refusals import RefusedError

MOST_NAMESAKES = 12
MOST_PAIRS = 1000  # Of a newcomer and a missing pupil. Beyond, it is another list altogether.
# What the teacher may answer, other than an entry's key.
NEWCOMER, UNKNOWN = 0, -1


class Pupil(NamedTuple):
    name: str
    moodle_id: str = ""
    is_username: bool = False


class Match(NamedTuple):
    pupil: Pupil
    entry: ClassEntry | None = None
    candidates: Sequence[ClassEntry] = ()  # When only the teacher can tell which it is.
    is_open: bool = False  # They have not told yet.
    is_namesake: bool = True  # Or else the candidates' names are only alike.


class Comparison(NamedTuple):
    matches: list[Match]  # In the list's order.
    members: list[ClassEntry]  # The class as it is, leavers aside.

    @property
    def missing(self) -> list[ClassEntry]:
        found = {match.entry for match in self.matches}
        found.update(each for match in self.matches if match.is_open for each in match.candidates)
        return [entry for entry in self.members if entry not in found]

    @property
    def only_appends(self) -> bool:
        """Then it makes no difference whether the list is the whole class."""
        return [match.entry for match in self.matches[: len(self.members)]] == self.members

    @property
    def looks_whole(self) -> bool:
        """Unlike a few latecomers, or Moodle's list when it completes Pronote's: its order and
        its gaps would put the marks pasted into Pronote on the wrong rows."""
        size, missing = len(self.members), self.missing
        if 3 * len(self.matches) < 2 * size or 2 * len(missing) > size:
            return False
        if not any(match.pupil.moodle_id for match in self.matches):
            return True
        places = [m.entry.position for m in self.matches if m.entry and not m.entry.has_left]
        is_settled = not any(match.candidates for match in self.matches)
        return is_settled and places == sorted(places) and all(e.moodle_id for e in missing)


def compare(
    entries: Sequence[ClassEntry], pupils: Sequence[Pupil], answers: Mapping[int, int]
) -> Comparison:
    """By identifier, then by name. `answers` settles the doubts, by their place in `pupils`."""
    shared = shared_identifiers(entries)
    by_id = {e.moodle_id.casefold(): e for e in entries if e.moodle_id.casefold() not in shared}
    matches, unmatched = [Match(pupil) for pupil in pupils], defaultdict(list)
    for index, pupil in enumerate(pupils):
        words, key = in_any_order(pupil.name), pupil.moodle_id.casefold()
        if key and key in by_id and set(words) & set(in_any_order(by_id[key].name)):
            matches[index] = Match(pupil, by_id.pop(key))
        else:
            unmatched[words].append(index)
    taken, by_name = {match.entry for match in matches}, defaultdict(list)
    for entry in entries:
        if entry not in taken:
            by_name[in_any_order(entry.name)].append(entry)
    for words, places in unmatched.items():
        if namesakes := by_name[words]:
            rows = [pupils[index] for index in places]
            if sure := _beyond_doubt(rows, namesakes, shared):
                found = list(map(Match, rows, sure))
            else:
                found = _as_answered(rows, namesakes, [answers.get(index) for index in places])
            for index, match in zip(places, found, strict=True):
                matches[index] = match
    members = [entry for entry in entries if not entry.has_left]
    return Comparison(_with_lookalikes(Comparison(matches, members), answers), members)


def shared_identifiers(entries: Iterable[ClassEntry]) -> set[str]:
    """In lower case. Moodle cannot tell their bearers apart."""
    counts = Counter(entry.moodle_id.casefold() for entry in entries if entry.moodle_id)
    return {key for key, count in counts.items() if count > 1}


def _with_lookalikes(comparison: Comparison, answers: Mapping[int, int]) -> list[Match]:
    """A newcomer may be a missing pupil, whose name was corrected here or at the list's source."""
    matches, missing = list(comparison.matches), comparison.missing
    new = [i for i, match in enumerate(matches) if not match.entry and not match.candidates]
    if len(new) * len(missing) > MOST_PAIRS:
        return matches
    given, is_whole = [answers.get(index) for index in new], comparison.looks_whole
    for index, answer in zip(new, given, strict=True):
        pupil = matches[index].pupil
        if alike := {e.pk: e for e in missing if _may_be(pupil, e, is_whole)}:
            entry = alike.get(answer) if answer and given.count(answer) == 1 else None
            is_open = not entry and answer != NEWCOMER
            matches[index] = Match(pupil, entry, list(alike.values()), is_open, is_namesake=False)
    return matches


def _may_be(pupil: Pupil, entry: ClassEntry, is_whole: bool) -> bool:
    """A common word is a sign only in a whole list: a latecomer often shares a given name."""
    if pupil.moodle_id and entry.moodle_id and _kind(pupil) == _kind(entry):
        return pupil.moodle_id.casefold() == entry.moodle_id.casefold()
    words, known = in_any_order(pupil.name), in_any_order(entry.name)
    if is_whole and any(len(word) > 2 for word in {*words} & {*known}):
        return True
    spellings = ("".join(words), "".join(known)), (folded(pupil.name), folded(entry.name))
    return any(SequenceMatcher(None, *pair).ratio() >= 0.8 for pair in spellings)


def _beyond_doubt(
    rows: Sequence[Pupil], namesakes: Sequence[ClassEntry], shared: set[str]
) -> Sequence[ClassEntry]:
    """Their entries in order, unless a wrong pairing could give one pupil another's marks."""
    entries = [entry for entry in namesakes if not entry.has_left] or namesakes
    if len(entries) != len(rows):
        return []
    old = [e for e in entries if e.moodle_id and e.moodle_id.casefold() not in shared]
    new = [row for row in rows if row.moodle_id]
    if len(rows) > 1:
        return [] if old or new else entries
    return [] if old and new and _kind(old[0]) == _kind(new[0]) else entries


def _kind(bearer: Pupil | ClassEntry) -> tuple[bool, bool]:
    return bearer.is_username, "@" in bearer.moodle_id


def _as_answered(
    rows: Sequence[Pupil], namesakes: Sequence[ClassEntry], answers: Sequence[int | None]
) -> list[Match]:
    if len(namesakes) > MOST_NAMESAKES:
        raise RefusedError(
            _(
                "Plus de %(most_namesakes)s élèves de la classe s’appellent %(rows)s\u00a0: "
                "distinguez leurs noms avant d’importer."
            )
            % {"most_namesakes": MOST_NAMESAKES, "rows": rows[0].name}
        )
    by_key = {entry.pk: entry for entry in namesakes}
    unclaimed = (entry for entry in namesakes if entry.pk not in answers)
    matches = []
    for row, answer in zip(rows, answers, strict=True):
        if answer == UNKNOWN:  # With no identifier, no mark can reach the wrong account.
            matches.append(Match(Pupil(row.name), next(unclaimed, None), namesakes))
        elif answer in by_key and answers.count(answer) == 1:
            matches.append(Match(row, by_key[answer], namesakes))
        else:
            matches.append(Match(row, None, namesakes, is_open=answer != NEWCOMER))
    return matches
