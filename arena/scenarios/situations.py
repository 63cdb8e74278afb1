"""A situation as data. It is part of the scenario contract; docs/learning.md explains it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from arena.engine.schema import Data, Positive
from arena.scenarios.formulas import Formula, Template

Relevance = Literal["best", "acceptable", "misleading", "irrelevant"]
FigureUnit = Literal["euros", "price", "percent", "units", "days", "number"]


class Telling(Data):
    title: Template
    story: Template
    correction: Template


class Cause(Data):
    """A statement to tick or leave. The team's facts decide which."""

    text: Template
    true_if: Formula
    why: Template  # The evidence, worded to hold whether the statement is true or false.
    when: Formula = "True"  # Leaves it out where it would be a matter of opinion.
    topic: str = ""  # Statements on one topic give each other away, so only one is drawn.


class Figure(Data):
    question: Template
    vary: dict[str, Annotated[tuple[Formula, ...], Field(min_length=2)]] = {}  # One each is drawn.
    answer: Formula
    unit: FigureUnit
    method: Template  # The fifth hint.
    working: Template  # May use `answer`.
    when: Formula = "True"


class Situation(Telling):
    """Scripted if it has a `round`; otherwise detected, whenever `when` holds."""

    round: Positive | None = None
    when: Formula
    otherwise: Telling | None = None  # For the team to whom the script did not happen.
    priority: int = 0  # Among detected situations, the highest comes first.
    concepts: Annotated[tuple[str, ...], Field(min_length=1)]
    let: dict[str, Formula] = {}
    given: tuple[tuple[Template, Template], ...]  # The figures that it is about, with their labels.
    cause_question: Template
    causes: Annotated[tuple[Cause, ...], Field(min_length=6)]
    model_question: Template
    models: dict[Relevance, dict[str, Template]]  # Each model's key, and why it ranks there.
    figures: Annotated[tuple[Figure, ...], Field(min_length=2)]
    # Where to look, a question, the concept, the model.
    hints: tuple[Template, Template, Template, Template]

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if (self.round is None) != (self.otherwise is None):
            raise ValueError("a scripted situation, and no other, has an `otherwise`")
        if len(self.models.get("best", ())) != 1:
            raise ValueError("exactly one model is the best")
        keys = [key for ranked in self.models.values() for key in ranked]
        if len(keys) != len(set(keys)) or len(keys) < 5:
            raise ValueError("at least five models are offered, each with one relevance")
        return self

    @property
    def best_model(self) -> str:
        return next(iter(self.models["best"]))
