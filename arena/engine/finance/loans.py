"""Loans repaid by constant monthly instalments, whatever the length of a round."""

from typing import Literal, NamedTuple

from arena.engine.accounting.money import Cents, whole

Pledge = Literal["gearing", "equity", "cash"]


class Covenant(NamedTuple):
    """What a borrower promises of each closing balance sheet, and what failing it costs."""

    pledge: Pledge
    limit: int  # The most debt, as a percentage of equity; or the least equity or cash, in cents.
    fee: float  # On what is still owed.
    margin: float  # Added to the annual rate.
    breaches: int = 0  # In a row, up to the last close.


class Loan(NamedTuple):
    balance: Cents
    annual_rate: float
    instalment: Cents
    months_left: int
    covenant: Covenant | None = None


class Repayment(NamedTuple):
    interest: Cents
    principal: Cents
    loan: Loan


def take_loan(amount: Cents, annual_rate: float, months: int) -> Loan:
    rate = annual_rate / 12
    instalment = amount * rate / (1 - (1 + rate) ** -months) if rate > 1e-9 else amount / months
    return Loan(amount, annual_rate, whole(instalment), months)


def repay(loan: Loan, months: int) -> Repayment:
    balance, months_left, interest_paid = loan.balance, loan.months_left, 0
    for _ in range(min(months, months_left)):
        interest = whole(balance * loan.annual_rate / 12)
        months_left -= 1
        # The last instalment absorbs the rounding of all the others.
        balance = max(0, balance + interest - loan.instalment) if months_left else 0
        interest_paid += interest
    left = Loan(balance, loan.annual_rate, loan.instalment, months_left, loan.covenant)
    return Repayment(interest_paid, loan.balance - balance, left)
