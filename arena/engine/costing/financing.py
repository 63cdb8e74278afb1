"""The PCG's tableau de financement: how the FRNG was formed, then how it was used."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.accounting.statements import CAF, FIGURES, Accounts
from arena.engine.costing.filing import Filing

USES = ("dividends", "acquisitions", "capital_reduced", "repaid")
RESOURCES = ("disposals", "capital_raised", "borrowed")
OPERATING = {
    "stocks": ("components_stock", "goods_stock"),
    **{key: (key,) for key in ("receivables", "other_receivables", "payables", "other_payables")},
}


class Financing(NamedTuple):
    uses: dict[str, Cents]
    resources: dict[str, Cents]
    # The second part. What frees funds is positive, and what needs them is negative.
    operating: dict[str, Cents]
    non_operating: dict[str, Cents]
    cash: dict[str, Cents]

    @property
    def frng_change(self) -> Cents:
        return sum(self.resources.values()) - sum(self.uses.values())

    @property
    def bfr_change(self) -> Cents:
        return -sum(self.operating.values()) - sum(self.non_operating.values())

    @property
    def cash_change(self) -> Cents:
        return -sum(self.cash.values())


def financing(opening: Accounts, closing: Accounts, filing: Filing) -> Financing:
    def rise(key: str) -> Cents:
        return FIGURES[key].amount(closing) - FIGURES[key].amount(opening)

    return Financing(
        {key: filing.total(key) for key in USES},
        {"caf": CAF.amount(closing)} | {key: -filing.total(key) for key in RESOURCES},
        {key: -filing.total(*natures) for key, natures in OPERATING.items()},
        {"other_creditors": -filing.total("other_creditors")},
        {"cash_assets": -rise("cash_assets"), "cash_debts": rise("cash_debts")},
    )
