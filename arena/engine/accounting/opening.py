"""A company on its first day."""

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import OPENING_JOURNAL, Books, Entry
from arena.engine.accounting.stock import Stock
from arena.engine.finance.loans import take_loan
from arena.engine.inputs.parameters import Economy
from arena.engine.state import Asset, Company, Model, Shop


def open_company(economy: Economy) -> tuple[Company, list[Entry]]:
    opening, finance = economy.opening, economy.finance
    books = Books({})
    books.post(
        0,
        OPENING_JOURNAL,
        "opening_balances",
        (economy.chart.equipment, opening.equipment),
        (accounts.BANK, opening.cash),
        (accounts.CAPITAL, -opening.capital),
        (accounts.LEGAL_RESERVE, -opening.legal_reserve),
        (accounts.RETAINED_EARNINGS, -opening.retained_earnings),
        (accounts.BANK_LOANS, -opening.loan),
    )
    company = Company(
        balances=books.closing_balances(),
        stock={key: Stock() for key in economy.products},
        capacity=economy.workshop.capacity,
        headcount=economy.staff.headcount,
        assets=(Asset(opening.equipment, opening.equipment_months),),
        loans=(take_loan(opening.loan, finance.loan_rate, finance.loan_months),),
        shops={key: Shop(centre.hours) for key, centre in economy.workshops.items()},
        models={
            key: Model(*product.position, 0, 1, product.minutes)
            for key, product in economy.products.items()
            if economy.positioning and product.is_launched
        },
    )
    return company, books.entries
