"""A situation as data, part of the scenario contract. See docs/developing/situations.md."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from arena.engine.draws import draw
from arena.engine.inputs.schema import Data, Item, Positive
from arena.scenarios.exercises import ExerciseKey
from arena.scenarios.formulas import Formula, Template
from arena.scenarios.situation_files import read_scripts
from common.languages import SOURCE_LANGUAGE

Relevance = Literal["best", "acceptable", "misleading", "irrelevant"]
FigureUnit = Literal["euros", "price", "percent", "units", "days", "number"]
Look = Literal["feminine", "masculine"]
Ranks = dict[Relevance, dict[str, Template]]  # Each model's key, and why it ranks there.
Vary = dict[str, Annotated[tuple[Formula, ...], Field(min_length=2)]]  # One each is drawn.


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


class Need(Item):
    """Something that the company has to find out, and the model that does it best."""

    question: Template
    models: Ranks
    hint: Template  # The fourth.
    when: Formula = "True"

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        _check_ranks(self.models)
        return self

    @property
    def best_model(self) -> str:
        return next(iter(self.models["best"]))


class FigureQuestion(Item):
    question: Template
    vary: Vary = {}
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
    drawn: bool = False  # Of the scripts of a round that say so, a game plays only one.
    from_level: Positive | None = None
    to_level: Positive | None = None
    script: str = ""  # The name that its wordings for other levels share. By default, its key.
    when: Formula | None = None
    otherwise: Telling | None = None  # For the team to whom the script did not happen.
    sensible: Formula = "True"  # What its texts take for granted.
    priority: int = 0  # Among detected situations, the highest comes first.
    concepts: tuple[str, ...]
    vary: Vary = {}  # For each pupil. All but `when` may read them.
    let: dict[str, Formula] = {}
    given: tuple[tuple[Template, Template], ...]  # The figures that it is about, with their labels.
    cause_question: Template
    causes: Annotated[tuple[Cause, ...], Field(min_length=2)]
    model_question: Template
    models: Ranks
    model_when: Formula = "True"
    other_needs: tuple[Need, ...] = ()  # A pupil may get one of these in place of the above.
    figures: Annotated[tuple[FigureQuestion, ...], Field(min_length=1)]
    exercise: ExerciseKey | None = None  # Asked in place of a figure, if the team's books allow.
    hints: tuple[Template, Template, Template, Template]  # Where, question, concept and model.

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if bool(self.round and self.when) != bool(self.otherwise):
            raise ValueError("a script with a condition, and no other, has an `otherwise`")
        if (self.round or self.when) and not self.concepts:
            raise ValueError("a situation that is posed teaches a concept")
        if (self.from_level or 1) > (self.to_level or self.from_level or 1):
            raise ValueError("its first level comes after its last")
        _check_ranks(self.models)
        return self

    @property
    def condition(self) -> str:
        return self.when or str(self.round is not None)

    @property
    def best_model(self) -> str:
        return next(iter(self.models["best"]))

    @property
    def needs(self) -> tuple[Need, ...]:
        own = Need.model_construct(
            question=self.model_question,
            models=self.models,
            hint=self.hints[3],
            when=self.model_when,
        )
        return own, *self.other_needs


def _check_ranks(models: Ranks) -> None:
    if len(models.get("best", ())) != 1:
        raise ValueError("exactly one model is the best")
    keys = [key for ranked in models.values() for key in ranked]
    if len(keys) != len(set(keys)) or len(keys) < 4:
        raise ValueError("at least four models are offered, each with one relevance")


def read_situations(folder: Path, language: str = SOURCE_LANGUAGE) -> dict[str, Any]:
    """The situations of a folder, each made of a file of rules and a file of texts."""
    return read_scripts(folder, language)


def at_level(written: Mapping[str, Any], level: int) -> dict[str, Any]:
    """Of a scenario's situations as data, those that this level may meet, by their script."""
    return {
        each.get("script") or key: each
        for key, each in written.items()
        if (each.get("round") or each.get("when"))
        and (each.get("from_level") or level) <= level <= (each.get("to_level") or level)
    }


def drawn_situations(
    situations: Mapping[str, Situation], seed: int, chosen: Collection[str] = ()
) -> dict[str, Situation]:
    """Without the scripts that lose their round's draw. A `chosen` one wins it."""
    entered = {key: each.round for key, each in situations.items() if each.drawn and each.round}
    by_luck = sorted(
        entered, key=lambda key: (key in chosen, draw(seed, entered[key], f"script/{key}"))
    )
    winners = {entered[key]: key for key in by_luck}.values()
    return {key: each for key, each in situations.items() if key not in entered or key in winners}
