"""Charts whose bars lie on their side, each under its name and its figure, so that they read on a
phone. Each function returns its height."""

from collections import Counter
from itertools import accumulate

from common.charts.canvas import LETTER, Canvas, fitted, nth_colour
from common.charts.description import Bridge, Chart, Spread
from common.charts.scales import Scale, from_zero, honest
from common.numbers import euros, quantity

ROW, BAR_TOP, BAR = 38, 19, 13
THINNEST = 0.006  # So that an amount that is not nil can be seen.
DOT_COLUMNS, DOTS_HEIGHT = 28, 96


def rows(canvas: Canvas, chart: Chart) -> float:
    """With several series, a group for each label."""
    scale = from_zero(value for each in chart.series for value in each.values)
    is_grouped, top = len(chart.series) > 1, 0
    for index, label in enumerate(chart.labels):
        if is_grouped:
            top += 30 if index else 20
            canvas.text(0, top - 7, fitted(label, canvas.room), "text", is_bold=True)
        for rank, series in enumerate(chart.series):
            if (value := series.values[index]) is None:
                continue
            ink = nth_colour(rank) if is_grouped else "bad" if value < 0 else "brand"
            _caption(canvas, top, series.name if is_grouped else label, quantity(value, chart.unit))
            _bar(canvas, top, scale, 0, value, chart.colours[index] if chart.colours else ink)
            top += ROW
    return top


def scores(canvas: Canvas, chart: Chart) -> float:
    (own, mean), scale = chart.series, Scale(0, 100)
    for index, label in enumerate(chart.labels):
        top, score, mark = index * ROW, own.values[index], mean.values[index]
        _caption(canvas, top, label, "—" if score is None else quantity(score, chart.unit))
        _bar(canvas, top, scale, 0, score or 0, own.colour or "brand")
        if mark is not None:
            x = scale.place(mark)
            canvas.rule(x, top + BAR_TOP - 3, x, top + BAR_TOP + BAR + 3, "text", 2)
    bottom = ROW * len(chart.labels)
    canvas.rule(0.004, bottom + 3, 0.004, bottom + 17, "text", 2)
    canvas.text(0, bottom + 14, mean.name, nudge=9)
    return bottom + 20


def bridge(canvas: Canvas, chart: Bridge) -> float:
    start, *steps, end = chart.drawn
    levels = list(accumulate((step.amount for step in steps), initial=start.amount))
    scale = from_zero(levels)
    _caption(canvas, 0, start.label, euros(start.amount), is_bold=True)
    _bar(canvas, 0, scale, 0, start.amount, "slate")
    for row, (label, amount) in enumerate(steps, 1):
        _caption(canvas, row * ROW, label, euros(amount, signed=True))
        ink = "good" if amount > 0 else "bad"
        _bar(canvas, row * ROW, scale, levels[row - 1], levels[row], ink)
        before, after = scale.place(levels[row - 1]), scale.place(levels[row])
        if abs(after - before) * canvas.room > 14:
            canvas.arrow(after, row * ROW + BAR_TOP + BAR / 2, 1 if amount > 0 else -1)
    _caption(canvas, len(levels) * ROW, end.label, euros(end.amount), is_bold=True)
    _bar(canvas, len(levels) * ROW, scale, 0, end.amount, "slate")
    return (len(levels) + 1) * ROW - 4


def spread(canvas: Canvas, chart: Spread) -> float:
    scale = honest([*chart.draws, chart.actual.amount])
    canvas.keep_margins(6, 6)
    piles = Counter(round(scale.place(draw) * DOT_COLUMNS) for draw in chart.draws)
    tallest = max(piles.values())
    rise = min(10, DOTS_HEIGHT / tallest)
    bottom = 30 + tallest * rise
    for column, count in piles.items():
        for below in range(count):
            canvas.dot(column / DOT_COLUMNS, bottom - 6 - below * rise, "muted", 4)
    canvas.rule(0, bottom, 1, bottom, "muted")
    x = scale.place(chart.actual.amount)
    canvas.rule(x, 18, x, bottom, "brand", 3)
    anchor = "start" if x < 0.25 else "end" if x > 0.75 else "middle"
    words = f"{chart.actual.label} · {euros(chart.actual.amount)}"
    canvas.text(x, 12, words, "brand", anchor=anchor, is_bold=True)
    canvas.text(0, bottom + 16, euros(scale.low))
    canvas.text(1, bottom + 16, euros(scale.high), anchor="end")
    return bottom + 20


def _caption(canvas: Canvas, top: float, name: str, figure: str, *, is_bold: bool = False) -> None:
    name = fitted(name, canvas.room - (len(figure) + 2) * LETTER)
    canvas.text(0, top + 13, name, "text", is_bold=is_bold)
    canvas.text(1, top + 13, figure, "text", anchor="end", is_bold=True)


def _bar(canvas: Canvas, top: float, scale: Scale, start: float, end: float, ink: str) -> None:
    top += BAR_TOP
    canvas.box(0, top, 1, top + BAR, "sunken")
    if start != end:
        left, right = sorted((scale.place(start), scale.place(end)))
        left = min(left, 1 - THINNEST)
        canvas.box(left, top, max(right, left + THINNEST), top + BAR, ink)
    if scale.low < 0:
        canvas.rule(scale.place(0), top - 2, scale.place(0), top + BAR + 2, "muted")
