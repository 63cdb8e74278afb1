"""What the engine had to do differently from a decision, in words."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from arena.words.notices import WORDINGS
from common.numbers import quantity


class Remark(NamedTuple):
    tone: str
    text: str


def remarks(notices: Iterable[Sequence[Any]], *, foreseen: bool = False) -> list[Remark]:
    return [
        Remark(wording.tone, sentence % {"value": quantity(value, wording.unit)})
        for key, value in notices
        for wording in [WORDINGS[key]]
        if (sentence := wording.foreseen if foreseen else wording.happened)
    ]
