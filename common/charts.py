"""One description of a chart, from which both its drawing and its table come."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

from common import numbers

# By unit: the factor from the stored value to the drawn one, the suffix, and the format.
_AXES = {
    "euros": (0.01, "\u00a0€", ",.0f"),
    "price": (0.01, "\u00a0€", ",.2f"),
    "percent": (100, "\u00a0%", ",.1f"),
    "index": (100, "", ",.0f"),
    "count": (1, "", ",.0f"),
    "number": (1, "", ",.1f"),
}
# So that no series is told from another by colour alone.
_MARKERS = ("circle", "square", "diamond", "triangle-up", "cross", "star", "triangle-down")
_PATTERNS = ("", "/", ".", "x")
_ROUND = re.compile(r"^Tour (?=\d+$)")  # Drawn as T1, T2, so that ticks stay level on a phone.
_MOST_PLAIN_LINES = 6  # With more, all but the highlighted one fade.


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    is_highlighted: bool = False


@dataclass(frozen=True)
class Chart:
    title: str
    kind: Literal["line", "bar", "radar"]
    unit: str  # As `numbers.quantity` takes it. A radar runs from 0 to 100.
    labels: Sequence[str]
    series: Sequence[Series]

    @property
    def rows(self) -> list[tuple[str, list[str]]]:
        return [
            (each.name, ["—" if v is None else numbers.quantity(v, self.unit) for v in each.values])
            for each in self.series
        ]

    @property
    def figure(self) -> dict[str, Any]:
        """For Plotly, without colours: the page's script takes those from the theme."""
        _, suffix, hover = _AXES[self.unit]
        layout: dict[str, Any] = {"showlegend": len(self.series) > 1}
        if self.kind == "radar":
            layout["polar"] = {"radialaxis": {"range": [0, 100], "hoverformat": hover}}
        else:
            layout["xaxis"] = {"type": "category"}
            if all(map(_ROUND.match, self.labels)):
                layout["xaxis"]["tickangle"] = 0
            layout["yaxis"] = {"ticksuffix": suffix, "tickformat": ",~r", "hoverformat": hover}
        return {"data": [self._trace(*each) for each in enumerate(self.series)], "layout": layout}

    @property
    def _is_crowded(self) -> bool:
        has_own = any(each.is_highlighted for each in self.series)
        return has_own and len(self.series) > _MOST_PLAIN_LINES

    def _trace(self, index: int, series: Series) -> dict[str, Any]:
        factor = _AXES[self.unit][0]
        values = [None if value is None else round(value * factor, 2) for value in series.values]
        # Plotly reads tags in any text that it draws.
        labels = [escape(_ROUND.sub("T", label), quote=False) for label in self.labels]
        trace: dict[str, Any] = {"name": escape(series.name, quote=False)}
        if self.kind == "bar":
            pattern = {"shape": _PATTERNS[index % len(_PATTERNS)], "fillmode": "overlay"}
            return trace | {"type": "bar", "x": labels, "y": values, "marker": {"pattern": pattern}}
        trace |= {
            "mode": "lines+markers",
            "line": {"width": 4 if series.is_highlighted else 2},
            "opacity": 0.35 if self._is_crowded and not series.is_highlighted else 1,
            "marker": {"size": 9, "symbol": _MARKERS[index % len(_MARKERS)]},
        }
        if self.kind == "radar":
            ring = {"r": values + values[:1], "theta": labels + labels[:1]}
            fill = "toself" if series.is_highlighted else "none"
            return trace | ring | {"type": "scatterpolar", "fill": fill}
        return trace | {"type": "scatter", "x": labels, "y": values}


def round_labels(count: int) -> list[str]:
    return [f"Tour {number}" for number in range(1, count + 1)]
