"""Exercises on what a company owns and owes."""

from arena.engine.accounting import accounts
from arena.engine.accounting.money import whole
from arena.engine.accounting.statements import FIGURES
from pedagogy.exercises import lines
from pedagogy.exercises.books import STANDARD_VAT
from pedagogy.exercises.draft import Draft, require
from pedagogy.exercises.records import Amount
from pedagogy.exercises.terms import NOTHING, Term, term, total

ASSETS = ("fixed_assets", "stock_value", "receivables", "vat_credit", "placements", "cash")
DEBTS = ("debt", "bank_credit", "payables", "tax_debts")
LIVES = (4, 5, 8, 10)  # In years.


def sort_balance_sheet(draft: Draft) -> None:
    sheet = _balance_sheet(draft)
    assets, funds = ([(key, sheet[key]) for key in keys] for keys in (ASSETS, ("equity", *DEBTS)))
    owned = total(sheet[key] for key in ASSETS)
    draft.sort({"assets": assets, "liabilities": funds})
    draft.ask("total_assets", owned + draft.suppose("new_loan", owned.value))


def balance_sheet(draft: Draft) -> None:
    sheet = _balance_sheet(draft)
    for key in sorted((*ASSETS, *DEBTS), key=lambda key: key[::-1]):  # Mixed.
        draft.give(key, sheet[key])
    owned = total(sheet[key] for key in ASSETS)
    loan = draft.suppose("new_loan", owned.value, 0.03, 0.25)
    capital = draft.suppose("new_capital", owned.value, 0.03, 0.25)
    assets = draft.ask("total_assets", owned + loan + capital)
    debts = draft.ask("total_debts", total(sheet[key] for key in DEBTS) + loan)
    draft.ask("equity", assets - debts)


def working_capital(draft: Draft) -> None:
    """The slips serve the adviser's note on the same figures."""
    sheet = _balance_sheet(draft)
    keys = ("fixed_assets", "stock_value", "receivables", "vat_credit", "equity", "debt")
    fixed, stock, customers, vat, equity, debt, suppliers, taxes = (
        draft.give(key, sheet[key]) for key in (*keys, "payables", "tax_debts")
    )
    size = total(sheet[key] for key in ASSETS).value
    sizes = draft.random.sample([(0.02, 0.08), (0.1, 0.25)], 2)  # They cannot cancel out.
    loan = draft.suppose("new_loan", size, *sizes[0])
    bought = draft.suppose("more_stock", size, *sizes[1])
    frng = draft.ask(
        "frng",
        equity + debt + loan - fixed,
        slips={"loans_forgotten": equity - fixed, "loan_forgotten": equity + debt - fixed},
    )
    needed = stock + customers + vat
    bfr = draft.ask(
        "bfr",
        needed + bought - suppliers - taxes,
        slips={
            "debts_added": needed + bought + suppliers + taxes,
            "stock_forgotten": needed - suppliers - taxes,
        },
    )
    draft.ask("net_cash", frng - bfr, slips={"bfr_added": frng + bfr, "order_reversed": bfr - frng})


def depreciation(draft: Draft) -> None:
    gross, written_off = draft.show(FIGURES["gross_assets"], lines.WRITTEN_OFF)
    require(gross.value > 0)
    cost = draft.some(gross.value, 0.1, 0.6)
    years = term(draft.random.choice(LIVES), "count")
    months = term(draft.random.randint(2, 11), "count")
    draft.assume(
        "equipment",
        amount=Amount(cost.value, "euros"),
        years=Amount(years.value, "count"),
        months=Amount(months.value, "count"),
    )
    if draft.is_long:
        draft.ask("net_value_before", gross - written_off)
    yearly = draft.ask("yearly_depreciation", cost / years)
    worn = draft.ask("all_depreciation", written_off + yearly * months / term(12, "count"))
    draft.ask("net_value", gross + cost - worn)
    if draft.is_long:
        draft.ask("value_after_three_years", cost - yearly * term(3, "count"))


def vat(draft: Draft) -> None:
    rate, standard = term(draft.books.sales_vat, "percent"), term(STANDARD_VAT, "percent")
    if draft.books.vat_return:
        collected = _declared(draft, "vat_on_sales", accounts.VAT_COLLECTED, 1)
        deductible = _declared(draft, "vat_on_purchases", accounts.VAT_ON_PURCHASES, -1)
        deductible += _declared(draft, "vat_on_assets", accounts.VAT_ON_ASSETS, -1)
        base = max(collected.value / rate.value, deductible.value / standard.value)
    else:
        (sales,), (purchases,) = draft.show(lines.SALES), draft.show(lines.TAXABLE_PURCHASES)
        require(sales.value > 0 and purchases.value > 0)
        draft.assume("liable")
        collected, deductible, base = sales * rate, purchases * standard, sales.value
    draft.give("sales_vat_rate", rate, "percent")
    draft.give("purchase_vat_rate", standard, "percent")
    if draft.supposes:
        collected += draft.suppose("untaxed_sale", base, 0.1, 0.25) * rate
        deductible += draft.suppose("untaxed_bill", base, 0.01, 0.04) * standard
    collected = draft.ask("vat_collected", collected)
    deductible = draft.ask("vat_deductible", deductible)
    draft.ask("vat_due", collected - deductible)


def _declared(draft: Draft, key: str, account: str, sign: int) -> Term:
    euros = whole(sign * draft.books.vat_return.get(account, 0) / 100)
    return draft.give(key, term(euros)) if euros else NOTHING


def _balance_sheet(draft: Draft) -> dict[str, Term]:
    keys = (*ASSETS, *DEBTS, "equity")
    sheet = dict(zip(keys, draft.read(*(FIGURES[key] for key in keys)), strict=True))
    require(total(sheet[key] for key in ASSETS).value > 0)
    return sheet
