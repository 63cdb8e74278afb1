"""A chart as SVG, for a pupil's page or a PDF."""

from collections.abc import Sequence

from common.charts import bars, trends
from common.charts.canvas import Canvas
from common.charts.description import Bridge, Chart, Drawable, Spread
from common.charts.scales import honest

LONGEST_TICK = 5  # Bars with longer names lie on their side.
MOST_ROWS = 24
SPARK_WIDTH, SPARK_HEIGHT = 100, 24


def draw(chart: Drawable, paper_width: int | None = None) -> str:
    canvas = Canvas(paper_width)
    match chart:
        case Bridge():
            height = bars.bridge(canvas, chart)
        case Spread():
            height = bars.spread(canvas, chart)
        case Chart(kind="scores"):
            height = bars.scores(canvas, chart)
        case Chart(kind="line"):
            height = trends.lines(canvas, chart)
        case _:
            height = (bars.rows if has_named_bars(chart) else trends.columns)(canvas, chart)
    return canvas.svg(height)


def has_named_bars(chart: Chart) -> bool:
    is_named = chart.colours or any(len(tick) > LONGEST_TICK for tick in chart.ticks)
    return bool(is_named) and len(chart.labels) <= MOST_ROWS


def spark(values: Sequence[float]) -> str:
    """The points of a small polyline. Two values make no trend."""
    if len(values) < 3:
        return ""
    scale = honest(values)
    return " ".join(
        f"{index * SPARK_WIDTH // (len(values) - 1)},{SPARK_HEIGHT * (1 - scale.place(value)):.0f}"
        for index, value in enumerate(values)
    )
