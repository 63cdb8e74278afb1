"""A page's `Chart`, drawn for paper. A document holds its description until it is printed."""

import re
from base64 import b64decode, b64encode
from typing import Any

from pydantic import TypeAdapter

from common.charts import Chart
from common.numbers import quantity

# The second is paler than the first, so that two bars differ in black and white too.
COLOURS = (
    *("#3b3fd0", "#f0a04b", "#12866f", "#b83280", "#6b7280", "#0b9bd8", "#8a6d00", "#8250df"),
    *("#d62718", "#6fb51c", "#000000", "#ff8fc0", "#43d6c0", "#7a2e0e", "#d8c400", "#a5a8ff"),
    *("#0b3d2e", "#c4c4c4", "#4a0d5c", "#ff6a4d"),
)
LEGEND_COLUMNS = 4
HEIGHT = 290
MOST_TICKS = 7
_DESCRIPTION = TypeAdapter(tuple[Chart, int])
# A user's text cannot pass for one: its quotation marks are escaped.
_UNDRAWN = re.compile(r'(?<=src=")chart:([^"]*)')


def undrawn(chart: Chart, width: int) -> str:
    """An image's address, which `with_drawings` replaces."""
    return f"chart:{b64encode(_DESCRIPTION.dump_json((chart, width))).decode()}"


def with_drawings(page: str) -> str:
    return _UNDRAWN.sub(lambda found: drawn(*_DESCRIPTION.validate_json(b64decode(found[1]))), page)


def drawn(chart: Chart, width: int) -> str:
    """An SVG, as a `data:` address."""
    # Only reports need it, and it is slow to import.
    import pygal
    from pygal.style import Style

    style = Style(
        background="#fff",
        plot_background="#fff",
        foreground="#181b2e",
        foreground_strong="#181b2e",
        foreground_subtle="#d9dcea",
        guide_stroke_color="#d9dcea",
        major_guide_stroke_color="#d9dcea",
        colors=COLOURS,
        opacity=1,
        stroke_width=2.5,
        font_family="sans-serif",
        label_font_size=13,
        major_label_font_size=13,
        legend_font_size=13,
    )
    options: dict[str, Any] = {"range": (0, 100)} if chart.kind == "radar" else {}
    if chart.unit == "count":
        options["order_min"] = 0  # No tick between two whole numbers.
    legend_rows = len(chart.series) // LEGEND_COLUMNS
    kinds = {"line": pygal.Line, "bar": pygal.Bar, "radar": pygal.Radar}
    drawing = kinds[chart.kind](
        width=width,
        height=HEIGHT + 26 * legend_rows + (110 if chart.kind == "radar" else 0),
        margin=10,
        margin_bottom=10 + 8 * legend_rows,
        style=style,
        js=[],
        show_legend=len(chart.series) > 1,
        legend_at_bottom=True,
        legend_at_bottom_columns=min(LEGEND_COLUMNS, len(chart.series)),
        truncate_legend=24,
        truncate_label=-1,
        max_scale=MOST_TICKS,
        value_formatter=lambda value: quantity(value, chart.unit),
        x_labels=[label.replace("Tour ", "T") for label in chart.labels],
        **options,
    )
    for series in chart.series:
        if chart.kind == "radar" and None in series.values:
            # Pygal would draw the gap as a zero: the series gets no line, and no dot there.
            dots = [{"value": v, "node": {"r": 0 if v is None else 5}} for v in series.values]
            drawing.add(series.name, dots, stroke=False)
        else:
            drawing.add(series.name, list(series.values))
    return f"data:image/svg+xml;base64,{b64encode(drawing.render()).decode()}"
