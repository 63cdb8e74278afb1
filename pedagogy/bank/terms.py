from typing import NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.finance.loans import Covenant, Loan, Pledge, take_loan

LEAST_AMOUNT = 100_000
LEAST_MONTHS, MOST_MONTHS = 12, 120
MOST_RATE = 0.3
BREACH_FEE, BREACH_MARGIN = 0.01, 0.02


class Terms(NamedTuple):
    """A request names no rate and no covenant."""

    amount: Cents
    months: int
    rate: float = 0
    pledge: Pledge | None = None
    limit: int = 0  # As in `Covenant`.

    @property
    def loan(self) -> Loan:
        loan = take_loan(self.amount, self.rate, self.months)
        if not self.pledge:
            return loan
        return loan._replace(covenant=Covenant(self.pledge, self.limit, BREACH_FEE, BREACH_MARGIN))

    def promises(self, pledge: Pledge, limit: int) -> bool:
        """Whether its covenant is that one, or a stricter one."""
        is_stricter = self.limit <= limit if pledge == "gearing" else self.limit >= limit
        return self.pledge == pledge and is_stricter
