"""A chart as a Plotly figure, for the teacher and the explorer. charts.js gives it the theme's
colours: a trace's `meta` names its own, by a key of the palette."""

from html import escape
from typing import Any

from django.utils.text import Truncator
from plotly import graph_objects as go

from common.charts.canvas import nth_colour
from common.charts.description import Chart, Cloud, Series
from common.charts.scales import FACTORS, SYMBOLS, graduated, honest
from common.charts.svg import has_named_bars
from common.emblems import ALL_EMBLEMS
from common.numbers import affixes, marks

Parts = tuple[list[dict[str, Any]], dict[str, Any]]  # A figure's traces and its layout.

LONGEST_LABEL = 16
_FORMATS = {"price": ",.2f", "percent": ",.1f", "number": ",.1f"}
# So that no series is told from another by colour alone.
_MARKERS = ("circle", "square", "diamond", "triangle-up", "cross", "star", "triangle-down")
_PATTERNS = ("", "/", ".", "x")


def as_text(words: str) -> str:
    """Plotly reads tags in any text that it draws."""
    return escape(words, quote=False)


def value_axis(unit: str) -> dict[str, Any]:
    before, after = affixes(SYMBOLS.get(unit, ""))
    return {
        "tickprefix": before,
        "ticksuffix": after,
        "tickformat": ",~r",
        "hoverformat": _FORMATS.get(unit, ",.0f"),
        "showgrid": True,
    }


def figure(chart: Chart | Cloud) -> dict[str, Any]:
    traces, layout = _cloud(chart) if isinstance(chart, Cloud) else _chart(chart)
    thousands, point = marks()
    # Plotly's default template would add 7 KB to each figure.
    return dict(
        go.Figure(traces, {"template": {}, "separators": point + thousands, **layout}).to_dict()
    )


def _cloud(cloud: Cloud) -> Parts:
    """point_labels.js draws the emblems, and writes the names where there is room."""
    names = [Truncator(point.name).chars(LONGEST_LABEL) for point in cloud.points]
    emblems = [ALL_EMBLEMS[point.emblem].path for point in cloud.points]
    trace: dict[str, Any] = {
        "type": "scatter",
        "mode": "markers",
        "meta": [point.colour for point in cloud.points],
        "text": [as_text(name) for name in names],
        "customdata": list(zip(names, emblems, strict=True)),
        "marker": {"size": 24, "line": {"width": 1}},
        "hoverinfo": "text+x+y",
    }
    layout = {}
    for name, axis in (("x", cloud.x), ("y", cloud.y)):
        trace[name] = values = [value * FACTORS[axis.unit] for value in axis.values]
        low, high = min(values), max(values)
        margin = (high - low or abs(high) or 1) / 6
        title, span = {"text": axis.label, "standoff": 12}, [low - margin, high + margin]
        layout[f"{name}axis"] = value_axis(axis.unit) | {"title": title, "range": span}
    return [trace], layout


def _chart(chart: Chart) -> Parts:
    values, names = value_axis(chart.unit), {"type": "category", "showgrid": False}
    layout: dict[str, Any] = {"showlegend": len(chart.series) > 1}
    is_sideways = chart.kind == "scores" or (chart.kind == "bar" and has_named_bars(chart))
    if chart.kind == "scores":
        values["range"], layout["bargap"] = [0, 100], 0.55
    elif chart.kind == "line":
        scale = graduated(honest(v for each in chart.series for v in each.values), chart.unit)
        margin, factor = (scale.high - scale.low) / 25, FACTORS[chart.unit]
        values["range"] = [(scale.low - margin) * factor, (scale.high + margin) * factor]
    if is_sideways:
        layout |= {"xaxis": values, "yaxis": names | {"autorange": "reversed"}}
    else:
        layout |= {"xaxis": names, "yaxis": values}
    return [_trace(chart, *each, is_sideways) for each in enumerate(chart.series)], layout


def _trace(chart: Chart, index: int, series: Series, is_sideways: bool) -> dict[str, Any]:
    factor, names = FACTORS[chart.unit], [as_text(tick) for tick in chart.ticks]
    values = [None if value is None else round(value * factor, 2) for value in series.values]
    trace = {
        "name": as_text(series.name),
        "meta": list(chart.colours) or series.colour or nth_colour(index),
        "x": values if is_sideways else names,
        "y": names if is_sideways else values,
    }
    if chart.kind == "scores" and index:
        mean = {"size": 14, "symbol": "diamond", "line": {"width": 2}}
        return trace | {"type": "scatter", "mode": "markers", "marker": mean}
    if chart.kind == "line":
        marker = {"size": 9, "symbol": _MARKERS[index % len(_MARKERS)]}
        line = {"width": 4 if series.is_highlighted else 2}
        return trace | {"type": "scatter", "mode": "lines+markers", "marker": marker, "line": line}
    pattern = {"shape": _PATTERNS[index % len(_PATTERNS)], "fillmode": "overlay"}
    orientation = "h" if is_sideways else "v"
    return trace | {"type": "bar", "orientation": orientation, "marker": {"pattern": pattern}}
