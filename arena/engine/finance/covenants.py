"""A covenant is checked as a round closes. A breach is charged for at once, so that it counts in
the last round too. The loan is made dearer, or called in, as the next one opens."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import Balances
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import DEBT, NET_CASH, TOTAL_EQUITY, Accounts
from arena.engine.accounting.year_end import tax_so_far
from arena.engine.finance.loans import Covenant, Loan, take_loan

CALLED_AT = 2  # Breaches in a row.


def is_kept(covenant: Covenant, balances: Balances) -> bool:
    books = Accounts({}, balances)
    if covenant.pledge == "gearing":
        return 100 * DEBT.amount(books) <= covenant.limit * TOTAL_EQUITY.amount(books)
    figure = TOTAL_EQUITY if covenant.pledge == "equity" else NET_CASH
    return figure.amount(books) >= covenant.limit


def check_covenants(
    books: Bookkeeper, loans: tuple[Loan, ...], tax_losses: Cents
) -> tuple[Loan, ...]:
    """Before the tax is charged, since a fee lowers it."""
    if not any(loan.covenant for loan in loans):
        return loans
    checked, after_tax = [], {**books.balances, accounts.INCOME_TAX: tax_so_far(books, tax_losses)}
    for loan in loans:
        if not (covenant := loan.covenant):
            checked.append(loan)
            continue
        breaches = 0 if is_kept(covenant, after_tax) else covenant.breaches + 1
        checked.append(loan._replace(covenant=covenant._replace(breaches=breaches)))
        if breaches:
            fee = whole(loan.balance * covenant.fee)
            # It is paid over the next round: the bank has already looked at this one's overdraft.
            books.buy("covenant_fee", accounts.BANK_SERVICES, fee, books.setup.days, vat_rate=0)
            if breaches >= CALLED_AT:
                books.notice("covenant_broken_again", loan.balance)
            else:
                books.notice("covenant_broken", loan.balance)
            books.notice("covenant_fee", fee)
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
            dearer = take_loan(loan.balance, loan.annual_rate + covenant.margin, loan.months_left)
            running.append(dearer._replace(covenant=covenant))
    return tuple(running)
