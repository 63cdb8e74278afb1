"""Posts one company's round: invoices with their VAT and terms, and what falls due."""

from typing import NamedTuple

from arena.engine.accounting import accounts
from arena.engine.accounting.dues import Due, split_at
from arena.engine.accounting.ledger import (
    BANK_JOURNAL,
    GENERAL_JOURNAL,
    PURCHASES_JOURNAL,
    SALES_JOURNAL,
    Books,
    Label,
)
from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.setup import Setup
from arena.engine.records import Invoice
from arena.engine.state import Company

_SERVICES_BOUGHT = ("604", "61", "62")
# VAT on a service is due, and deductible, when the invoice is paid (CGI, articles 269 and 271).
# Until then it waits in an account of its own.
_ONCE_PAID = {
    accounts.VAT_TO_COLLECT: ("vat_due", accounts.VAT_COLLECTED),
    accounts.VAT_TO_DEDUCT: ("vat_deductible", accounts.VAT_ON_PURCHASES),
}


class Notice(NamedTuple):
    """Something that did not go as decided, for the team to read."""

    key: str
    value: int


class Bookkeeper(Books):
    __slots__ = ("dues", "end", "invoices", "notices", "setup", "start")

    def __init__(self, setup: Setup, company: Company, round_number: int) -> None:
        super().__init__(company.balances)
        self.setup = setup
        self.start = (round_number - 1) * setup.days
        self.end = round_number * setup.days
        self.dues = list(company.dues)
        self.notices: list[Notice] = []
        self.invoices: list[Invoice] = []  # Kept on record where there are several markets.

    @property
    def cash(self) -> Cents:
        return self.balances.get(accounts.BANK, 0)

    def notice(self, key: str, value: int) -> None:
        self.notices.append(Notice(key, value))

    def vat_rate_for(self, party: str) -> float:
        return 0 if party in self.setup.exports else self.setup.vat_rate

    def sell(self, party: str, amount: Cents, term_days: int) -> None:
        if not amount:
            return
        vat = whole(amount * self.vat_rate_for(party)) if self.setup.vat else 0
        debtor = self._owing(accounts.CUSTOMERS, party, amount + vat, term_days)
        journal, sales = (
            SALES_JOURNAL if term_days else BANK_JOURNAL,
            self.setup.economy.chart.sales,
        )
        if not vat:
            self.transfer(self.end, journal, ("sales", party), debtor, sales, amount)
            return
        vat_account = accounts.VAT_COLLECTED
        if term_days and self.setup.economy.trade == "services":
            # Scheduled apart from the invoice: selling that to a bank does not bring it forward.
            vat_account = self._owing(accounts.VAT_TO_COLLECT, party, -vat, term_days)
        self.post(
            self.end,
            journal,
            ("sales", party),
            (debtor, amount + vat),
            (sales, -amount),
            (vat_account, -vat),
        )

    def buy(
        self,
        label: str,
        account: str,
        amount: Cents,
        term_days: int = 0,
        vat_rate: float | None = None,
    ) -> None:
        if not amount:
            return
        if not (term_days or self.setup.vat):  # Most purchases.
            self.transfer(self.end, BANK_JOURNAL, label, account, accounts.BANK, amount)
            return
        vat = whole(amount * (self.setup.purchase_vat_rate if vat_rate is None else vat_rate))
        creditor = self._owing(accounts.SUPPLIERS, label, -amount - vat, term_days)
        vat_account = accounts.VAT_ON_PURCHASES
        if account.startswith("2"):
            vat_account = accounts.VAT_ON_ASSETS
        elif vat and term_days and account.startswith(_SERVICES_BOUGHT):
            vat_account = self._owing(accounts.VAT_TO_DEDUCT, label, vat, term_days)
        self.post(
            self.end,
            PURCHASES_JOURNAL if term_days else BANK_JOURNAL,
            label,
            (account, amount),
            (vat_account, vat),
            (creditor, -amount - vat),
        )

    def pay(self, label: Label, account: str, amount: Cents, day: int | None = None) -> None:
        """A payment with no VAT, at the end of the round unless `day` is given."""
        self.transfer(day or self.end, BANK_JOURNAL, label, account, accounts.BANK, amount)

    def receive(self, label: Label, account: str, amount: Cents, day: int | None = None) -> None:
        self.transfer(day or self.end, BANK_JOURNAL, label, accounts.BANK, account, amount)

    def declare_vat(self) -> None:
        if not self.setup.vat:
            return
        for (waiting, party, _), amount in self._fall_due(of_vat=True).items():
            label, account = _ONCE_PAID[waiting]
            lines = (account, amount), (waiting, -amount)
            self.post(self.end, GENERAL_JOURNAL, (label, party), *lines)
        cleared = [
            (account, -self.balance(account))
            for account in (
                accounts.VAT_COLLECTED,
                accounts.VAT_ON_PURCHASES,
                accounts.VAT_ON_ASSETS,
            )
        ]
        owed = sum(amount for _, amount in cleared)
        account = self._owing(
            accounts.VAT_PAYABLE if owed > 0 else accounts.VAT_CREDIT,
            "vat",
            -owed,
            self.setup.economy.tax.vat_payment_days,
        )
        self.post(self.end, GENERAL_JOURNAL, "vat_return", *cleared, (account, -owed))

    def settle_dues(self) -> None:
        """Collect and pay all that has fallen due by the end of the round, an entry a party."""
        for (account, party, discounted), amount in self._fall_due(of_vat=False).items():
            if discounted:
                label = ("bills_due", party)
                lines = (accounts.DISCOUNTED_BILLS, amount), (account, -amount)
                self.post(self.end, BANK_JOURNAL, label, *lines)
            elif amount > 0:
                self.receive(("collection", party), account, amount)
            else:
                self.pay(("payment", party), account, -amount)

    def _fall_due(self, *, of_vat: bool) -> dict[tuple[str, str, bool], Cents]:
        """Take what the round has reached off the schedule: the waiting VAT, or all the rest."""
        reached: dict[tuple[str, str, bool], Cents] = {}
        outstanding = []
        for due in self.dues:
            if (due.account in _ONCE_PAID) != of_vat:
                outstanding.append(due)
                continue
            amount, left = split_at(due, self.end)
            key = (due.account, due.party, due.discounted)
            reached[key] = reached.get(key, 0) + amount
            if left and left.amount:
                outstanding.append(left)
        self.dues = outstanding
        return reached

    def _owing(self, account: str, party: str, amount: Cents, term_days: int) -> str:
        """Schedule a due, and return the account that holds it: the bank if there is no term."""
        if not term_days:
            return accounts.BANK
        self.dues.append(Due(account, party, amount, self.start + term_days, self.end + term_days))
        return account
