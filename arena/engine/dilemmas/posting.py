"""The entries of a deal. A lot is invoiced with the other sales, in `operations/sales.py`."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.dues import Due, split_at
from arena.engine.accounting.ledger import BANK_JOURNAL, GENERAL_JOURNAL, SALES_JOURNAL
from arena.engine.accounting.money import prorate, whole
from arena.engine.dilemmas.sequels import running_sequels
from arena.engine.dilemmas.terms import BASIS_POINTS, cost_of_fee
from arena.engine.finance.funding import dividend_room
from arena.engine.inputs.dilemmas import Charge, Dilemma
from arena.engine.state import Company, Deal

CHARGED_TO: dict[Charge, str] = {
    "advertising": accounts.ADVERTISING,
    "rent": accounts.OVERHEADS,
    "upkeep": accounts.MAINTENANCE,
    "training": accounts.TRAINING,
    "bonus": accounts.BONUSES,
}


def pay_promised_dividends(books: Bookkeeper, company: Company, round_number: int) -> None:
    setup = books.setup
    for key, dilemma in running_sequels(setup, company, round_number).items():
        if dilemma.sequel.dividend and round_number == dilemma.sequel_rounds[0]:
            owed = whole(dilemma.sequel.dividend * dividend_room(setup, company.balances))
            paid, day = min(owed, dividend_room(setup, books.balances)), books.start + 1
            voted = (accounts.RETAINED_EARNINGS, paid), (accounts.DIVIDENDS_PAYABLE, -paid)
            books.post(day, GENERAL_JOURNAL, f"sequel.{key}", *voted)
            books.pay(f"sequel.{key}", accounts.DIVIDENDS_PAYABLE, paid, day)
            if paid:
                books.notice("priority_dividend", paid)


def post_deal(books: Bookkeeper, deal: Deal) -> None:
    """Once the round's sales are invoiced, and before its VAT is declared."""
    setup, label = books.setup, deal.label
    dilemma = setup.economy.dilemmas[deal.key]
    if dilemma.kind == "prompt_payment":
        _collect_promptly(books, deal, dilemma)
    elif dilemma.kind == "stake":
        at_par = whole(-books.balance(accounts.CAPITAL) * dilemma.share / (1 - dilemma.share))
        premium = max(0, deal.price - at_par)
        issued = (accounts.CAPITAL, premium - deal.price), (accounts.SHARE_PREMIUM, -premium)
        books.post(books.end, BANK_JOURNAL, label, (accounts.BANK, deal.price), *issued)
    elif dilemma.kind == "royalty":
        vat = whole(deal.price * setup.purchase_vat_rate)  # The standard rate, even in a hotel.
        earned = (accounts.ROYALTIES, -deal.price), (accounts.VAT_COLLECTED, -vat)
        books.post(books.end, BANK_JOURNAL, label, (accounts.BANK, deal.price + vat), *earned)
    elif dilemma.kind == "fee" and dilemma.charge == "bonus":
        cost = cost_of_fee(setup, deal)
        pay = (accounts.BONUSES, deal.price), (accounts.SOCIAL_CHARGES, cost - deal.price)
        books.post(books.end, BANK_JOURNAL, label, *pay, (accounts.BANK, -cost))
    elif dilemma.kind == "fee":
        books.buy(label, CHARGED_TO[dilemma.charge], deal.price)


def _collect_promptly(books: Bookkeeper, deal: Deal, dilemma: Dilemma) -> None:
    """Part of what would be owed at the round's end falls due now, less a credit note."""
    end, dues, advanced = books.end, [], dict[str, int]()
    for due in books.dues:
        is_invoice = due.account in (accounts.CUSTOMERS, accounts.VAT_TO_COLLECT)
        is_theirs = not dilemma.segment or due.party == f"segment.{dilemma.segment}"
        reached, left = split_at(due, end)
        if not (is_invoice and is_theirs and left) or due.discounted:
            dues.append(due)
            continue
        part = whole(left.amount * dilemma.share)
        dues.append(due._replace(amount=reached + part, first_day=end, last_day=end))
        dues.append(left._replace(amount=left.amount - part))
        if due.account == accounts.CUSTOMERS:
            advanced[due.party] = advanced.get(due.party, 0) + part
    books.dues, granted = dues, 0
    for party, amount in advanced.items():
        credited = prorate(amount, deal.price, BASIS_POINTS)
        discount = whole(credited / (1 + books.vat_rate_for(party)))
        lines = (
            (accounts.DISCOUNTS_GRANTED, discount),
            (accounts.VAT_COLLECTED, credited - discount),
        )
        books.post(end, SALES_JOURNAL, deal.label, *lines, (accounts.CUSTOMERS, -credited))
        dues.append(Due(accounts.CUSTOMERS, party, -credited, end, end))
        granted += discount
    if granted:
        books.notice("paid_promptly", sum(advanced.values()))
        books.notice("discount_granted", granted)
