"""The three ways of earning a living, and the accounts that each one keeps.

A maker and a reseller commit to a volume before they know demand, and keep what is left. A service
is rendered on demand, within capacity, and what is not sold is lost.
"""

from typing import Literal, NamedTuple

from arena.engine.accounting import accounts

Trade = Literal["making", "resale", "services"]


class LabelledAccount(NamedTuple):
    label: str
    account: str


class ChartOfAccounts(NamedTuple):
    sales: str
    purchases: LabelledAccount
    subcontracting: LabelledAccount
    stock: str
    stock_change: str
    equipment: str
    depreciation: str


_MAKING = ChartOfAccounts(
    accounts.SALES,
    LabelledAccount("materials", accounts.MATERIALS),
    LabelledAccount("subcontracted_making", accounts.SUBCONTRACTING),
    accounts.FINISHED_GOODS,
    accounts.STOCK_CHANGE,
    accounts.EQUIPMENT,
    accounts.ACCUMULATED_DEPRECIATION,
)
_FITTED = _MAKING._replace(equipment=accounts.FITTINGS, depreciation=accounts.FITTINGS_DEPRECIATION)

CHARTS: dict[Trade, ChartOfAccounts] = {
    "making": _MAKING,
    "resale": _FITTED._replace(
        sales=accounts.GOODS_SOLD,
        purchases=LabelledAccount("goods", accounts.GOODS_BOUGHT),
        subcontracting=LabelledAccount("stopgap_goods", accounts.GOODS_BOUGHT),
        stock=accounts.GOODS,
        stock_change=accounts.GOODS_CHANGE,
    ),
    "services": _FITTED._replace(
        sales=accounts.SERVICES_SOLD,
        purchases=LabelledAccount("service_purchases", accounts.SUPPLIES),
        subcontracting=LabelledAccount("subcontracted_services", accounts.SUBCONTRACTING),
    ),
}
