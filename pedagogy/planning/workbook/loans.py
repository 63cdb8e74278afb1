"""Each loan's schedule over the round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.finance.funding import loan_rate, raise_funds
from arena.engine.finance.loans import Loan, take_loan
from arena.engine.inputs.plan import Plan
from arena.engine.planning.forecast import Outlook
from common.documents.sheets import Formula, Input, Sheet, SheetRow, Value
from pedagogy.planning.tables import month_names
from pedagogy.planning.workbook.addresses import FIRST_ROW, RATE, WHOLE, letter, on, sheet_title

_FIRST_MONTH = 5  # The index of its column.


def loans_of(outlook: Outlook, plan: Plan) -> list[Loan]:
    """The last is the one that the round's decision takes, even if it is nil."""
    setup, company, effects = outlook.setup, outlook.company, outlook.effects
    books = Bookkeeper(setup, company, outlook.round_number)
    loans = list(raise_funds(books, company, plan, effects))
    if not plan.borrowing:
        rate = loan_rate(setup, company, effects)
        loans.append(take_loan(0, rate, setup.economy.finance.loan_months))
    return loans


def loan_totals(count: int, months: int) -> tuple[str, str]:
    """Formulas for the capital repaid and the interest paid, on that many loans."""
    first, last = letter(_FIRST_MONTH), letter(_FIRST_MONTH + months - 1)
    rows = range(FIRST_ROW, FIRST_ROW + 2 * count, 2)
    repaid = [f"{on('loans', f'B{row}')}-{on('loans', f'{last}{row}')}" for row in rows]
    interest = [on("loans", f"{first}{row + 1}:{last}{row + 1}") for row in rows]
    return f"({'+'.join(repaid)})", f"SUM({','.join(interest)})"


def loans_sheet(loans: Sequence[Loan], months: int, borrowed: str) -> Sheet:
    """`borrowed` is the cell that holds the new loan."""
    rows = []
    for number, loan in enumerate(loans, 1):
        row = FIRST_ROW + 2 * (number - 1)
        amount: Value = Input(loan.balance / 100)
        instalment: Value = Input(loan.instalment / 100)
        name = _("Emprunt %(number)s\u00a0: capital restant dû") % {"number": number}
        if number == len(loans):
            name = _("Nouvel emprunt\u00a0: capital restant dû")
            amount, instalment = (
                Formula(borrowed),
                Formula(f"ROUND(-PMT(C{row}/12,D{row},B{row}),2)"),
            )
        balances, interest, before = [], [], f"B{row}"
        for month in range(months):
            column = letter(_FIRST_MONTH + month)
            left = f"MAX(0,{before}+{column}{row + 1}-$E{row})"
            balances.append(Formula(f"IF({month + 1}<$D{row},{left},0)"))
            interest.append(Formula(f"ROUND({before}*$C{row}/12,2)"))
            before = f"{column}{row}"
        terms = Input(loan.annual_rate, RATE), Input(loan.months_left, WHOLE), instalment
        rows.append(SheetRow([name, amount, *terms, *balances], "subtotal"))
        rows.append(SheetRow([_("Intérêts"), None, None, None, None, *interest]))
    headings = [_("Ouverture"), _("Taux annuel"), _("Mois restants"), _("Mensualité")]
    columns = [(_("En euros"), 38), *((name, 14) for name in (*headings, *month_names(months)))]
    return Sheet(sheet_title("loans"), columns, rows)
