"""Taking an erased pupil's name out of what other people wrote in their game."""

import re
from collections.abc import Iterable
from itertools import groupby

from django.db.models import Q

from arena.models import Seat
from dashboard.reports.models import Adjustment
from licensing.names import folded
from pedagogy.coach.models import Exchange
from pedagogy.models import Attempt

CUT = "[…]"  # No longer than what it replaces, so that a text still fits its column.
WORD = re.compile(r"(\w+)")
WITHIN_A_NAME = re.compile(r"[\s'’-]+")
FREE_TEXT = [
    (Attempt, "team__game", "justification"),
    (Exchange, "team__game", "question"),
    (Exchange, "team__game", "worded"),
    (Adjustment, "game", "comment"),
]


def erase_mentions(seat: Seat) -> None:
    names = [seat.name, *([seat.entry.name] if seat.entry else [])]
    others = Seat.objects.filter(game=seat.game_id).exclude(pk=seat.pk)
    classmates = list(others.values_list("name", flat=True))
    for model, game, field in FREE_TEXT:
        rows = model._base_manager.filter(Q((game, seat.game_id))).exclude(Q((field, "")))
        for pk, text in rows.values_list("pk", field):
            if (kept := without_names(text, names, classmates)) != text:
                rows.filter(pk=pk).update(**{field: kept})


def without_names(text: str, names: Iterable[str], classmates: Iterable[str]) -> str:
    """Cut a whole name however it is typed, and a capitalised part that no classmate shares.

    In lower case a part stays: « petit » and « marchand » are words too.
    """
    wholes = [_words(name) for name in names]
    parts, shared = set[str]().union(*wholes), _words(" ".join(classmates))
    pieces = WORD.split(text)  # Words are at the odd places.

    def is_of_the_name(place: int) -> bool:
        if place % 2:
            return folded(pieces[place]) in parts
        is_between = 0 < place < len(pieces) - 1 and WITHIN_A_NAME.fullmatch(pieces[place])
        return bool(is_between) and is_of_the_name(place - 1) and is_of_the_name(place + 1)

    def names_the_pupil(run: str) -> bool:
        if any(len(whole) > 1 and whole <= _words(run) for whole in wholes):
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


def _words(text: str) -> set[str]:
    return set(map(folded, WORD.findall(text)))
