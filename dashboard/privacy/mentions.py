"""Taking an erased pupil's name out of what other people wrote in a game."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby

from django.db.models import Q

from arena.games.seats.branding import forget_names
from arena.models import ClassEntry, Game, Seat, Team
from common.names import folded
from dashboard.meeting.models import Sheet
from dashboard.reports.models import Adjustment, PublishedMark
from pedagogy.bank.models import Move
from pedagogy.coach.models import Exchange
from pedagogy.models import Attempt
from pedagogy.roles.models import Holding

CUT = "[…]"  # No longer than what it replaces, so that a text still fits its column.
# All but spaces and punctuation: `\w` would cut a word at each vowel sign of an Indian script.
WORD = re.compile(r"([^\s!-/:-@\[-`{-~«»´\u2010-\u205e]+)")
WITHIN_A_NAME = re.compile(r"[\s'’‘‐‑–-]+")
GLUED = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ\d])")  # As in « LéaCorp » or « Sam2000 ».
FREE_TEXT = [
    (Attempt, "team__game", "justification"),
    (Exchange, "team__game", "question"),
    (Exchange, "team__game", "worded"),
    (Adjustment, "game", "comment"),
    (Sheet, "team__game", "remark"),
    (Holding, "team__game", "statement"),
    (Move, "team__game", "text"),
    (PublishedMark, "game", "comment"),
]


def erase_mentions(
    game: Game, names: Collection[str], seats: Iterable[Seat], lines: Iterable[ClassEntry]
) -> None:
    """`seats` and `lines` are the pupil's own: all the others are their classmates'."""
    listed = ClassEntry.objects.filter(school_class=game.school_class_id or 0)
    classmates = [
        *game.seats.exclude(pk__in=[seat.pk for seat in seats]).values_list("name", flat=True),
        *listed.exclude(pk__in=[line.pk for line in lines]).values_list("name", flat=True),
    ]
    shared = words_of(" ".join(classmates))
    for model, path, field in FREE_TEXT:
        rows = model._base_manager.filter(Q((path, game.pk))).exclude(Q((field, "")))
        for pk, text in rows.values_list("pk", field):
            if (kept := without_names(text, names, shared)) != text:
                rows.filter(pk=pk).update(**{field: kept})
    own_teams = {seat.team_id for seat in seats}
    parts = {word for word in words_of(" ".join(names)) - shared if len(word) >= len(CUT)}

    def is_personal(team: Team, name: str) -> bool:
        """The pupil's own team may have written it in lower case, or glued it to another word."""
        spaced = GLUED.sub(" ", name)
        if team.pk in own_teams and parts & words_of(spaced):
            return True
        return without_names(spaced, names, shared) != spaced

    forget_names(game, is_personal)


def without_names(text: str, names: Iterable[str], shared: Collection[str]) -> str:
    """Cut a whole name however it is typed, and a capitalised part not among the `shared` words.

    In lower case a part stays: « petit » and « marchand » are words too.
    """
    wholes = [words_of(name) for name in names]
    parts = set[str]().union(*wholes)
    pieces = WORD.split(text)  # Words are at the odd places.

    def is_of_the_name(place: int) -> bool:
        if place % 2:
            return folded(pieces[place]) in parts
        is_between = 0 < place < len(pieces) - 1 and WITHIN_A_NAME.fullmatch(pieces[place])
        return bool(is_between) and is_of_the_name(place - 1) and is_of_the_name(place + 1)

    def names_the_pupil(run: str) -> bool:
        if any(len(whole) > 1 and whole <= words_of(run) for whole in wholes):
            return True
        return any(
            word[0].isupper() and len(word) >= len(CUT) and folded(word) not in shared
            for word in WORD.findall(run)
        )

    kept = []
    for is_name, places in groupby(range(len(pieces)), is_of_the_name):
        run = "".join(pieces[place] for place in places)
        kept.append(CUT if is_name and names_the_pupil(run) else run)
    return "".join(kept)


def words_of(text: str) -> set[str]:
    """Without the number that tells namesakes apart."""
    return {word for word in map(folded, WORD.findall(text)) if word and not word.isdigit()}
