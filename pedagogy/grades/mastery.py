"""Mastery, from 0 to 100. It is derived from the answers each time, and never stored."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from statistics import fmean
from typing import NamedTuple

from pedagogy.cards import AXES, Axis, concepts
from pedagogy.grades.scoring import HINT_PENALTIES

# What an answer keeps of its weight each time that a later one bears on the same concept.
FADING = 0.6
REVIEW_BELOW = 60
MOST_TO_REVIEW = 3


class Evidence(NamedTuple):
    concepts: Collection[str]
    score: float  # From 0 to 1, hints deducted.
    hints_opened: int


class Mastery(NamedTuple):
    """None is « not met yet »."""

    concepts: dict[str, float | None]
    axes: dict[Axis, float | None]
    to_review: list[str]


def mastery(answers: Iterable[Evidence]) -> Mastery:
    """`answers` come oldest first."""
    earned: dict[str, float] = defaultdict(float)
    weights: dict[str, float] = defaultdict(float)
    for answer in answers:
        weight = 1 - HINT_PENALTIES[answer.hints_opened]
        for key in answer.concepts:
            earned[key] = FADING * earned[key] + weight * answer.score
            weights[key] = FADING * weights[key] + weight
    cards = concepts()
    met = {key: round(100 * earned[key] / weights[key], 1) for key in cards if key in weights}
    axes: dict[Axis, float | None] = {}
    for axis in AXES:
        levels = [level for key, level in met.items() if cards[key].axis == axis]
        axes[axis] = round(fmean(levels), 1) if levels else None
    return Mastery({key: met.get(key) for key in cards}, axes, _to_review(met))


def _to_review(met: dict[str, float]) -> list[str]:
    """The weakest concepts, leaving for later those that rest on another weak one."""
    weak = sorted((key for key in met if met[key] < REVIEW_BELOW), key=met.__getitem__)
    ready = [key for key in weak if not set(concepts()[key].prerequisites) & set(weak)]
    return ready[:MOST_TO_REVIEW]
