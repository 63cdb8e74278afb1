"""Exercises on what a round earned: its result, its value added and its CAF."""

from typing import NamedTuple

from arena.engine.accounting.statements import FIGURES
from pedagogy.exercises import lines
from pedagogy.exercises.draft import Draft, require
from pedagogy.exercises.terms import Term, total


def income_statement(draft: Draft) -> None:
    sales, stored, sundry, *charges = draft.show(
        lines.SALES,
        lines.OWN_OUTPUT,
        lines.SUNDRY_INCOME,
        lines.PURCHASES,
        lines.SERVICES,
        lines.STAFF,
        lines.WEAR,
        lines.INTEREST,
        lines.LEVIES,
        lines.SUNDRY_CHARGES,
    )
    require(total(charges).value > 0)
    if draft.cents(lines.LOANS_REPAID) > 0:  # It left the bank, and is no charge.
        draft.show(lines.LOANS_REPAID)
    draft.rows.sort(key=lambda row: row.key[::-1])  # Mixed, and alike from one exercise to another.
    sale, bill = _forgotten(draft, total(charges).value)
    income = draft.ask("total_income", sales + stored + sundry + sale)
    spent = draft.ask("total_charges", total(charges) + bill)
    draft.ask("net_income", income - spent)


class _Wealth(NamedTuple):
    made: Term
    consumed: Term
    staff: Term
    interest: Term
    levies: Term


def value_added(draft: Draft) -> None:
    wealth = _wealth(draft)
    sale, bill = _forgotten(draft, wealth.consumed.value)
    made = draft.ask("sales_and_output", wealth.made + sale)
    consumed = draft.ask("intermediate_consumption", wealth.consumed + bill)
    draft.ask("value_added", made - consumed)


def value_sharing(draft: Draft) -> None:
    wealth = _wealth(draft)
    created = wealth.made - wealth.consumed
    require(created.value > wealth.staff.value / 2 > 0)  # Or there is next to nothing to share.
    sale = draft.suppose("forgotten_sale", created.value, 0.02, 0.1)
    bonus = draft.suppose("bonus", wealth.staff.value, 0.12, 0.4)
    added = draft.ask("value_added", created + sale)
    draft.ask("staff_share", (wealth.staff + bonus) / added, "percent")
    if draft.is_long:
        draft.ask("lenders_share", wealth.interest / added, "percent")
        draft.ask("state_share", wealth.levies / added, "percent")
    kept = draft.ask("kept", added - wealth.staff - bonus - wealth.interest - wealth.levies)
    if draft.is_long:
        draft.ask("kept_share", kept / added, "percent")


def caf(draft: Draft) -> None:
    keys = (
        *("value_added", "subsidies", "taxes", "staff_costs", "other_operating", "depreciation"),
        *("disposal_proceeds", "disposed_assets", "financial_result", "exceptional_result"),
        "income_tax",
    )
    added, subsidies, taxes, staff, other, wear, proceeds, disposed, financial, exceptional, tax = (
        draft.show(*(FIGURES[key] for key in keys))
    )
    written_down, written_back = draft.show(FIGURES["write_downs"], FIGURES["reversals"])
    require(staff.value > 0)
    bonus = draft.suppose("bonus", staff.value)
    more_wear = draft.suppose("more_depreciation", wear.value)
    ebe = draft.ask("ebe", added + subsidies - taxes - staff - bonus)
    capacity = draft.ask("caf", ebe + other + financial + exceptional - tax)
    net = capacity - wear - more_wear - written_down + written_back + proceeds - disposed
    draft.ask("net_income", net)


def _wealth(draft: Draft) -> _Wealth:
    sales, stored, purchases, services = draft.show(
        lines.SALES, lines.OWN_OUTPUT, lines.PURCHASES, lines.SERVICES
    )
    require((purchases + services).value > 0)
    (staff,), (interest,), (levies,) = map(draft.show, (lines.STAFF, lines.INTEREST, lines.LEVIES))
    return _Wealth(sales + stored, purchases + services, staff, interest, levies)


def _forgotten(draft: Draft, base: float) -> tuple[Term, Term]:
    """Of sizes that cannot cancel out."""
    sizes = draft.random.sample([(0.01, 0.04), (0.05, 0.12)], 2)
    return (
        draft.suppose("forgotten_sale", base, *sizes[0]),
        draft.suppose("forgotten_bill", base, *sizes[1]),
    )
