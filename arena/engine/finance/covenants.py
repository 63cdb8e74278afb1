"""A covenant is checked as a round closes, and its breach is paid for as the next one opens."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import Balances
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import DEBT, NET_CASH, TOTAL_EQUITY, Accounts
from arena.engine.finance.loans import Covenant, Loan, take_loan

CALLED_AT = 2  # Breaches in a row.


def is_kept(covenant: Covenant, balances: Balances) -> bool:
    books = Accounts({}, balances)
    if covenant.pledge == "gearing":
        return 100 * DEBT.amount(books) <= covenant.limit * TOTAL_EQUITY.amount(books)
    figure = TOTAL_EQUITY if covenant.pledge == "equity" else NET_CASH
    return figure.amount(books) >= covenant.limit


def check_covenants(books: Bookkeeper, loans: tuple[Loan, ...]) -> tuple[Loan, ...]:
    checked = []
    for loan in loans:
        if not (covenant := loan.covenant):
            checked.append(loan)
            continue
        breaches = 0 if is_kept(covenant, books.balances) else covenant.breaches + 1
        checked.append(loan._replace(covenant=covenant._replace(breaches=breaches)))
        if breaches:
            key = "covenant_broken_again" if breaches >= CALLED_AT else "covenant_broken"
            books.notice(key, loan.balance)
    return tuple(checked)


def called_in(loans: tuple[Loan, ...]) -> Cents:
    """What the bank takes back as the round opens."""
    return sum([x.balance for x in loans if x.covenant and x.covenant.breaches >= CALLED_AT])


def penalise_breaches(books: Bookkeeper, loans: tuple[Loan, ...]) -> tuple[Loan, ...]:
    running, day = [], books.start + 1
    for loan in loans:
        if not (covenant := loan.covenant) or not covenant.breaches:
            running.append(loan)
        elif covenant.breaches >= CALLED_AT:
            books.pay("loan_called", accounts.BANK_LOANS, loan.balance, day)
            books.notice("loan_called", loan.balance)
        else:
            fee = whole(loan.balance * covenant.fee)
            books.pay("covenant_fee", accounts.BANK_SERVICES, fee, day)
            books.notice("covenant_fee", fee)
            dearer = take_loan(loan.balance, loan.annual_rate + covenant.margin, loan.months_left)
            running.append(dearer._replace(covenant=covenant))
    return tuple(running)
