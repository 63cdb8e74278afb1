"""Which situations a team meets, and the version of each that one respondent gets."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from random import Random
from statistics import fmean

from arena.engine.inputs.schema import Data, Item
from arena.scenarios.formulas import Facts, Rehearsal, Scope, UnknownError, is_difference
from arena.scenarios.situations import Relevance, Situation, Telling
from pedagogy.cards import decision_models
from pedagogy.situations.exercises import draw_exercise
from pedagogy.situations.needed_figures import given_for_causes, given_for_figure

SITUATIONS_A_ROUND = 2
CAUSES_OFFERED = 5
MODELS_OFFERED = 4
HANDS_DEALT = 12


class UnposableError(Exception):
    """This team's facts make no sense of it, or leave too few causes, or no figure to work out."""


class ModelOption(Data):
    key: str
    name: str


class Question(Data):
    """All that a page may show before the round closes."""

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
        if is_due and is_posable(key, situation, facts):
            chosen[key] = situation
    return list(chosen)


def pose(key: str, situation: Situation, facts: Facts, seed: int | str) -> Posed:
    """The same seed gives the same version. It must be the respondent's own, and secret."""
    posed = _pose(key, situation, Scope(facts, situation.let), Random(f"{seed}/{key}"), HANDS_DEALT)
    needed = {
        "given_for_causes": given_for_causes(situation, {c.key for c in posed.solution.causes}),
        "given_for_figure": given_for_figure(situation, posed.question.figure_key),
    }
    return posed.model_copy(update={"question": posed.question.model_copy(update=needed)})


def _pose(key: str, situation: Situation, scope: Scope, random: Random, hands: int) -> Posed:
    telling = _telling(situation, scope)
    if not makes_sense(situation, scope):
        raise UnposableError("its texts would be nonsense")
    causes = _draw_causes(situation, scope, random, hands)
    models = _draw_models(situation, scope, random)
    if not (figure := draw_exercise(situation.figures, scope, random)):
        raise UnposableError("no figure to work out")
    return Posed(
        key=key,
        scripted=situation.round is not None,
        concepts=situation.concepts,
        question=Question(
            title=scope.text(telling.title),
            story=scope.text(telling.story),
            given=tuple((scope.text(label), scope.text(text)) for label, text in situation.given),
            cause_question=scope.text(situation.cause_question),
            causes=tuple(cause.text for cause in causes),
            model_question=scope.text(situation.model_question),
            models=tuple(ModelOption(key=model.key, name=model.name) for model in models),
            figure_question=figure.question,
            figure_unit=figure.symbol,
            figure_tolerance=figure.stated_tolerance,
            figure_key=figure.key,
            speaker=scope.text(situation.speaker),
            speaker_look=situation.speaker_look,
        ),
        hints=(*map(scope.text, situation.hints), figure.method),
        solution=Solution(
            causes=tuple(causes),
            models=tuple(models),
            figure=figure.answer,
            tolerance=figure.tolerance,
            figure_text=figure.written,
            working=figure.working,
            correction=scope.text(telling.correction),
        ),
    )


def title_of(situation: Situation, facts: Facts) -> str:
    scope = Scope(facts, situation.let)
    return scope.text(_telling(situation, scope).title)


def makes_sense(situation: Situation, scope: Scope) -> bool:
    """Whatever its author declared, no story sells a negative quantity."""
    telling = _telling(situation, scope)
    return scope.holds(situation.sensible) and all(
        value >= 0 or is_difference(formula)
        for text in (telling.story, telling.correction)
        for formula, value in scope.unsigned(text, ("units",))
    )


def _telling(situation: Situation, scope: Scope) -> Telling:
    if situation.otherwise and not scope.holds(situation.condition):
        return situation.otherwise
    return situation


def _precedence(key: str, situation: Situation) -> tuple[bool, int, str]:
    return situation.round is None, -situation.priority, key


def is_posable(key: str, situation: Situation, facts: Facts) -> bool:
    # Whether it can be posed does not depend on the seed.
    try:
        _pose(key, situation, Rehearsal(facts, situation.let), Random(0), hands=1)
    except (UnposableError, UnknownError):
        return False
    return True


def _topics(situation: Situation, scope: Scope) -> list[list[CauseVerdict]]:
    """The causes that have a meaning for this team, by topic."""
    topics = defaultdict(list)
    for cause in situation.causes:
        with suppress(UnknownError):
            if scope.value(cause.when):
                text, why = scope.text(cause.text), scope.text(cause.why)
                is_true = bool(scope.value(cause.true_if))
                verdict = CauseVerdict(key=cause.key, text=text, is_true=is_true, why=why)
                topics[cause.topic or cause.text].append(verdict)
    return list(topics.values())


def _draw_causes(
    situation: Situation, scope: Scope, random: Random, deals: int
) -> list[CauseVerdict]:
    """Neither the number of true causes nor their length can be counted on."""
    topics = _topics(situation, scope)
    truths = [{verdict.is_true for verdict in topic} for topic in topics]
    if {True} not in truths or {False} not in truths:
        raise UnposableError("a true and a false cause are needed, whatever is drawn")
    wanted = random.randint(1, 3)
    hands = [_deal(topics, wanted, random) for _ in range(deals)]
    # The shortest and the longest are to be true as often as any other.
    chance = fmean(cause.is_true for hand in hands for cause in hand)
    short, long = random.random() < chance, random.random() < chance

    def misfit(hand: list[CauseVerdict]) -> int:
        by_length = sorted(hand, key=lambda cause: len(cause.text))
        return (by_length[0].is_true != short) + (by_length[-1].is_true != long)

    return min(hands, key=misfit)


def _deal(topics: list[list[CauseVerdict]], wanted: int, random: Random) -> list[CauseVerdict]:
    pool = [random.choice(topic) for topic in random.sample(topics, len(topics))]
    true = [verdict for verdict in pool if verdict.is_true]
    false = [verdict for verdict in pool if not verdict.is_true]
    count = min(len(true), max(wanted, CAUSES_OFFERED - len(false)))
    drawn = true[:count] + false[: CAUSES_OFFERED - count]
    return random.sample(drawn, len(drawn))


def _draw_models(situation: Situation, scope: Scope, random: Random) -> list[ModelVerdict]:
    ranked = {
        key: (relevance, scope.text(why))  # All of them, so that no draw fails alone.
        for relevance, models in situation.models.items()
        for key, why in models.items()
    }
    others = sorted(ranked.keys() - {situation.best_model})
    keys = [situation.best_model, *random.sample(others, MODELS_OFFERED - 1)]
    random.shuffle(keys)
    cards = decision_models()
    return [
        ModelVerdict(key=key, name=cards[key].name, relevance=ranked[key][0], why=ranked[key][1])
        for key in keys
    ]
