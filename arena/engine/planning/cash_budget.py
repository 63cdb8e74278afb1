"""The bank account month by month, from a round's flows."""

from collections.abc import Iterable, Mapping, Sequence

from arena.engine.accounting import accounts
from arena.engine.accounting.money import Cents
from arena.engine.planning.flows import Flow

# Each line takes the flows on these accounts. The last takes whatever is left.
RECEIPTS = {
    "receivables_collected": ("411",),
    "sales_collected": ("70",),
    "funds_raised": ("10", "164"),
    "other_receipts": ("",),
}
PAYMENTS = {
    "payables_paid": ("401",),
    "purchases_paid": ("60",),
    "expenses_paid": ("61", "62"),
    "staff_paid": ("64",),
    "vat_paid": ("445",),
    "tax_paid": ("444",),
    "investments_paid": ("2",),
    "instalments_paid": ("16", "6611"),
    "dividends_paid": ("457",),
    "other_payments": ("",),
}
LINES = (*RECEIPTS, "receipts", *PAYMENTS, "payments", "opening_bank", "closing_bank")
# What follows from the balance once it is known: interest on an overdraft, and a rescue.
BANK_LINE = "bank_steps_in"
_BANK_S_OWN = (
    "overdraft_interest",
    "placement_called",
    "forced_factoring",
    "rescue_credit",
    "rescue_repaid",
)


def is_bank_s_doing(flow: Flow) -> bool:
    return flow.label in _BANK_S_OWN


def line_of(flow: Flow) -> str:
    if is_bank_s_doing(flow):
        return BANK_LINE
    if flow.label == "vat_return" or (flow.is_brought_forward and flow.account.startswith("445")):
        return "vat_paid"  # A refund too, which comes off it.
    if flow.label in ("factoring", "discounting"):
        return "other_receipts"  # Net of their cost.
    if flow.account == accounts.CUSTOMERS and not flow.is_brought_forward:
        return "sales_collected"  # Off its schedule.
    lines = RECEIPTS if flow.amount < 0 or flow.label == "new_loan" else PAYMENTS
    return next(key for key, prefixes in lines.items() if flow.account.startswith(prefixes))


def cash_lines(flows: Iterable[Flow], months: int) -> dict[str, list[Cents]]:
    """Every line's amount in each month. Payments are positive, as a budget shows them."""
    lines = {key: [0] * months for key in (*RECEIPTS, *PAYMENTS, BANK_LINE)}
    for flow in flows:
        key = line_of(flow)
        for month in range(months):
            lines[key][month] += flow.cash_in(month + 1) * (-1 if key in PAYMENTS else 1)
    return lines


def cash_total(line: str, month: int, cells: Mapping[str, Sequence[Cents]]) -> Cents | None:
    """What a total is, given the cells before it. None for a cell that is no total."""
    if line in ("receipts", "payments"):
        parts = RECEIPTS if line == "receipts" else PAYMENTS
        return sum(cells[key][month] for key in parts if key in cells)
    if line == "opening_bank" and month:
        return cells["closing_bank"][month - 1]
    if line == "closing_bank":
        return cells["opening_bank"][month] + cells["receipts"][month] - cells["payments"][month]
    return None


def cash_budget(flows: Sequence[Flow], months: int, opening: Cents) -> dict[str, list[Cents]]:
    """Every line in its order, totals included, up to the moment when the bank steps in."""
    lines = cash_lines(flows, months)
    cells = {key: lines.get(key) or [0] * months for key in LINES}
    cells["opening_bank"][0] = opening
    for month in range(months):
        for key in LINES:
            if (amount := cash_total(key, month, cells)) is not None:
                cells[key][month] = amount
    return cells


def bank_s_total(flows: Iterable[Flow]) -> Cents:
    return -sum(flow.amount + flow.vat for flow in flows if is_bank_s_doing(flow))
