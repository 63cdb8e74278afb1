import re
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from common.charts import Bridge, Chart, Series, Span, Spread, round_labels
from common.charts.interactive import figure
from common.charts.scales import brief, from_zero, graduated
from common.charts.svg import draw, spark
from common.numbers import rounded_parts

HOSTILE = '<image href="x"/>'


def shapes(chart, tag, width=None):
    svg = ElementTree.fromstring(draw(chart, width))
    return [each for each in svg.iter() if each.tag.rpartition("}")[2] == tag]


def texts(chart, width=None):
    return [" ".join(each.text.split()) for each in shapes(chart, "text", width)]


def line_chart(*series, unit="euros"):
    return Chart("", "line", unit, round_labels(len(series[0].values)), series)


def heights(points):
    return [float(point.split(",")[1]) for point in points.split()]


@pytest.mark.parametrize("width", [None, 330])
@pytest.mark.parametrize("kind", ["bar", "line", "scores"])
@pytest.mark.parametrize("values", [[0, 0, 0], [40, None, 70], [None] * 3, [-5, -5, -5], [7]])
@pytest.mark.parametrize("label", ["a", "A longer name"])
def test_a_users_text_stays_text_whatever_the_figures(kind, values, label, width):
    series = [Series("<a>&", values), Series("<a>&", values)]
    chart = Chart(HOSTILE, kind, "count", [label] * len(values), series)
    svg = ElementTree.fromstring(draw(chart, width))
    tags = {each.tag.rpartition("}")[2] for each in svg.iter()}
    assert tags <= {"svg", "text", "line", "rect", "circle", "polyline", "path"}
    assert not re.search(r'(width|height)="-|nan|inf', draw(chart, width))
    if None not in values:
        assert "<a>&" in texts(chart, width)


def test_plotly_is_given_no_tag():
    chart = Chart("", "bar", "count", [HOSTILE], [Series("<b>x</b>", [1])])
    [trace] = figure(chart)["data"]
    assert "<" not in trace["name"] + trace["y"][0]


def test_a_small_change_looks_small_and_a_large_one_large():
    def climb(*values):
        [line] = shapes(line_chart(Series("A", values)), "polyline")
        first, *_, last = heights(line.get("points"))
        first_spark, *_, last_spark = heights(spark(values))
        return first - last, first_spark - last_spark

    assert all(pixels < 1 for pixels in climb(25_000_000, 25_005_000, 25_010_000))
    line, small = climb(10_000_000, 20_000_000, 30_000_000)
    assert line > 80 and small > 12


def test_columns_of_very_different_size_do_not_share_an_axis():
    def tallest(second):
        series = [Series("A", [50_000_00, 100_000_00]), Series("B", [second // 2, second])]
        bars = shapes(Chart("", "bar", "euros", round_labels(2), series), "rect")
        return [float(bars[index].get("height")) for index in (1, 3)]

    large, small = tallest(1_000_00)
    assert large == small
    large, half = tallest(50_000_00)
    assert large == 2 * half


def test_twenty_lines_that_end_together_are_each_named_without_overlap():
    series = [Series(f"Équipe {n}", [5000 + 100 * n, 6000]) for n in range(20)]
    chart = line_chart(*series, unit="price")
    names = [each for each in shapes(chart, "text") if each.text.startswith("Équipe")]
    rows = sorted(float(each.get("y")) for each in names)
    assert len(rows) == 20 and all(low - high >= 13 for high, low in pairwise(rows))
    assert rows[0] >= 10 and rows[-1] <= int(ElementTree.fromstring(draw(chart)).get("height"))


def test_a_gap_in_a_line_is_not_drawn_as_a_zero():
    lines = shapes(line_chart(Series("A", [100, 200, None, 300, 400])), "polyline")
    assert [len(heights(each.get("points"))) for each in lines] == [2, 2]


def test_a_bridge_adds_up_in_euros_and_its_table_keeps_the_cents():
    steps = [Span("B", 10_40), Span("C", 10_45), Span("D", 10_30)]
    chart = Bridge("", Span("A", 100_00), steps, Span("E", 131_15))
    assert texts(chart)[1::2] == ["100 €", "+10 €", "+11 €", "+10 €", "131 €"]
    assert chart.table.rows[2] == ("C", ["+10,45\u00a0€"])


def test_rounded_parts_reach_the_total_and_stay_within_a_euro():
    dice = Random(1)
    for _ in range(300):
        parts = [dice.choice((0, dice.randint(-(10**6), 10**6))) for _ in range(dice.randint(1, 9))]
        total = 100 * round(sum(parts) / 100)
        rounded = rounded_parts(parts, total)
        assert sum(rounded) == total
        for part, shown in zip(parts, rounded, strict=True):
            assert shown % 100 == 0 and abs(shown - part) <= 100 and (part or not shown)


@pytest.mark.parametrize(
    ("values", "unit", "shown"),
    [
        ([0, 2_500_000, -6_248_800], "euros", ["0 k€", "25,0 k€", "−62,5 k€"]),
        ([0, 50_000_000, 100_000_000], "euros", ["0 M€", "0,5 M€", "1,0 M€"]),
        ([5000, 6000], "price", ["50 €", "60 €"]),
        ([0, 0.25], "percent", ["0 %", "25 %"]),
        ([0, 15_000], "count", ["0", "15 000"]),
    ],
)
def test_an_axis_has_short_figures(values, unit, shown):
    assert [" ".join(each.split()) for each in brief(values, unit)] == shown


def test_no_tick_falls_between_two_pupils():
    assert graduated(from_zero([1, 2]), "count").ticks == [0, 1, 2]


def test_each_draw_has_its_dot():
    chart = Spread("", [100_00 * n for n in range(30)], Span("Vous", 500_00))
    assert len(shapes(chart, "circle")) == 30 and "Vous · 500 €" in texts(chart)


def test_six_columns_on_a_phone_keep_their_figures_apart():
    losses = Series("A", [-33_407_00] * 6)
    assert texts(Chart("", "bar", "euros", round_labels(6), [losses]))[:6] == ["−33 k€"] * 6
