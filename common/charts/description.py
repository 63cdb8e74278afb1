"""What a chart shows. Its `title` is its finding, and its `subject` says what is measured."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from common.numbers import euros, quantity, rounded_euros, rounded_parts


class Table(NamedTuple):
    heads: Sequence[str]
    rows: Sequence[tuple[str, Sequence[str]]]


class Series(NamedTuple):
    name: str
    values: Sequence[float | None]
    is_highlighted: bool = False
    colour: str = ""  # A key of the palette. Without one, a series takes the next colour.


class RoundLabel(str):
    """A round's name, with the short one that an axis has room for."""

    short: str


def round_labels(last: int, first: int = 1) -> list[str]:
    long, short = _("Tour %(number)s"), _("T%(number)s")
    labels: list[str] = []
    for number in range(first, last + 1):
        labels.append(label := RoundLabel(long % {"number": number}))
        label.short = short % {"number": number}
    return labels


@dataclass(frozen=True)
class Chart:
    """Lines compare one measure, on one axis. Bars over time get a panel for each series, and bars
    with names lie on their side. Scores run from 0 to 100, and a second series marks their mean."""

    title: str
    kind: Literal["line", "bar", "scores"]
    unit: str  # As `numbers.quantity` takes it.
    labels: Sequence[str]
    series: Sequence[Series]
    subject: str = ""
    colours: Sequence[str] = ()  # For a lone series of named bars: a palette key for each.

    @property
    def ticks(self) -> list[str]:
        return [getattr(label, "short", label) for label in self.labels]

    @property
    def table(self) -> Table:
        """With its longer side down the page."""
        names = [each.name for each in self.series]
        cells = [
            ["—" if value is None else quantity(value, self.unit) for value in each.values]
            for each in self.series
        ]
        if len(names) >= len(self.labels):
            return Table(self.labels, list(zip(names, cells, strict=True)))
        return Table(names, list(zip(self.labels, zip(*cells, strict=True), strict=True)))


class Span(NamedTuple):
    label: str
    amount: int  # Cents.


@dataclass(frozen=True)
class Bridge:
    """From one amount to another, by steps that make up the difference to the cent."""

    title: str
    start: Span
    steps: Sequence[Span]
    end: Span
    subject: str = ""
    # The end as the page rounds it, where it is itself the gap between two rounded figures.
    shown_end: int | None = None
    most_steps: int | None = None  # Its drawing gathers the smallest steps into one.

    @property
    def rounded(self) -> list[Span]:
        """The start, the steps and the end, in whole euros that still add up."""
        start = rounded_euros(self.start.amount)
        end = rounded_euros(self.end.amount) if self.shown_end is None else self.shown_end
        amounts = [start, *rounded_parts([step.amount for step in self.steps], end - start), end]
        spans = (self.start, *self.steps, self.end)
        return [Span(span.label, amount) for span, amount in zip(spans, amounts, strict=True)]

    @property
    def drawn(self) -> list[Span]:
        start, *steps, end = self.rounded
        if self.most_steps and len(steps) > self.most_steps:
            small = sorted(steps, key=lambda step: -abs(step.amount))[self.most_steps - 1 :]
            steps = [step for step in steps if step not in small]
            steps.append(Span(_("Le reste"), sum(step.amount for step in small)))
        return [start, *steps, end]

    @property
    def table(self) -> Table:
        rows = [
            (self.start.label, [euros(self.start.amount, 2)]),
            *((label, [euros(amount, 2, signed=True)]) for label, amount in self.steps),
            (self.end.label, [euros(self.end.amount, 2)]),
        ]
        return Table([_("Montant")], rows)


@dataclass(frozen=True)
class Spread:
    """Amounts that chance could have given, and the one that it did."""

    title: str
    draws: Sequence[int]
    actual: Span
    subject: str = ""

    @property
    def table(self) -> Table:
        name = _("Tirage %(number)s")
        rows = [(name % {"number": n}, [euros(draw)]) for n, draw in enumerate(self.draws, 1)]
        return Table([_("Montant")], [(self.actual.label, [euros(self.actual.amount)]), *rows])


class Axis(NamedTuple):
    label: str
    unit: str
    values: Sequence[float]


class Point(NamedTuple):
    name: str
    emblem: str
    colour: str


@dataclass(frozen=True)
class Cloud:
    """A named point for each company, in its colour and with its emblem. Only Plotly draws it."""

    title: str
    points: Sequence[Point]
    x: Axis
    y: Axis
    subject: str = ""

    @property
    def table(self) -> Table:
        cells = ([quantity(value, axis.unit) for value in axis.values] for axis in (self.x, self.y))
        rows = zip((point.name for point in self.points), zip(*cells, strict=True), strict=True)
        return Table([self.x.label, self.y.label], list(rows))


Drawable = Chart | Bridge | Spread
