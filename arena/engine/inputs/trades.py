"""The three ways of earning a living, and the accounts that each one keeps.

A maker and a reseller commit to a volume before they know demand, and keep what is left. A service
is rendered on demand, within capacity, and what is not sold is lost.
"""

from typing import Literal, NamedTuple

from arena.engine.accounting import accounts

Trade = Literal["making", "resale", "services"]


class Posting(NamedTuple):
    label: str
    account: str


class Chart(NamedTuple):
    sales: str
    purchases: Posting
    subcontracting: Posting
    stock: str
    stock_change: str
    equipment: str
    depreciation: str


_MAKING = Chart(
    accounts.SALES,
    Posting("materials", accounts.MATERIALS),
    Posting("subcontracted_making", accounts.SUBCONTRACTING),
    accounts.FINISHED_GOODS,
    accounts.STOCK_CHANGE,
    accounts.EQUIPMENT,
    accounts.ACCUMULATED_DEPRECIATION,
)
_FITTED = _MAKING._replace(equipment=accounts.FITTINGS, depreciation=accounts.FITTINGS_DEPRECIATION)

CHARTS: dict[Trade, Chart] = {
    "making": _MAKING,
    "resale": _FITTED._replace(
        sales=accounts.GOODS_SOLD,
        purchases=Posting("goods", accounts.GOODS_BOUGHT),
        subcontracting=Posting("stopgap_goods", accounts.GOODS_BOUGHT),
        stock=accounts.GOODS,
        stock_change=accounts.GOODS_CHANGE,
    ),
    "services": _FITTED._replace(
        sales=accounts.SERVICES_SOLD,
        purchases=Posting("service_purchases", accounts.SUPPLIES),
        subcontracting=Posting("subcontracted_services", accounts.SUBCONTRACTING),
    ),
}
