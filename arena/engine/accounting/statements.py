"""Every statement, as sums of the ledger. No figure of the accounts is computed anywhere else."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal, NamedTuple

from arena.engine.accounting.accounts import ABSORBED_CHANGE, BANK, EQUITY, INCOME_AND_CHARGES
from arena.engine.accounting.ledger import CARRYING_JOURNALS, Balances, Entry, total
from arena.engine.accounting.money import Cents

Emphasis = Literal["", "subtotal", "total"]


class Accounts(NamedTuple):
    """A company's ledger, summed: what moved during a round, and where it stands after it."""

    movements: Balances
    balances: Balances


_NO_BOOKS = Accounts({}, {})


@dataclass(frozen=True, slots=True)
class Figure:
    key: str
    basis: Literal["movements", "balances"]
    sign: Literal[1, -1]  # 1 reads debits as positive, −1 credits.
    prefixes: tuple[str, ...]
    # The bank account is an asset or a debt: it counts here only when it is on this figure's side.
    with_bank: bool = False
    emphasis: Emphasis = ""
    apart: tuple[str, ...] = ()  # Sub-accounts that have a line of their own.

    def accounts_in(self, accounts: Accounts) -> tuple[str, ...]:
        if self.with_bank and self.sign * accounts.balances.get(BANK, 0) > 0:
            return (*self.prefixes, BANK)
        return self.prefixes

    def counts(self, account: str, accounts: Accounts) -> bool:
        return account.startswith(self.accounts_in(accounts)) and not account.startswith(self.apart)

    def amount(self, accounts: Accounts) -> Cents:
        sums = accounts.movements if self.basis == "movements" else accounts.balances
        apart = total(sums, self.apart) if self.apart else 0
        return self.sign * (total(sums, self.accounts_in(accounts)) - apart)

    def contribution(self, accounts: Accounts, entry: Entry) -> Cents | None:
        """What `entry` adds to this figure, or None if it touches none of its accounts."""
        if self.basis == "movements" and entry.journal in CARRYING_JOURNALS:
            return None
        amounts = [amount for account, amount in entry.lines if self.counts(account, accounts)]
        return self.sign * sum(amounts) if amounts else None


class FigureSet:
    """Several figures' amounts in one pass over the accounts, as every forecast needs them."""

    def __init__(self, *figures: Figure) -> None:
        self._keys = [figure.key for figure in figures]
        self._with_bank = [figure for figure in figures if figure.with_bank]
        self._fed_by = cache(partial(_fed_by, [each for each in figures if not each.with_bank]))

    def amounts(self, accounts: Accounts) -> dict[str, Cents]:
        amounts = dict.fromkeys(self._keys, 0)
        for basis, sums in zip(accounts._fields, accounts, strict=True):
            for account, amount in sums.items():
                for key, sign in self._fed_by(basis, account):
                    amounts[key] += sign * amount
        return amounts | {figure.key: figure.amount(accounts) for figure in self._with_bank}


def _fed_by(figures: Iterable[Figure], basis: str, account: str) -> list[tuple[str, int]]:
    return [(f.key, f.sign) for f in figures if f.basis == basis and f.counts(account, _NO_BOOKS)]


class Section(NamedTuple):
    key: str  # Empty for a statement's only section, which has no heading.
    figures: tuple[Figure, ...]


class Statement(NamedTuple):
    key: str
    sections: tuple[Section, ...]


def _group_but(group: str, *shown_apart: str) -> list[str]:
    """The rest of a class or group, so that no account falls between two lines."""
    return [prefix for digit in range(10) if (prefix := f"{group}{digit}") not in shown_apart]


def _inflow(key: str, prefixes: Iterable[str], emphasis: Emphasis = "") -> Figure:
    return Figure(key, "movements", -1, tuple(prefixes), emphasis=emphasis)


def _charge(key: str, prefixes: Iterable[str], emphasis: Emphasis = "") -> Figure:
    return Figure(key, "movements", 1, tuple(prefixes), emphasis=emphasis)


def _asset(
    key: str, prefixes: Iterable[str], emphasis: Emphasis = "", *, bank: bool = False
) -> Figure:
    return Figure(key, "balances", 1, tuple(prefixes), bank, emphasis)


def _fund(
    key: str, prefixes: Iterable[str], emphasis: Emphasis = "", *, bank: bool = False
) -> Figure:
    return Figure(key, "balances", -1, tuple(prefixes), bank, emphasis)


