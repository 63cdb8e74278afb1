"""A decision's levers, laid out by desk and set beside last round's."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from arena.economy.deciding.decision_sheet import Cell, DecisionSheet, subject_of, value_in
from arena.economy.deciding.typed_levers import read_value, show_value, write_value
from arena.economy.portfolio.presence import EVERYWHERE, PROJECT_LEVERS, Presence
from arena.engine.inputs.levers import Control, Decision
from arena.engine.inputs.setup import Setup
from arena.extensions import Lock

ESTIMATE = "expected_sales"
RANGE_LEVERS = (*PROJECT_LEVERS, "withdraw")  # They share a card.
_ONCE = (*RANGE_LEVERS, "entry")  # Last round's value would say nothing.
SHORT_TERM = 45  # Characters. A beginner has one such line in view, and all in the help.


class Dial(NamedTuple):
    cell: Cell
    product: str  # Its name, if the company has several.
    terms: Sequence[str]
    folded_terms: str
    before: str  # Last round's value, if there was one.
    lock: Lock | None = None
    column: str = ""  # In a grid, its market or its lever.

    @property
    def locked_value(self) -> str:
        if self.is_unset:
            return "—"
        control, text = self.cell.control, self.cell.text
        return show_value(control, read_value(control, text) if text.strip() else control.neutral)

    @property
    def is_unset(self) -> bool:
        """A project's zero means no project, and not the edge of the map."""
        return self.cell.control.key in PROJECT_LEVERS and self.cell.text == "0"

    @property
    def step(self) -> float:
        """What + and − add, in the typed unit: a power of ten, near a hundredth of the range."""
        control = self.cell.control
        step = 10 ** max(0, len(str(control.maximum)) - 3)
        return float(step / 100 if control.lever.kind == "money" else step)


class GridRow(NamedTuple):
    product: str
    terms: list[str]  # Those that all its dials have.
    dials: list[Dial | None]


class Dials(list[Dial]):
    """One lever's, for each product that has it."""

    terms: Sequence[str] = ()  # Those of the whole card.

    @property
    def heading(self) -> dict[str, Hashable]:
        cell, lever = self[0].cell, self[0].cell.control.lever
        heading: dict[str, Hashable] = {
            "key": cell.control.key,
            "label": lever.label,
            "help": lever.help,
            "field": "" if self[0].product else cell.id,
            "folded": tuple((each.product, each.folded_terms) for each in self),
        }
        if cell.control.key in RANGE_LEVERS:
            helps = {each.column: each.cell.control.lever.help for each in self}
            heading |= {"label": _("Projets et retraits"), "help": "", "told": ""}
            heading["folded"] = tuple(helps.items())
        return heading

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(each.column for each in self))

    @property
    def rows(self) -> list[GridRow]:
        by_product: dict[str, dict[str, Dial]] = defaultdict(dict)
        for each in self:
            by_product[each.product][each.column] = each
        rows = []
        for product, dials in by_product.items():
            first, *others = dials.values()
            shared = [x for x in first.terms if others and all(x in y.terms for y in others)]
            own = {
                column: each._replace(terms=[x for x in each.terms if x not in shared])
                for column, each in dials.items()
            }
            rows.append(GridRow(product, shared, [own.get(column) for column in self.columns]))
        return rows


class Desks(NamedTuple):
    levers: Mapping[str, Mapping[str, Dials]]  # By desk, then by lever.
    estimates: Dials  # They belong to the forecast, and decide nothing.
    idle: list[Cell]  # They are sent back as they came.

    @property
    def first_open(self) -> str:
        """The first desk with a lever that the reader may change."""
        desks = self.levers.items()
        free = (name for name, desk in desks if any(not dials[0].lock for dials in desk.values()))
        return next(free, next(iter(self.levers)))

    @property
    def all_levers(self) -> dict[str, Dials]:
        return {key: dials for desk in self.levers.values() for key, dials in desk.items()}


class ReviewLine(NamedTuple):
    label: str
    value: str
    before: str
    is_changed: bool


def desks_of(
    setup: Setup,
    sheet: DecisionSheet,
    terms: Mapping[str, list[str]],
    last: Decision | None,
    locks: Mapping[str, Lock] | None = None,
    presence: Presence = EVERYWHERE,
) -> Desks:
    levers: dict[str, dict[str, Dials]] = defaultdict(dict)
    estimates, cells, idle = Dials(), sheet.dials, []
    if presence.idle:
        idle = [cell for cell in cells if cell.control.name in presence.idle and not cell.error]
        cells = [cell for cell in cells if cell not in idle]
    markets = {cell.control.part for cell in cells if cell.control.product and cell.control.part}
    for cell in cells:
        control, column, before = cell.control, "", ""
        if setup.home:
            product, column = _place_of(setup, control, is_abroad=len(markets) > 1)
        else:
            product = subject_of(setup, control)
        # A round that the team let pass had no estimate, and a grid has no room for one.
        has_past = last and (control.key != ESTIMATE or (last.get(control.name) and not column))
        if last and has_past and control.name not in presence.fresh and control.key not in _ONCE:
            # A number's unit already stands beside its field.
            write = write_value if control.lever.kind in ("money", "count") else show_value
            before = write(control, value_in(last, control))
        own = terms.get(control.name, [])
        shown = len(own) if setup.level > 1 else sum(len(term) < SHORT_TERM for term in own[:1])
        folded = " ".join(own) if own[shown:] else ""
        # A refused value stays in a field, where it can be put back.
        lock = locks.get(control.name) if locks and not cell.error else None
        dial = Dial(cell, product, [] if lock else own[:shown], folded, before, lock, column)
        if control.key == ESTIMATE:
            estimates.append(dial)
            estimates.terms = terms.get(ESTIMATE, ()) if column else ()
            continue
        card = RANGE_LEVERS[0] if control.key in RANGE_LEVERS else control.key
        dials = levers[control.lever.group].setdefault(card, Dials())
        dials.append(dial)
        if control.product and product and setup.level > 1:
            dials.terms = terms.get(card, ())
    return Desks(levers, estimates, idle)


def _place_of(setup: Setup, control: Control, *, is_abroad: bool) -> tuple[str, str]:
    """Its row, and its column if it stands in a grid."""
    if not control.product:
        is_plain = control.part == setup.home and not is_abroad
        return "" if is_plain else subject_of(setup, control), ""
    product = setup.economy.products[control.product].name
    if control.key in RANGE_LEVERS:
        return product, control.lever.label
    return product, setup.economy.markets[control.part].name if control.part and is_abroad else ""


def review(
    sheet: DecisionSheet, decision: Decision, reference: Decision, idle: Collection[str] = ()
) -> list[ReviewLine]:
    """Every lever against `reference`. A one-off act is a change whenever it is taken."""
    lines = []
    for cell in sheet.dials:
        if (control := cell.control).name in idle:
            continue
        value = value_in(decision, control)
        before = value_in(reference, control)
        is_act = not control.lever.recurs and control.key != ESTIMATE
        is_changed = value != (control.neutral if is_act else before) and control.key != ESTIMATE
        shown_before = show_value(control, before) if is_changed and not is_act else ""
        lines.append(ReviewLine(cell.label, show_value(control, value), shown_before, is_changed))
    return lines
