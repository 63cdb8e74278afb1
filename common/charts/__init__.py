"""Charts. One description gives a chart's table, its SVG for a page or a PDF, and its Plotly
figure."""

from common.charts.description import Axis, Bridge, Chart, Cloud, Series, Span, Spread, round_labels

__all__ = ["Axis", "Bridge", "Chart", "Cloud", "Series", "Span", "Spread", "round_labels"]
