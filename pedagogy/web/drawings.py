"""The debrief's two drawings, as positions in per cent. They are plain HTML, so that they need no
script and each figure stands beside its bar."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import NamedTuple

from pedagogy.debrief.explanation import Luck, Waterfall

COLUMNS = 24


class Bar(NamedTuple):
    label: str
    meaning: str
    amount: int
    tone: str  # "level" for a result, "up" or "down" for an effect.
    left: str
    width: str


class Cascade(NamedTuple):
    bars: list[Bar]
    zero: str


class Scatter(NamedTuple):
    dots: list[tuple[str, int]]  # Each draw's place, and how many dots are under it.
    height: int
    actual: str
    low: int
    high: int


def cascade(waterfall: Waterfall) -> Cascade:
    levels = list(accumulate((step.amount for step in waterfall.steps), initial=waterfall.start))
    place = _scale([0, *levels])

    def bar(label: str, meaning: str, start: int, end: int, tone: str) -> Bar:
        left, right = sorted((place(start), place(end)))
        return Bar(label, meaning, end - start, tone, f"{left:.1f}", f"{right - left:.1f}")

    effects = [
        bar(step.label, step.meaning, start, start + step.amount, _tone(step.amount))
        for step, start in zip(waterfall.steps, levels, strict=False)
    ]
    first = bar(waterfall.start_label, "", 0, waterfall.start, "level")
    last = bar(waterfall.end_label, "", 0, waterfall.end, "level")
    return Cascade([first, *effects, last], f"{place(0):.1f}")


def scatter(luck: Luck) -> Scatter:
    results = [*luck.draws, luck.actual]
    place = _scale(results)
    columns = Counter(round(place(draw) * COLUMNS / 100) for draw in luck.draws)
    dots = [
        (f"{100 * column / COLUMNS:.1f}", below)
        for column, count in columns.items()
        for below in range(count)
    ]
    actual = f"{place(luck.actual):.1f}"
    return Scatter(dots, max(columns.values()), actual, min(results), max(results))


def _tone(amount: int) -> str:
    return "up" if amount >= 0 else "down"


def _scale(values: Iterable[int]) -> Callable[[int], float]:
    low, *_, high = sorted(values)
    return lambda value: 100 * (value - low) / (high - low) if high > low else 50
