"""Slides that their reader presents and edits: real titles, tables and charts, and no picture."""

import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any, NamedTuple, Self

from common.charts import Chart

PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
MM = 36_000  # In the format's own unit.
WIDTH, HEIGHT, MARGIN = 12_192_000, 6_858_000, 18 * MM  # 16:9.
BODY = (MARGIN, 42 * MM, WIDTH - 2 * MARGIN, 130 * MM)
COVER, BULLETS, TITLE_ONLY = 0, 1, 5  # Among the library's layouts.
SECOND_COLOUR, THIRD_COLOUR = "9AA3B5", "E0A030"


class Plot(NamedTuple):
    labels: Sequence[str]
    series: Sequence[tuple[str, Sequence[float]]]
    subject: str  # What is measured, and in which unit.

    @classmethod
    def of(cls, chart: Chart, subject: str) -> Self:
        scale = 100 if chart.unit == "euros" else 1
        series = [(s.name, [(value or 0) / scale for value in s.values]) for s in chart.series]
        return cls(chart.ticks if len(chart.labels) > 8 else chart.labels, series, subject)


class Slide(NamedTuple):
    """It holds `lines`, a `table` whose first row has the heads, or a `plot`."""

    title: str
    notes: str = ""  # For the speaker.
    lines: Sequence[str] = ()
    table: Sequence[Sequence[str]] = ()
    plot: Plot | None = None
    bold_rows: Sequence[int] = ()
    text_widths: Sequence[float] = ()  # For a table of words: its columns, in hundredths.


class Deck(NamedTuple):
    """Plain values, so that a job can store it. The first slide is the cover."""

    title: str
    colour: str  # As `#4540d6`.
    slides: Sequence[Slide]

    @classmethod
    def stored(cls, values: Sequence[Any]) -> Self:
        title, colour, slides = values
        return cls(title, colour, [Slide(*each) for each in slides])


def write_pptx(deck: Deck, language: str) -> bytes:
    from pptx import Presentation  # With lxml, it would weigh on every process that writes none.

    file: Any = Presentation()
    _dress(file, deck.colour, language)
    for place, slide in enumerate(deck.slides):
        layout = (BULLETS if slide.lines else TITLE_ONLY) if place else COVER
        page = file.slides.add_slide(file.slide_layouts[layout])
        page.shapes.title.text = slide.title
        if slide.lines:
            page.placeholders[1].text = "\n".join(slide.lines)
        if slide.table:
            _add_table(page, slide)
        if slide.plot:
            _add_plot(page, Plot(*slide.plot))
        if slide.notes:
            page.notes_slide.notes_text_frame.text = slide.notes
    about = file.core_properties
    about.title, about.language = deck.title[:255], language
    about.author = about.last_modified_by = about.comments = ""
    saved = BytesIO()
    file.save(saved)
    return saved.getvalue()


def _dress(file: Any, colour: str, language: str) -> None:
    """On the master and the theme, so that a slide added by hand looks like the others."""
    from pptx.enum.dml import MSO_THEME_COLOR
    from pptx.opc.constants import RELATIONSHIP_TYPE

    master, stretch = file.slide_master, WIDTH / file.slide_width
    file.slide_width, file.slide_height = WIDTH, HEIGHT
    file.element.sldSz.attrib.pop("type", None)  # It says 4:3.
    for layout in (master, *file.slide_layouts):
        for shape in layout.placeholders:
            if shape.element.xpath("p:spPr/a:xfrm"):  # The others follow the master.
                shape.left, shape.width = round(shape.left * stretch), round(shape.width * stretch)
    title, body, *__ = master.placeholders
    title.left, title.top, title.width, title.height = MARGIN, 9 * MM, BODY[2], 28 * MM
    body.left, body.top, body.width, body.height = BODY

    theme = master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    for number, shade in enumerate((colour.lstrip("#"), SECOND_COLOUR, THIRD_COLOUR), 1):
        accent = rf'(?<=<a:accent{number}><a:srgbClr val=")\w+'
        theme.blob = re.sub(accent.encode(), shade.upper().encode(), theme.blob)
    [heading] = master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")
    heading.set("algn", "l")
    _restyle(master, "p:txStyles/p:titleStyle//a:defRPr", sz="2800", b="1")
    _restyle(master, "p:txStyles/p:titleStyle//a:schemeClr", val="accent1")
    _restyle(master, "p:txStyles/p:bodyStyle/a:lvl1pPr/a:defRPr", sz="2400")
    _restyle(master, "p:txStyles/p:bodyStyle/a:lvl1pPr/a:spcBef/a:spcPct", val="70000")
    _restyle(master, "p:txStyles//a:defRPr", lang=language)
    _restyle(file, "p:defaultTextStyle//a:defRPr", lang=language)

    cover = file.slide_layouts[COVER]
    cover.background.fill.solid()
    cover.background.fill.fore_color.theme_color = MSO_THEME_COLOR.ACCENT_1
    for shape, size, top in zip(cover.placeholders, (4800, 2200), (45, 95), strict=False):
        shape.left, shape.top, shape.width, shape.height = MARGIN, top * MM, BODY[2], 48 * MM
        _write_in_white(shape, size)