_OUTPUT = ("70", "71", "72")
_CONSUMPTION = ("60", "61", "62")
_VALUE_ADDED = (*_OUTPUT, *_CONSUMPTION)
_EBE = (*_VALUE_ADDED, "74", "63", "64")
_OPERATING_INCOME = (*_OUTPUT, "74", "75", "78")
_OPERATING_CHARGES = (*_CONSUMPTION, "63", "64", "65", "68")
_OPERATING = (*_OPERATING_INCOME, *_OPERATING_CHARGES)
_FINANCIAL = ("66", "76")
# Since 2025 a disposal is part of the operating result, but its cash is a flow of investment.
_DISPOSALS = ("657", "757")
_OTHER_CHARGES, _OTHER_INCOME = _group_but("65", "657"), _group_but("75", "757")
_CAF = (*_EBE, *_OTHER_CHARGES, *_OTHER_INCOME, *_FINANCIAL, "67", "77", "69")
_VARIABLE = ("60", "621", "6222", "624", "71")
_FIXED_SERVICES = (*_group_but("62", "621", "622", "624"), *_group_but("622", "6222"))
_GOODS_COST = ("607", "6037")
_FIXED_OPERATING = ("61", *_FIXED_SERVICES, "63", "64", "65", "68", "72", "74", "75", "78")
# The fixed costs that a stock carries from one round to another.
_ABSORBED = (ABSORBED_CHANGE,)
# A write-down moves no cash, and the bilan fonctionnel counts it as a resource.
_GROSS_STOCK = _group_but("3", "39")
_GROSS_ASSETS = _group_but("2", "28")
_VAT_OWED_TO_US = ("4456",)
_VAT_WE_OWE = ("4455", "4457")
_CURRENT_ASSETS = ("3", "41", *_VAT_OWED_TO_US, "50")
_OPERATING_ASSETS = (*_GROSS_STOCK, "41", *_VAT_OWED_TO_US)
_STAFF_DEBTS = ("42", "43")
_OPERATING_DEBTS = ("40", *_STAFF_DEBTS, *_VAT_WE_OWE)
_STABLE_FUNDS = (*EQUITY, "28", "39", "16")

REVENUE = _inflow("revenue", ["70"])
STORED_OUTPUT = _inflow("stored_output", ["71"])
GOODS_SOLD = _inflow("goods_sold", ["707"])
GOODS_COST = _charge("goods_cost", _GOODS_COST)
TRADE_MARGIN = _inflow("trade_margin", ("707", *_GOODS_COST))
COMMISSIONS = _charge("commissions", ["6222"])
STAFF_COSTS = _charge("staff_costs", ["64"])
DEPRECIATION = replace(_charge("depreciation", ["68"]), apart=("6817",))
WRITE_DOWNS = _charge("write_downs", ["6817"])
REVERSALS = _inflow("reversals", ["78"])
OPERATING_RESULT = _inflow("operating_result", _OPERATING, "subtotal")
FINANCIAL_CHARGES = _charge("financial_charges", ["66"])
FINANCIAL_RESULT = _inflow("financial_result", _FINANCIAL, "subtotal")
CURRENT_RESULT = _inflow("current_result", (*_OPERATING, *_FINANCIAL), "subtotal")
EXCEPTIONAL_RESULT = _inflow("exceptional_result", ["67", "77"])
SOCIAL_CHARGES = _charge("social_charges", ["645"])
INCOME_TAX = _charge("income_tax", ["69"])
NET_INCOME = _inflow("net_income", INCOME_AND_CHARGES, "total")
VALUE_ADDED = _inflow("value_added", _VALUE_ADDED, "subtotal")
EBE = _inflow("ebe", _EBE, "subtotal")
CAF = _inflow("caf", _CAF, "total")
VARIABLE_COSTS = replace(_charge("variable_costs", _VARIABLE), apart=_ABSORBED)
CONTRIBUTION = replace(_inflow("contribution", ("70", *_VARIABLE), "subtotal"), apart=_ABSORBED)
FIXED_COSTS = _charge("fixed_costs", (*_FIXED_OPERATING, *_ABSORBED))
STOCK_VALUE = _asset("stock_value", ["3"])
RECEIVABLES = _asset("receivables", ["41"])
TOTAL_ASSETS = _asset("total_assets", ("2", *_CURRENT_ASSETS), "total", bank=True)
TOTAL_EQUITY = _fund("equity", EQUITY, "subtotal")
DEBT = _fund("debt", ["16"])
PAYABLES = _fund("payables", ["40"])
FRNG = _fund("frng", (*EQUITY, "16", "2", "39"), "total")
BFR = _asset("bfr", [*_GROSS_STOCK, "4"], "total")
NET_CASH = _asset("net_cash", ["5"], "total")
CASH_CHANGE = _charge("cash_change", ["5"], "total")
# These have no line of their own in a statement.
BOUGHT_IN = _charge("bought_in", _CONSUMPTION)
DIVIDENDS = _charge("dividends", ["11"])

