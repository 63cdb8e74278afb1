"""A situation as data, part of the scenario contract. See docs/developing/situations.md."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from arena.engine.inputs.schema import Data, Item, Positive
from arena.scenarios.exercises import ExerciseKey
from arena.scenarios.formulas import Formula, Template
from common.content import read_folder

Relevance = Literal["best", "acceptable", "misleading", "irrelevant"]
FigureUnit = Literal["euros", "price", "percent", "units", "days", "number"]
Look = Literal["feminine", "masculine"]
HINTS = ("where", "question", "concept", "model")


class Telling(Data):
    title: Template
    story: Template
    correction: Template


class Cause(Item):
    """A statement to tick or leave. The team's facts decide which."""

    text: Template
    true_if: Formula
    why: Template  # The evidence, worded to hold whether the statement is true or false.
    when: Formula = "True"  # Leaves it out where it would be a matter of opinion.
    topic: str = ""  # Statements on one topic give each other away, so only one is drawn.


class FigureQuestion(Item):
    question: Template
    vary: dict[str, Annotated[tuple[Formula, ...], Field(min_length=2)]] = {}  # One each is drawn.
    answer: Formula
    unit: FigureUnit
    method: Template  # The fifth hint.
    working: Template  # May use `answer`.
    when: Formula = "True"
    sensible: Formula | None = None  # What a draw must satisfy. A teacher's test reports failures.


class Situation(Telling):
    """Scripted if it has a `round`; otherwise detected, whenever `when` holds. With neither, it is
    a draft, which no game poses."""

    speaker: Template = ""  # Who says the first paragraph of the story, if anybody.
    speaker_look: Look = "feminine"
    round: Positive | None = None
    when: Formula | None = None
    otherwise: Telling | None = None  # For the team to whom the script did not happen.
    sensible: Formula = "True"  # What its texts take for granted.
    priority: int = 0  # Among detected situations, the highest comes first.
    concepts: tuple[str, ...]
    let: dict[str, Formula] = {}
    given: tuple[tuple[Template, Template], ...]  # The figures that it is about, with their labels.
    cause_question: Template
    causes: Annotated[tuple[Cause, ...], Field(min_length=2)]
    model_question: Template
    models: dict[Relevance, dict[str, Template]]  # Each model's key, and why it ranks there.
    figures: Annotated[tuple[FigureQuestion, ...], Field(min_length=1)]
    exercise: ExerciseKey | None = None  # Asked in place of a figure, if the team's books allow.
    hints: tuple[Template, Template, Template, Template]  # In the order of HINTS.

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.round and self.when) != bool(self.otherwise):
            raise ValueError("a script with a condition, and no other, has an `otherwise`")
        if (self.round or self.when) and not self.concepts:
            raise ValueError("a situation that is posed teaches a concept")
        if len(self.models.get("best", ())) != 1:
            raise ValueError("exactly one model is the best")
        keys = [key for ranked in self.models.values() for key in ranked]
        if len(keys) != len(set(keys)) or len(keys) < 4:
            raise ValueError("at least four models are offered, each with one relevance")
        return self

    @property
    def condition(self) -> str:
        return self.when or str(self.round is not None)

    @property
    def best_model(self) -> str:
        return next(iter(self.models["best"]))


def read_situations(folder: Path) -> dict[str, Any]:
    """The situations of a folder, each made of a file of rules and a file of texts."""
    situations = read_folder(folder)
    for each in situations.values():
        reasons = each.pop("reasons")
        each["models"] = {
            relevance: {key: reasons[key] for key in keys}
            for relevance, keys in each["models"].items()
        }
        each["hints"] = [each["hints"][key] for key in HINTS]
    return situations
