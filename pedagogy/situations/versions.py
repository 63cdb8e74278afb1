"""What is drawn for one respondent. A version holds no sentence: `questions.worded` words it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from statistics import fmean
from typing import NamedTuple

from arena.engine.inputs.schema import Data
from arena.scenarios.formulas import Facts, Rehearsal, Scope, UnknownError, is_difference
from arena.scenarios.situations import Relevance, Situation, Telling
from pedagogy.exercises.records import Exercise
from pedagogy.situations.exercises import Draw, draw_figure

CAUSES_OFFERED = 5
MODELS_OFFERED = 4
HANDS_DEALT = 12
TRIES = 12  # At drawing values with which the situation makes sense.

Values = dict[str, str]  # The formula that was drawn for each name in the situation's `vary`.


class UnposableError(Exception):
    """This team's facts make no sense of it, or leave too few causes, or no figure to work out."""


class DrawnCause(NamedTuple):
    place: int
    is_true: bool


class DrawnModel(NamedTuple):
    key: str
    relevance: Relevance


class Version(Data):
    """Places are those in the situation's lists. It is enough to mark an answer."""

    values: Values
    causes: tuple[DrawnCause, ...]
    need_place: int
    models: tuple[DrawnModel, ...]
    figure_place: int
    figure_values: Draw
    figure: float  # In the unit that the pupil types: euros, not cents; 12.5 for 12.5 %.
    tolerance: float
    exercise: Exercise | None = None  # It is then asked and marked in place of the figure.


def draw_version(key: str, situation: Situation, facts: Facts, seed: int | str) -> Version:
    """The same seed gives the same version. It must be the respondent's own, and secret."""
    random = Random(f"{seed}/{key}")
    # With no luck, a pupil gets the values that showed the situation to be posable.
    for values in chain(_tries(situation, random), trial_values(situation)):
        with suppress(UnposableError, UnknownError):
            return _draw(situation, facts, values, random, HANDS_DEALT)
    raise UnposableError(key)


def is_posable(situation: Situation, facts: Facts) -> bool:
    """Whatever the seed."""
    for values in trial_values(situation):
        with suppress(UnposableError, UnknownError):
            return bool(_draw(situation, facts, values, Random(0), hands=1))
    return False


def trial_values(situation: Situation) -> Iterator[Values]:
    """Some draws that are no pupil's, and always the same."""
    return _tries(situation, Random(0))


def _tries(situation: Situation, random: Random) -> Iterator[Values]:
    for _ in range(TRIES if situation.vary else 1):
        yield {name: random.choice(situation.vary[name]) for name in sorted(situation.vary)}


def _draw(
    situation: Situation, facts: Facts, values: Values, random: Random, hands: int
) -> Version:
    scope = Rehearsal(facts, situation.let | values)
    if not makes_sense(situation, scope):
        raise UnposableError("its texts would be nonsense")
    telling = telling_of(situation, scope)
    told = telling.title, telling.story, telling.correction, situation.speaker
    for text in chain(told, *situation.given, [situation.cause_question], situation.hints[:3]):
        scope.text(text)
    topics = _topics(situation, scope)
    if hands > 1:
        causes = _fair_hand(situation, Scope(facts, situation.let | values), topics, random, hands)
    else:
        causes = _deal(topics, 1, random)
    need_place, models = _draw_need(situation, scope, random)
    if not (figure := draw_figure(situation.figures, scope, random, is_any_fine=hands == 1)):
        raise UnposableError("no figure to work out")
    return Version(
        values=values,
        causes=tuple(causes),
        need_place=need_place,
        models=tuple(models),
        figure_place=figure.place,
        figure_values=figure.values,
        figure=figure.answer,
        tolerance=figure.tolerance,
    )


def makes_sense(situation: Situation, scope: Scope) -> bool:
    """Whatever its author declared, no story sells a negative quantity."""
    telling = telling_of(situation, scope)
    return scope.holds(situation.sensible) and all(
        value >= 0 or is_difference(formula)
        for text in (telling.story, telling.correction)
        for formula, value in scope.unsigned(text, ("units",))
    )


def telling_of(situation: Situation, scope: Scope) -> Telling:
    if situation.otherwise and not scope.holds(situation.condition):
        return situation.otherwise
    return situation


def _topics(situation: Situation, scope: Rehearsal) -> list[list[DrawnCause]]:
    """The causes that have a meaning for this pupil, by topic."""
    topics = defaultdict(list)
    for place, cause in enumerate(situation.causes):
        with suppress(UnknownError):
            if scope.value(cause.when):
                scope.text(cause.text)
                scope.text(cause.why)
                drawn = DrawnCause(place, bool(scope.value(cause.true_if)))
                topics[cause.topic or cause.text].append(drawn)
    truths = [{cause.is_true for cause in topic} for topic in topics.values()]
    if {True} not in truths or {False} not in truths:
        raise UnposableError("a true and a false cause are needed, whatever is drawn")
    return list(topics.values())


def _fair_hand(
    situation: Situation, scope: Scope, topics: list[list[DrawnCause]], random: Random, deals: int
) -> list[DrawnCause]:
    """Neither the number of true causes nor their length can be counted on."""
    wanted = random.randint(1, 3)
    hands = [_deal(topics, wanted, random) for _ in range(deals)]
    length = {each: len(scope.text(situation.causes[each.place].text)) for each in chain(*topics)}
    # The shortest and the longest are to be true as often as any other.
    chance = fmean(cause.is_true for hand in hands for cause in hand)
    short, long = random.random() < chance, random.random() < chance

    def misfit(hand: list[DrawnCause]) -> int:
        by_length = sorted(hand, key=length.__getitem__)
        return (by_length[0].is_true != short) + (by_length[-1].is_true != long)

    return min(hands, key=misfit)


def _deal(topics: list[list[DrawnCause]], wanted: int, random: Random) -> list[DrawnCause]:
    pool = [random.choice(topic) for topic in random.sample(topics, len(topics))]
    true = [cause for cause in pool if cause.is_true]
    false = [cause for cause in pool if not cause.is_true]
    count = min(len(true), max(wanted, CAUSES_OFFERED - len(false)))
    drawn = true[:count] + false[: CAUSES_OFFERED - count]
    return random.sample(drawn, len(drawn))


def _draw_need(
    situation: Situation, scope: Rehearsal, random: Random
) -> tuple[int, list[DrawnModel]]:
    needs = situation.needs
    for place in random.sample(range(len(needs)), len(needs)) if len(needs) > 1 else [0]:
        need = needs[place]
        with suppress(UnknownError):
            if scope.value(need.when):
                # Every reason, so that no draw of the models fails alone.
                reasons = (why for ranked in need.models.values() for why in ranked.values())
                for text in need.question, need.hint, *reasons:
                    scope.text(text)
                ranks = {key: rank for rank, ranked in need.models.items() for key in ranked}
                others = sorted(ranks.keys() - {need.best_model})
                keys = [need.best_model, *random.sample(others, MODELS_OFFERED - 1)]
                random.shuffle(keys)
                return place, [DrawnModel(key, ranks[key]) for key in keys]
    raise UnposableError("no model to choose")
