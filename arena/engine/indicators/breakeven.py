"""Cost-volume-profit arithmetic."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents, prorate


class BreakEven(NamedTuple):
    revenue: Cents
    units: int
    day: int  # The point mort, if sales are spread evenly over the period.


def break_even(
    revenue: Cents, variable_costs: Cents, fixed_costs: Cents, units: int, days: int
) -> BreakEven | None:
    """None when sales earn no margin, since no volume would then cover the fixed costs."""
    margin = revenue - variable_costs
    if margin <= 0:
        return None
    fixed_costs = max(0, fixed_costs)
    return BreakEven(
        revenue=prorate(fixed_costs, revenue, margin),
        units=-(-fixed_costs * units // margin),
        day=-(-fixed_costs * days // margin),
    )
