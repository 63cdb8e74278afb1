"""What a tool answers: its steps, its key figures, its conclusion and its chart."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from arena.scenarios.formulas import typeset
from common import numbers
from common.charts import Chart, Series
from common.numbers import MINUS

Number = Decimal | float
Tone = Literal["info", "success", "warning"]

LARGEST_RESULT = 10**20
_NEGATIVE_OPERAND = re.compile(rf"(?<=[+{MINUS}×÷] ){MINUS}€?\d+(?:[.,\u202f]\d+)*(?:\u00a0?[€%])?")


class NoAnswerError(Exception):
    """These figures have no answer. The message says why."""


class WorkedStep(NamedTuple):
    label: str
    formula: str
    calculation: str
    result: str
    is_key: bool


class WorkedTable(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]  # Each starts with its label.


@dataclass
class Working:
    steps: list[WorkedStep] = field(default_factory=list)
    tables: list[WorkedTable] = field(default_factory=list)
    remarks: list[tuple[Tone, str]] = field(default_factory=list)
    chart: Chart | None = None
    finding: str = ""  # The chart's title. Without one, it takes the key step at `illustrated`.
    illustrated: int = 0
    steps_title: str = field(default_factory=lambda: _("Le calcul, pas à pas"))

    def step(
        self, label: str, formula: str, calculation: str, result: str, *, key: bool = False
    ) -> None:
        calculation = _NEGATIVE_OPERAND.sub(r"(\g<0>)", calculation)
        self.steps.append(
            WorkedStep(typeset(label), typeset(formula), typeset(calculation), result, key)
        )

    def table(self, title: str, heads: Iterable[str], rows: Iterable[Sequence[str]]) -> None:
        self.tables.append(WorkedTable(typeset(title), list(heads), list(rows)))

    def say(self, text: str, tone: Tone = "info") -> None:
        self.remarks.append((tone, typeset(text)))

    def judge(self, text: str, *, is_good: bool) -> None:
        self.say(text, "success" if is_good else "warning")

    def draw(
        self,
        title: str,
        kind: Literal["line", "bar"],
        labels: Iterable[str],
        series: Mapping[str, Iterable[Number]],
        unit: str = "euros",
    ) -> None:
        scale = 100 if unit in ("euros", "price") else 1  # A chart takes cents.
        drawn = [
            Series(name, [float(_bounded(value)) * scale for value in values])
            for name, values in series.items()
        ]
        self.chart = Chart(typeset(title), kind, unit, list(labels), drawn)

    @property
    def titled_chart(self) -> Chart | None:
        if not self.chart or not (self.finding or self.key_steps):
            return self.chart
        title = self.finding
        if not title:
            answer = self.key_steps[: self.illustrated + 1][-1]
            title = _("%(label)s : %(result)s") % {"label": answer.label, "result": answer.result}
        return replace(self.chart, title=title, subject=self.chart.title)

    @property
    def key_steps(self) -> list[WorkedStep]:
        return [step for step in self.steps if step.is_key]

    def lines(self) -> Iterator[str]:
        """As plain text. Tabs make a table paste into a spreadsheet."""
        yield from (text for _, text in self.remarks)
        for step in self.steps:
            yield f"{step.label} = " + " = ".join(filter(None, (step.calculation, step.result)))
        for table in self.tables:
            yield from ("", table.title)
            yield from ("\t".join(row) for row in (table.heads, *table.rows))


def plain(value: Number, decimals: int = 2, *, signed: bool = False) -> str:
    """With no trailing zero."""
    text = numbers.number(_bounded(value), decimals, signed=signed)
    return numbers.without_idle_zeros(text)


def money(value: Number, currency: str = "€", *, signed: bool = False, decimals: int = 2) -> str:
    """With no cents if it has none, and no trailing zero after them."""
    text = plain(value, decimals, signed=signed)
    text += "0" if text[-2:-1] == numbers.marks()[1] else ""
    return numbers.with_unit(text, currency)


def rate(fraction: Number, decimals: int = 2, *, signed: bool = False) -> str:
    return numbers.with_unit(plain(fraction * 100, decimals, signed=signed), "%")


def to_the_cent(amount: Decimal) -> Decimal:
    return (amount * 100).to_integral_value(ROUND_HALF_UP) / 100


def leaders(scores: Mapping[str, Decimal]) -> list[str]:
    best = max(scores.values())
    return [name for name, score in scores.items() if score == best]


def _bounded(value: Number) -> Number:
    if not -LARGEST_RESULT < value < LARGEST_RESULT:
        raise NoAnswerError(
            _("Un résultat dépasse vingt chiffres. Vérifiez l’ordre de grandeur de vos données.")
        )
    return value
