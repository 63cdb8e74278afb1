"""What a round leaves on record for cost accounting. Each amount is also in the ledger."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents
from arena.engine.accounting.stock import Stock


class Invoice(NamedTuple):
    """One sales entry. A special order, a lot and a clearance have no market and no channel."""

    product: str
    market: str
    channel: str
    units: int
    revenue: Cents
    transport: Cents = 0


class Exchange(NamedTuple):
    """One foreign market's round. Rates are euros for one unit of its currency."""

    opening_rate: float
    rate: float  # All round, and at its close.
    forward_rate: float
    on_receivables: Cents  # A gain, or a loss, on the invoices that the round opened with.
    hedged: int  # In hundredths of the currency.
    on_hedge: Cents


class StoreRound(NamedTuple):
    """Components and their value, at weighted average cost."""

    opening: Stock
    bought: Stock  # With the surcharge on those that were rushed.
    used: dict[str, Stock]  # By product.
    closing: Stock
    price: Cents  # Of one, from this round's supplier.
    rushed: int


class CentreRound(NamedTuple):
    installed: int  # Hours.
    available: int  # After wear and events.
    normal: int
    hourly_cost: Cents
    hours: dict[str, int]  # By product.
    # By kind: pay, overheads, maintenance, depreciation, lease and automation.
    fixed: dict[str, Cents]
    absorbed: dict[str, Cents]  # By product. The rest of the fixed costs is the idle capacity's.

    @property
    def load(self) -> float:
        return sum(self.hours.values()) / self.available if self.available else 0

    @property
    def idle_cost(self) -> Cents:
        return sum(self.fixed.values()) - sum(self.absorbed.values())


class Goods(NamedTuple):
    """Finished goods, at a production cost in two parts."""

    units: int = 0
    variable: Cents = 0
    fixed: Cents = 0

    @property
    def value(self) -> Cents:
        return self.variable + self.fixed


class GoodsRound(NamedTuple):
    """One product's stock card: opening + made = sold + cleared + closing."""

    opening: Goods  # With what was obsolete.
    made: Goods  # With what was subcontracted.
    sold: Goods
    cleared: Goods
    closing: Goods  # With what has become obsolete.
    written_down: int  # Units.
    write_down: Cents
    reversed: Cents  # Last round's write-down.


class PlantRound(NamedTuple):
    store: StoreRound
    centres: dict[str, CentreRound]
    goods: dict[str, GoodsRound]
