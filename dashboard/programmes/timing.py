"""The timed plans that sequences share, from fixtures/lesson_plans.toml."""

from collections.abc import Mapping
from typing import Literal, Self, get_args

from django.conf import settings
from pydantic import model_validator

from arena.engine.inputs.schema import Data, Positive
from arena.scenarios.formulas import Prose
from common.content import per_language, read_content

ActivityKey = Literal[
    "welcome",
    "practice",
    "restart",
    "return",
    "draft",
    "situation",
    "decision",
    "reading",
    "ranking",
    "worksheet",
    "accounts",
    "discussion",
    "summary",
    "exit",
]
Steps = tuple[tuple[ActivityKey, Positive], ...]  # Each with its minutes.


class ActivityWords(Data):
    title: Prose
    advice: Prose


class Plan(Data):
    minutes: Positive  # The slot in a timetable.
    first: Steps
    middle: Steps
    last: Steps

    @model_validator(mode="after")
    def _fits_its_slot(self) -> Self:
        for steps in self.first, self.middle, self.last:
            if (total := sum(minutes for _, minutes in steps)) != self.minutes:
                raise ValueError(f"a lesson takes {total} minutes, and not {self.minutes}")
        return self

    def steps_of(self, number: int, lessons: int) -> Steps:
        return self.first if number == 1 else self.last if number == lessons else self.middle


class Timing(Data):
    plans: Mapping[str, Plan]
    activities: Mapping[ActivityKey, ActivityWords]

    @model_validator(mode="after")
    def _words_every_activity(self) -> Self:
        if missing := set(get_args(ActivityKey)) - set(self.activities):
            raise ValueError(f"no words for {', '.join(sorted(missing))}")
        return self


@per_language
def timing(language: str) -> Timing:
    file = settings.RESOURCES_DIR / "fixtures" / "lesson_plans.toml"
    return Timing.model_validate(read_content(file, language))