_OTHER_OPERATING = _inflow("other_operating", (*_OTHER_CHARGES, *_OTHER_INCOME))
_DISPOSAL_PROCEEDS = _inflow("disposal_proceeds", ["757"])
_DISPOSED_ASSETS = _charge("disposed_assets", ["657"])
_TAXES = _charge("taxes", ["63"])
_FINANCIAL_INCOME = _inflow("financial_income", ["76"])
_BELOW_FINANCIAL = (CURRENT_RESULT, EXCEPTIONAL_RESULT, INCOME_TAX, NET_INCOME)

_INCOME = (
    REVENUE,
    STORED_OUTPUT,
    REVERSALS,
    _DISPOSAL_PROCEEDS,
    _inflow("other_income", ["72", "74", *_OTHER_INCOME]),
    _inflow("operating_income", _OPERATING_INCOME, "subtotal"),
)
_OTHER_PURCHASES = (*_group_but("60", "601", "603", "607"), *_group_but("603", "6031", "6037"))
_ARTISTS_FEES = _charge("artists_fees", ["6042"])
_SOLD_OUTPUT = _group_but("70", "707")
_CHARGES = (
    _charge("goods_bought", ["607"]),
    _charge("goods_change", ["6037"]),
    _charge("materials", ["601"]),
    _charge("materials_change", ["6031"]),
    replace(
        _charge("other_purchases", _OTHER_PURCHASES),
        apart=_ARTISTS_FEES.prefixes,
    ),
    _ARTISTS_FEES,
    _charge("temporary_staff", ["621"]),
    COMMISSIONS,
    _charge("transport_costs", ["624"]),
    _charge("marketing_costs", ["623"]),
    _charge("external_costs", ["61", *(each for each in _FIXED_SERVICES if each != "623")]),
    _TAXES,
    _charge("wages", _group_but("64", "645")),
    SOCIAL_CHARGES,
    DEPRECIATION,
    WRITE_DOWNS,
    _DISPOSED_ASSETS,
    _charge("other_costs", _OTHER_CHARGES),
    _charge("operating_charges", _OPERATING_CHARGES, "subtotal"),
)
_INTERMEDIATE_BALANCES = (
    GOODS_SOLD,
    GOODS_COST,
    TRADE_MARGIN,
    _inflow("sold_output", _SOLD_OUTPUT),
    STORED_OUTPUT,
    _inflow("output", (*_SOLD_OUTPUT, "71", "72")),
    _charge("consumption", ("601", "6031", *_OTHER_PURCHASES, "61", "62")),
    VALUE_ADDED,
    _inflow("subsidies", ["74"]),
    _TAXES,
    STAFF_COSTS,
    EBE,
    _OTHER_OPERATING,
    REVERSALS,
    DEPRECIATION,
    WRITE_DOWNS,
    _DISPOSAL_PROCEEDS,
    _DISPOSED_ASSETS,
    OPERATING_RESULT,
    FINANCIAL_RESULT,
    *_BELOW_FINANCIAL,
)
_RESULTS = (
    OPERATING_RESULT,
    _FINANCIAL_INCOME,
    FINANCIAL_CHARGES,
    FINANCIAL_RESULT,
    *_BELOW_FINANCIAL,
)
_CAF_FROM_EBE = (EBE, _OTHER_OPERATING, FINANCIAL_RESULT, EXCEPTIONAL_RESULT, INCOME_TAX, CAF)
_CAF_FROM_RESULT = (
    NET_INCOME,
    DEPRECIATION,
    WRITE_DOWNS,
    REVERSALS,
    _DISPOSED_ASSETS,
    _DISPOSAL_PROCEEDS,
    CAF,
)
_ASSETS = (
    _asset("gross_assets", _GROSS_ASSETS),
    _asset("accumulated_depreciation", ["28"]),
    _asset("fixed_assets", ["2"], "subtotal"),
    STOCK_VALUE,
    RECEIVABLES,
    _asset("vat_credit", _VAT_OWED_TO_US),
    _asset("placements", ["50"]),
    _asset("cash", [], bank=True),
    _asset("current_assets", _CURRENT_ASSETS, "subtotal", bank=True),
    TOTAL_ASSETS,
)
_DEBTS = ("16", "519", *_OPERATING_DEBTS, "444")
_LIABILITIES = (
    _fund("capital", ["101"]),
    _fund("share_premium", ["104"]),
    _fund("reserves", ["106"]),
    _fund("retained_earnings", ["11"]),
    _fund("year_result", ("12", *INCOME_AND_CHARGES)),
    TOTAL_EQUITY,
    DEBT,
    _fund("bank_credit", ["519"], bank=True),
    PAYABLES,
    _fund("tax_debts", (*_STAFF_DEBTS, *_VAT_WE_OWE, "444")),
    _fund("total_debts", _DEBTS, "subtotal", bank=True),
    _fund("total_liabilities", (*EQUITY, *_DEBTS), "total", bank=True),
)
_STABLE = (
    _fund("own_funds", EQUITY),
    _fund("depreciation_funds", ["28"]),
    _fund("write_down_funds", ["39"]),
    _fund("financial_debts", ["16"]),
    _fund("stable_funds", _STABLE_FUNDS, "subtotal"),
    _asset("stable_uses", _GROSS_ASSETS, "subtotal"),
    FRNG,
)
_CYCLE = (
    _asset("operating_assets", _OPERATING_ASSETS),
    _fund("operating_debts", _OPERATING_DEBTS),
    _asset("bfre", (*_OPERATING_ASSETS, *_OPERATING_DEBTS), "subtotal"),
    _fund("other_debts", ["444"]),
    _asset("bfrhe", ["444"], "subtotal"),
    BFR,
)
_CASH = (
    _asset("cash_assets", ["50"], bank=True),
    _fund("cash_debts", ["519"], bank=True),
    NET_CASH,
)
_OPERATING_FLOWS = (
    _inflow("caf_flow", _CAF),
    _inflow("stock_flow", _GROSS_STOCK),
    _inflow("receivables_flow", ["41"]),
    _inflow("payables_flow", ["40"]),
    _inflow("tax_flow", _group_but("4", "40", "41")),
    _inflow("operating_flow", (*_CAF, *_GROSS_STOCK, "4"), "subtotal"),
)
_OTHER_FLOWS = (
    _inflow("investment_flow", (*_GROSS_ASSETS, *_DISPOSALS), "subtotal"),
    _inflow("debt_flow", ["16"]),
    _inflow("capital_flow", ["10"]),
    _inflow("dividend_flow", ["11"]),
    _inflow("financing_flow", ["10", "11", "16"], "subtotal"),
    CASH_CHANGE,
    _asset("closing_cash", ["5"], "total"),
)

STATEMENTS = (
    Statement(
        "resultat",
        (Section("income", _INCOME), Section("charges", _CHARGES), Section("results", _RESULTS)),
    ),
    Statement("bilan", (Section("assets", _ASSETS), Section("liabilities", _LIABILITIES))),
    Statement(
        "tresorerie",
        (Section("activity", _OPERATING_FLOWS), Section("investment_and_financing", _OTHER_FLOWS)),
    ),
    Statement(
        "differentiel",
        (Section("", (REVENUE, VARIABLE_COSTS, CONTRIBUTION, FIXED_COSTS, OPERATING_RESULT)),),
    ),
    Statement(
        "sig",
        (
            Section("intermediate_balances", _INTERMEDIATE_BALANCES),
            Section("caf_from_ebe", _CAF_FROM_EBE),
            Section("caf_from_result", _CAF_FROM_RESULT),
        ),
    ),
    Statement(
        "fonctionnel", (Section("frng", _STABLE), Section("bfr", _CYCLE), Section("cash", _CASH))
    ),
)

FIGURES = {
    figure.key: figure
    for statement in STATEMENTS
    for section in statement.sections
    for figure in section.figures
}
