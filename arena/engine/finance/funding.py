"""Long-term money: loans, new capital and dividends, all on the first day of the round."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import BANK_JOURNAL, GENERAL_JOURNAL, Balances, total
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.year_end import distributable
from arena.engine.finance.covenants import penalise_breaches
from arena.engine.finance.loans import Loan, repay, take_loan
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.state import Company


def loan_rate(setup: Setup, company: Company, effects: Effects) -> float:
    economy = setup.economy
    discount = economy.rse.rate_discount * company.strengths.rse
    return max(0, economy.finance.loan_rate * effects.get("interest_rates", 1) - discount)


def borrowing_room(setup: Setup, balances: Balances) -> Cents:
    if in_recovery(balances):
        return 0
    ceiling = whole(-total(balances, accounts.EQUITY) * setup.economy.finance.debt_ceiling)
    return max(0, ceiling + balances.get(accounts.BANK_LOANS, 0))


def dividend_room(setup: Setup, balances: Balances) -> Cents:
    return 0 if in_recovery(balances) else distributable(setup.economy.tax, balances)


def raise_funds(
    books: Bookkeeper, company: Company, plan: Plan, effects: Effects
) -> tuple[Loan, ...]:
    """Returns the company's loans, any new one included."""
    setup, finance, day = books.setup, books.setup.economy.finance, books.start + 1
    if plan.equity:
        books.receive("new_capital", accounts.CAPITAL, plan.equity, day)
        fee = whole(plan.equity * finance.equity_fee)
        books.pay("capital_fees", accounts.BANK_SERVICES, fee, day)
    if plan.dividend:
        dividend = min(plan.dividend, dividend_room(setup, company.balances))
        voted = (accounts.RETAINED_EARNINGS, dividend), (accounts.DIVIDENDS_PAYABLE, -dividend)
        books.post(day, GENERAL_JOURNAL, "dividend_voted", *voted)
        books.pay("dividend_paid", accounts.DIVIDENDS_PAYABLE, dividend, day)
        if dividend < plan.dividend:
            books.notice("dividend_reduced", dividend)
    loans = penalise_breaches(books, company.loans)
    if signed := company.signed_loan:
        books.receive("new_loan", accounts.BANK_LOANS, signed.balance, day)
        loans = (*loans, signed)
    if not plan.borrowing:
        return loans
    lent = min(plan.borrowing, borrowing_room(setup, books.balances))
    books.receive("new_loan", accounts.BANK_LOANS, lent, day)
    if lent < plan.borrowing:
        books.notice("loan_reduced", lent)
    rate = loan_rate(setup, company, effects)
    return (*loans, take_loan(lent, rate, finance.loan_months))


def service_loans(books: Bookkeeper, loans: tuple[Loan, ...]) -> tuple[Loan, ...]:
    interest = principal = 0
    running = []
    for loan in loans:
        repayment = repay(loan, books.setup.months)
        interest += repayment.interest
        principal += repayment.principal
        if repayment.loan.balance:
            running.append(repayment.loan)
    books.post(
        books.end,
        BANK_JOURNAL,
        "instalments",
        (accounts.BANK_LOANS, principal),
        (accounts.LOAN_INTEREST, interest),
        (accounts.BANK, -principal - interest),
    )
    return tuple(running)
