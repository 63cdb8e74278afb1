"""Tables whose amounts may open on their entries."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from arena.engine.accounting.money import Cents, in_euros
from arena.engine.accounting.statements import FIGURES, Emphasis
from arena.words.costing import NATURES
from arena.words.statements import caption
from common.languages import Text
from common.numbers import number


class Cell(NamedTuple):
    """It opens on the entries of its `natures`, or on those of a statement's `figure`."""

    text: str = ""
    natures: Sequence[str] = ()
    of: Sequence[str] = ()
    figure: str = ""
    is_good: bool | None = None

    def query(self, round_number: int) -> str:
        chosen = {"tour": round_number, "poste": self.natures, "objet": self.of}
        return urlencode(chosen, doseq=True)


class Row(NamedTuple):
    label: Text
    cells: Sequence[Cell] = ()  # With none, it heads the rows that follow.
    emphasis: Emphasis = ""


class Table(NamedTuple):
    key: str
    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Row]
    is_folded: bool = False


class Check(NamedTuple):
    """One amount, as the analysis finds it and as the ledger has it."""

    label: Text
    found: Cents
    booked: Cents
    link: Cell = Cell()


class Analysis(NamedTuple):
    tables: list[Table]
    checks: Sequence[Check]

    @property
    def reconciles(self) -> bool:
        return all(check.found == check.booked for check in self.checks)

    def reconciliation(self) -> Table:
        return Table(
            "reconciliation",
            _("Rapprochement avec la comptabilité"),
            "",
            (_("Selon cette page"), _("Selon les comptes"), _("Différence")),
            [
                Row(label, [money(found), link._replace(text=money(booked).text), money(gap)])
                for label, found, booked, link in self.checks
                for gap in [found - booked]
            ],
        )


BLANK = Cell()


def money(amount: Cents, *natures: str, of: Sequence[str] = (), figure: str = "") -> Cell:
    text = number(in_euros(amount), 2)
    return Cell(text, natures, of, figure) if amount else Cell(text)


def count(value: float, decimals: int = 0) -> Cell:
    return Cell(number(value, decimals))


def per_unit(amount: float, units: float, decimals: int = 2) -> Cell:
    return Cell(number(amount / units / 100, decimals)) if units else BLANK


def variance(amount: Cents, good_sign: Literal[1, -1]) -> Cell:
    is_good = amount * good_sign > 0 if amount else None
    return Cell(number(in_euros(amount), 2, signed=True), is_good=is_good)


def summed(label: Text, amounts: Iterable[Cents], emphasis: Emphasis = "") -> Row:
    parts = list(amounts)
    return Row(label, [*map(money, parts), money(sum(parts))], emphasis)


def counted(label: Text, values: Iterable[float], decimals: int = 0) -> Row:
    parts = list(values)
    return Row(label, [count(each, decimals) for each in (*parts, sum(parts))])


def booked_rows(nature: str, amounts: Mapping[str, Cents]) -> list[Row]:
    """Amounts that the ledger holds subject by subject. Nothing, if they are all nil."""
    cells = [money(amount, nature, of=[key]) for key, amount in amounts.items()]
    total = money(sum(amounts.values()), nature)
    return [Row(NATURES[nature], [*cells, total])] if any(amounts.values()) else []


def against_figure(key: str, found: Cents, booked: Cents, label: str = "") -> Check:
    return Check(label or caption(FIGURES[key]), found, booked, money(booked, figure=key))


def against_nature(nature: str, found: Cents, booked: Cents) -> Check:
    return Check(NATURES[nature], found, booked, money(booked, nature))