def _restyle(part: Any, path: str, **attributes: str) -> None:
    for element in part.element.xpath(path):
        element.attrib.update(attributes)


def _write_in_white(placeholder: Any, size: int) -> None:
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    [styles] = placeholder.element.xpath("p:txBody/a:lstStyle")
    styles[:] = [
        parse_xml(
            f'<a:lvl1pPr {nsdecls("a")} marL="0" indent="0" algn="l"><a:buNone/>'
            f'<a:defRPr sz="{size}"><a:solidFill><a:schemeClr val="bg1"/></a:solidFill></a:defRPr>'
            "</a:lvl1pPr>"
        )
    ]


def _add_table(page: Any, slide: Slide) -> None:
    from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
    from pptx.util import Pt

    rows, columns = len(slide.table), len(slide.table[0])
    left, top, width, height = BODY
    frame = page.shapes.add_table(rows, columns, left, top, width, min(height, rows * 16 * MM))
    shares = slide.text_widths or [36.0, *[64 / (columns - 1)] * (columns - 1)]
    for column, share in zip(frame.table.columns, shares, strict=True):
        column.width = round(width * share / 100)
    for place, (row, texts) in enumerate(zip(frame.table.rows, slide.table, strict=True)):
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell.vertical_anchor = MSO_ANCHOR.MIDDLE
            paragraph = cell.text_frame.paragraphs[0]
            paragraph.alignment = PP_ALIGN.RIGHT if column and not slide.text_widths else None
            run = paragraph.add_run()
            run.text, run.font.size = text, Pt(18)
            run.font.bold = place in slide.bold_rows or None


def _add_plot(page: Any, plot: Plot) -> None:
    from pptx.chart.data import CategoryChartData
    from pptx.enum.chart import XL_CHART_TYPE, XL_LEGEND_POSITION, XL_TICK_LABEL_POSITION
    from pptx.enum.dml import MSO_THEME_COLOR
    from pptx.util import Pt

    data = CategoryChartData(number_format="#,##0")  # type: ignore[no-untyped-call]
    data.categories = plot.labels
    for name, values in plot.series:
        data.add_series(name, values)  # type: ignore[no-untyped-call]
    frame = page.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *BODY, data)
    _restyle(frame, "p:nvGraphicFramePr/p:cNvPr", descr=plot.subject)
    chart = frame.chart
    chart.font.size = Pt(14)
    chart.chart_title.text_frame.text = plot.subject
    chart.chart_title.text_frame.paragraphs[0].runs[0].font.size = Pt(16)
    chart.has_legend = len(plot.series) > 1
    if chart.has_legend:
        chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    chart.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW  # Below a loss's bar.
    bars = chart.plots[0]
    bars.gap_width, bars.vary_by_categories = 60, False
    shades = (MSO_THEME_COLOR.ACCENT_1, MSO_THEME_COLOR.ACCENT_2, MSO_THEME_COLOR.ACCENT_3)
    for series, shade in zip(bars.series, shades, strict=False):
        series.invert_if_negative = False
        series.format.fill.solid()
        series.format.fill.fore_color.theme_color = shade
    if len(plot.labels) * len(plot.series) <= 12:  # There is room for each bar's figure.
        bars.has_data_labels = bars.data_labels.show_value = True
        chart.value_axis.visible = chart.value_axis.has_major_gridlines = False
    if min(value for __, values in plot.series for value in values) >= 0:
        chart.value_axis.minimum_scale = 0
