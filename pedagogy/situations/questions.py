"""Which situations a team meets, and the words of the version that one respondent gets."""

from collections.abc import Collection, Mapping

from arena.engine.inputs.schema import Data, Item
from arena.scenarios.formulas import Facts, Scope
from arena.scenarios.situations import Relevance, Situation
from common.languages import SOURCE_LANGUAGE, language
from pedagogy.cards import decision_models
from pedagogy.exercises.records import Exercise
from pedagogy.situations.exercises import worded_figure
from pedagogy.situations.needed_figures import given_for_causes, given_for_figure
from pedagogy.situations.versions import Version, draw_version, is_posable, telling_of, trial_values

SITUATIONS_A_ROUND = 2


class ModelOption(Data):
    key: str
    name: str


class Question(Data):
    """All that a page may show before the round closes."""

    language: str = SOURCE_LANGUAGE
    title: str
    story: str
    given: tuple[tuple[str, str], ...]
    cause_question: str
    causes: tuple[str, ...]  # An answer names them by index.
    model_question: str
    models: tuple[ModelOption, ...]
    figure_question: str
    figure_unit: str
    figure_tolerance: str
    figure_key: str = ""
    speaker: str = ""
    speaker_look: str = ""
    # The places in `given` of the figures that each question needs. Unknown, they are all shown.
    given_for_causes: tuple[int, ...] | None = None
    given_for_figure: tuple[int, ...] | None = None


class CauseVerdict(Item):
    text: str
    is_true: bool
    why: str


class ModelVerdict(ModelOption):
    relevance: Relevance
    why: str


class Solution(Data):
    """Shown only once the round is closed."""

    causes: tuple[CauseVerdict, ...]
    models: tuple[ModelVerdict, ...]
    figure: float  # In the unit that the pupil types: euros, not cents; 12.5 for 12.5 %.
    tolerance: float
    figure_text: str
    working: str
    correction: str
    exercise: Exercise | None = None


class Posed(Data):
    key: str
    scripted: bool
    concepts: tuple[str, ...]
    question: Question
    hints: tuple[str, ...]  # Each is shown only once it is opened.
    solution: Solution


def choose(
    situations: Mapping[str, Situation],
    facts: Facts,
    round_number: int,
    met: Collection[str] = (),
    most: int = SITUATIONS_A_ROUND,
) -> list[str]:
    """The round's scripted situation, then the most pressing that the team has not yet `met`.

    A second script that a teacher wrote for the round is asked even if `most` is one."""
    chosen: dict[str, Situation] = {}
    for key in sorted(situations, key=lambda key: _precedence(key, situations[key])):
        situation = situations[key]
        if len(chosen) >= (SITUATIONS_A_ROUND if situation.round else most):
            break
        if situation.round:
            is_due = situation.round == round_number
        else:
            is_due = (
                key not in met
                and all(situation.best_model != other.best_model for other in chosen.values())
                and Scope(facts, situation.let).holds(situation.condition)
            )
        if is_due and is_posable(situation, facts):
            chosen[key] = situation
    return list(chosen)


def pose(key: str, situation: Situation, facts: Facts, seed: int | str) -> Posed:
    return worded(key, situation, facts, draw_version(key, situation, facts, seed))


def worded(key: str, situation: Situation, facts: Facts, version: Version) -> Posed:
    """Nothing is drawn here, so `situation` may be in any language."""
    scope = Scope(facts, situation.let | version.values)
    telling, need = telling_of(situation, scope), situation.needs[version.need_place]
    figure = situation.figures[version.figure_place]
    exercise = worded_figure(figure, version.figure_values, scope)
    causes = tuple(
        CauseVerdict(
            key=cause.key, text=scope.text(cause.text), is_true=is_true, why=scope.text(cause.why)
        )
        for place, is_true in version.causes
        for cause in [situation.causes[place]]
    )
    cards = decision_models()
    models = tuple(
        ModelVerdict(
            key=name, name=cards[name].name, relevance=rank, why=scope.text(need.models[rank][name])
        )
        for name, rank in version.models
    )
    return Posed(
        key=key,
        scripted=situation.round is not None,
        concepts=situation.concepts,
        question=Question(
            language=language(),
            title=scope.text(telling.title),
            story=scope.text(telling.story),
            given=tuple((scope.text(label), scope.text(text)) for label, text in situation.given),
            cause_question=scope.text(situation.cause_question),
            causes=tuple(cause.text for cause in causes),
            model_question=scope.text(need.question),
            models=tuple(ModelOption(key=model.key, name=model.name) for model in models),
            figure_question=exercise.question,
            figure_unit=exercise.symbol,
            figure_tolerance=exercise.stated_tolerance,
            figure_key=figure.key,
            speaker=scope.text(situation.speaker),
            speaker_look=situation.speaker_look,
            given_for_causes=given_for_causes(situation, {cause.key for cause in causes}),
            given_for_figure=given_for_figure(situation, figure.key),
        ),
        hints=(*map(scope.text, (*situation.hints[:3], need.hint)), exercise.method),
        solution=Solution(
            causes=causes,
            models=models,
            figure=version.figure,
            tolerance=version.tolerance,
            figure_text=exercise.written,
            working=exercise.working,
            correction=scope.text(telling.correction),
        ),
    )


def title_of(situation: Situation, facts: Facts) -> str:
    scope = Scope(facts, situation.let | next(trial_values(situation)))
    return scope.text(telling_of(situation, scope).title)


def _precedence(key: str, situation: Situation) -> tuple[bool, int, str]:
    return situation.round is None, -situation.priority, key
