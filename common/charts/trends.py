"""Charts that run from left to right: lines, and columns. Each function returns its height."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from textwrap import wrap

from common.charts.canvas import LETTER, Canvas, fitted, nth_colour
from common.charts.description import Chart, Series
from common.charts.scales import Scale, brief, from_zero, graduated, honest

LINE_HEIGHT = 14
TOP, AXIS_HEIGHT = 10, 24
LEAST_HEIGHT = 170
NAME_WIDTH, LEADER = 88, 12
MOST_PLAIN_LINES = 4  # With more, only the highlighted one has its points, and names take one line.
MOST_DOTS = 13
MOST_FIGURED_COLUMNS = 6  # With more, an axis replaces the figures above them.
ALIKE = 3  # Panels share a scale if none is this many times larger than another.


def lines(canvas: Canvas, chart: Chart) -> float:
    """Each is named at its end."""
    series = [each for each in chart.series if any(v is not None for v in each.values)]
    is_crowded = len(series) > MOST_PLAIN_LINES
    names = [_name_lines(each.name, is_crowded) for each in series]
    scale = graduated(honest(v for each in series for v in each.values), chart.unit)
    figures = brief(scale.ticks, chart.unit)
    longest = max((len(line) for name in names for line in name), default=0)
    canvas.keep_margins(_width(figures) + 8, longest * LETTER + LEADER + 4)
    bottom = TOP + max(LEAST_HEIGHT, LINE_HEIGHT * sum(map(len, names)))
    _grid(canvas, scale, figures, TOP, bottom)
    count = len(chart.labels)
    places = [index / (count - 1) for index in range(count)] if count > 1 else [1.0]
    _ticks(canvas, chart.ticks, places, bottom)

    inks = [each.colour or nth_colour(index) for index, each in enumerate(series)]
    ends = [0.0] * len(series)
    for index, each in sorted(enumerate(series), key=lambda pair: pair[1].is_highlighted):
        heights = [
            v if v is None else bottom - scale.place(v) * (bottom - TOP) for v in each.values
        ]
        is_plain = each.is_highlighted or not is_crowded
        for _, run in groupby(zip(places, heights, strict=True), lambda point: point[1] is None):
            if points := [(x, y) for x, y in run if y is not None]:
                width = 3.5 if each.is_highlighted else 2.25 if is_plain else 1.25
                canvas.curve(points, inks[index], width)
                for x, y in points if is_plain and count <= MOST_DOTS else points[-1:]:
                    canvas.dot(x, y, inks[index], 3.5 if is_plain else 2.5)
                ends[index] = points[-1][1]

    sizes = [LINE_HEIGHT * len(name) for name in names]
    for index, top in enumerate(stacked(ends, sizes, bottom + LINE_HEIGHT / 2)):
        is_own = series[index].is_highlighted
        canvas.leader(ends[index], top + sizes[index] / 2, inks[index], LEADER - 2)
        for row, words in enumerate(names[index], 1):
            canvas.text(1, top + row * LINE_HEIGHT - 3, words, "text", nudge=LEADER, is_bold=is_own)
    return bottom + AXIS_HEIGHT


def stacked(middles: Sequence[float], sizes: Sequence[float], floor: float) -> list[float]:
    """The tops of labels that stay in order, near those middles, and do not overlap."""
    order = sorted(range(len(middles)), key=middles.__getitem__)
    tops, edge = [0.0] * len(middles), 0.0
    for index in order:
        tops[index] = max(edge, middles[index] - sizes[index] / 2)
        edge = tops[index] + sizes[index]
    for index in reversed(order):
        floor = tops[index] = min(tops[index], floor - sizes[index])
    return tops


def columns(canvas: Canvas, chart: Chart) -> float:
    count, is_alone = len(chart.labels), len(chart.series) == 1
    scales = [from_zero(each.values) for each in chart.series]
    spans = [each.high - each.low for each in scales]
    if max(spans) < ALIKE * min(spans):
        scales = [from_zero(v for each in chart.series for v in each.values)] * len(scales)
    if count > MOST_FIGURED_COLUMNS:
        scales = [graduated(each, chart.unit) for each in scales]
        canvas.keep_margins(max(_width(brief(each.ticks, chart.unit)) for each in scales) + 8, 0)
    places = [(index + 0.5) / count for index in range(count)]
    bottom = 0.0
    for index, (series, scale) in enumerate(zip(chart.series, scales, strict=True)):
        if not is_alone:
            bottom += 28 if index else 14
            canvas.text(0, bottom, fitted(series.name, canvas.room), "text", is_bold=True)
        top = bottom + (20 if is_alone else 24)
        bottom = top + (140 if is_alone else 84)
        _panel(canvas, series, chart.unit, scale, places, top, bottom)
        if scale.low < 0 and not scale.ticks:
            bottom += LINE_HEIGHT
    _ticks(canvas, chart.ticks, places, bottom)
    return bottom + AXIS_HEIGHT


def _panel(
    canvas: Canvas,
    series: Series,
    unit: str,
    scale: Scale,
    places: Sequence[float],
    top: float,
    bottom: float,
) -> None:
    zero, half = bottom - scale.place(0) * (bottom - top), min(0.08, 0.34 / len(places))
    if scale.ticks:
        _grid(canvas, scale, brief(scale.ticks, unit), top, bottom)
    else:
        canvas.rule(0, zero, 1, zero, "muted")
    known = [
        (x, value) for x, value in zip(places, series.values, strict=True) if value is not None
    ]
    values = [] if scale.ticks else [value for _, value in known]
    figures = brief(values, unit)
    if _width(figures) > canvas.room / len(places):
        figures = brief(values, unit, 2)
    for index, (x, value) in enumerate(known):
        y = bottom - scale.place(value) * (bottom - top)
        canvas.box(x - half, y, x + half, zero, "bad" if value < 0 else series.colour or "brand")
        if figures:
            canvas.text(x, y + 13 if value < 0 else y - 5, figures[index], "text", anchor="middle")


def _grid(canvas: Canvas, scale: Scale, figures: Sequence[str], top: float, bottom: float) -> None:
    for tick, figure in zip(scale.ticks, figures, strict=True):
        y = bottom - scale.place(tick) * (bottom - top)
        canvas.rule(0, y, 1, y, "line" if tick else "muted")
        canvas.text(0, y + 4, figure, anchor="end", nudge=-7)


def _ticks(canvas: Canvas, ticks: Sequence[str], places: Sequence[float], bottom: float) -> None:
    """As many as fit, evenly."""
    gap = (places[1] - places[0] if len(places) > 1 else 1) * canvas.room
    every = ceil((_width(ticks) + 6) / gap)
    for x, tick in zip(places[::every], ticks[::every], strict=True):
        canvas.text(x, bottom + 18, tick, anchor="middle")


def _name_lines(name: str, is_crowded: bool) -> list[str]:
    letters = int(NAME_WIDTH / LETTER)
    if is_crowded or len(name) <= letters:
        return [fitted(name, NAME_WIDTH)]
    return wrap(name, letters, max_lines=3, placeholder="…")


def _width(texts: Sequence[str]) -> float:
    return max(map(len, texts), default=0) * LETTER
