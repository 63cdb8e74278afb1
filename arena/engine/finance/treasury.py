"""Short-term money, from placing a surplus down to the recovery procedure."""

from dataclasses import dataclass
from math import ceil

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.dues import take_receivables
from arena.engine.accounting.ledger import BANK_JOURNAL, Balances
from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.state import Company


@dataclass(frozen=True, slots=True)
class CashPosition:
    overdraft_limit: Cents
    before_rescue: Cents  # The bank balance before the bank steps in.
    forced_factoring: Cents
    rescue_credit: Cents

    @property
    def past_limit(self) -> Cents:
        """What the bank's rescue made good."""
        return max(0, -self.before_rescue - self.overdraft_limit)


def in_recovery(balances: Balances) -> bool:
    return balances.get(accounts.RESCUE_CREDIT, 0) < 0


def overdraft_limit(setup: Setup, company: Company) -> Cents:
    economy = setup.economy
    bonus = economy.rse.overdraft_bonus * company.strengths.rse
    # A team that decides once a year cannot correct its course, so its bank allows for that.
    limit = economy.finance.overdraft_limit * max(1, setup.scale)
    return whole(limit * (1 + bonus) / 100) * 100


def place_cash(books: Bookkeeper, plan: Plan) -> None:
    """Bring the sum placed for the round to the team's figure. Only cash in hand can be placed."""
    placed = books.balance(accounts.PLACEMENTS)
    target = min(plan.placement, max(0, placed + books.cash))
    if target < plan.placement:
        books.notice("placement_reduced", target)
    if target > placed:
        books.pay("placement", accounts.PLACEMENTS, target - placed, books.start + 1)
    else:
        books.receive("placement_withdrawn", accounts.PLACEMENTS, placed - target, books.start + 1)


def close_cash(
    books: Bookkeeper, company: Company, plan: Plan, opening_cash: Cents, effects: Effects
) -> CashPosition:
    setup, finance = books.setup, books.setup.economy.finance
    rates = effects.get("interest_rates", 1)
    years = setup.days / YEAR

    income = whole(books.balance(accounts.PLACEMENTS) * finance.placement_rate * rates * years)
    books.receive("placement_income", accounts.PLACEMENT_INCOME, income)
    if plan.discounting:
        _discount(books, plan.discounting, finance.discount_rate * rates)
    if plan.factoring:
        sold = _factor(books, "factoring", plan.factoring, finance.factoring_fee)
        if sold < plan.factoring:
            books.notice("factoring_reduced", sold)

    overdrawn = average_overdraft(opening_cash, books.cash)
    interest = whole(overdrawn * finance.overdraft_rate * rates * years)
    books.pay("overdraft_interest", accounts.BANK_INTEREST, interest)
    interest = whole(-books.balance(accounts.RESCUE_CREDIT) * finance.rescue_rate * years)
    books.pay("rescue_interest", accounts.LOAN_INTEREST, interest)
    return _stay_within(books, overdraft_limit(setup, company))


def average_overdraft(opening: Cents, closing: Cents) -> float:
    """The mean sum overdrawn while the balance moves in a straight line."""
    low, high = min(opening, closing), max(opening, closing)
    if low >= 0:
        return 0
    if high <= 0:
        return -(low + high) / 2
    return low * low / (2 * (high - low))


def _discount(books: Bookkeeper, wanted: Cents, rate: float) -> None:
    """The bills stay in receivables, against account 519, until the customer pays."""
    bills, others = take_receivables(books.dues, wanted)
    books.dues = others + [bill._replace(discounted=True) for bill in bills]
    amount = sum(bill.amount for bill in bills)
    cent_days = sum(
        bill.amount * ((bill.first_day + bill.last_day) / 2 - books.end) for bill in bills
    )
    interest = whole(cent_days * rate / YEAR)
    books.post(
        books.end,
        BANK_JOURNAL,
        "discounting",
        (accounts.BANK, amount - interest),
        (accounts.BANK_INTEREST, interest),
        (accounts.DISCOUNTED_BILLS, -amount),
    )
    if amount < wanted:
        books.notice("discounting_reduced", amount)


def _factor(books: Bookkeeper, label: str, wanted: Cents, fee_rate: float) -> Cents:
    invoices, books.dues = take_receivables(books.dues, wanted)
    amount = sum(invoice.amount for invoice in invoices)
    fee = whole(amount * fee_rate)
    vat = whole(fee * books.setup.purchase_vat_rate)  # The next round's return deducts it.
    books.post(
        books.end,
        BANK_JOURNAL,
        label,
        (accounts.BANK, amount - fee - vat),
        (accounts.FACTORING_FEES, fee),
        (accounts.VAT_ON_PURCHASES, vat),
        (accounts.CUSTOMERS, -amount),
    )
    return amount


def _stay_within(books: Bookkeeper, limit: Cents) -> CashPosition:
    """Past the limit the bank calls in the placement, then factors by force, then rescues."""

    def excess() -> Cents:
        return max(0, -books.cash - limit)

    if withdrawn := min(excess(), books.balance(accounts.PLACEMENTS)):
        books.receive("placement_called", accounts.PLACEMENTS, withdrawn)
        books.notice("placement_called", withdrawn)
    before = books.cash
    forced = 0
    fee = books.setup.economy.finance.forced_factoring_fee
    proceeds = 1 - fee * (1 + books.setup.purchase_vat_rate)
    if excess() and proceeds > 0:
        # Rounding the fee, then its VAT, can cost a cent, which must not call for a rescue.
        needed = excess() + (1 if books.setup.vat else 0)
        if forced := _factor(books, "forced_factoring", ceil(needed / proceeds), fee):
            books.notice("forced_factoring", forced)
    if rescue := excess():
        books.receive("rescue_credit", accounts.RESCUE_CREDIT, rescue)
        books.notice("rescue_credit", rescue)
    elif repaid := min(-books.balance(accounts.RESCUE_CREDIT), max(0, books.cash)):
        books.pay("rescue_repaid", accounts.RESCUE_CREDIT, repaid)
        books.notice("rescue_repaid", repaid)
    return CashPosition(limit, before, forced, rescue)
