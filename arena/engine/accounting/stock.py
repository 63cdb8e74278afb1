"""Stock at weighted average cost (CUMP)."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents, prorate


class Stock(NamedTuple):
    """Units and their total value. No unit cost is kept: rounding one would create money."""

    units: int = 0
    value: Cents = 0


def receive(stock: Stock, units: int, cost: Cents) -> Stock:
    return Stock(stock.units + units, stock.value + cost)


def issue(stock: Stock, units: int) -> tuple[Cents, Stock]:
    """The cost of the units that leave, and the stock that remains."""
    if units > stock.units:
        raise ValueError(f"cannot issue {units} units out of {stock.units}")
    cost = prorate(stock.value, units, stock.units) if units else 0
    return cost, Stock(stock.units - units, stock.value - cost)
