"""A seminar's days, step by step, from fixtures/run_sheets.toml."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from django.conf import settings

from arena.engine.inputs.schema import Data, Positive
from common.content import per_language, read_content
from dashboard.programmes.timing import ActivityWords

ROUND = "round"


class Sheet(Data):
    days: tuple[tuple[tuple[str, Positive], ...], ...]  # Each step's key, and its minutes.

    @property
    def rounds(self) -> int:
        return sum(key == ROUND for day in self.days for key, __ in day)


class RunSheets(Data):
    sheets: tuple[Sheet, ...]
    steps: Mapping[str, ActivityWords]


class Step(NamedTuple):
    day: int
    starts: int  # In minutes since midnight.
    minutes: int
    key: str
    words: ActivityWords
    round_number: int  # The last to have begun.


@per_language
def run_sheets(language: str) -> RunSheets:
    file = settings.RESOURCES_DIR / "fixtures" / "run_sheets.toml"
    return RunSheets.model_validate(read_content(file, language))


def steps_of(sheet: Sheet, opens: int) -> Iterator[Step]:
    """Each day `opens` that many minutes after midnight."""
    rounds = 0
    for day, steps in enumerate(sheet.days, 1):
        clock = opens
        for key, minutes in steps:
            rounds += key == ROUND
            yield Step(day, clock, int(minutes), key, run_sheets().steps[key], rounds)
            clock += int(minutes)
