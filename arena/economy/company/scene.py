"""A company's figures, as things that can be drawn and counted."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

from arena.economy.portfolio.workshops import Load, loads_of
from arena.engine.accounting import statements
from arena.engine.accounting.ledger import total
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company

# The most that a scene has room for. Its text still gives the true figure.
MOST_MACHINES, MOST_PEOPLE, MOST_TURNED_AWAY = 8, 24, 8
BOXES, BILLS, ROOMS, BUYERS = 20, 10, 20, 3
# Shelves are full, and the pile of bills at its highest, at this part of a round's capacity.
FULL = 0.5
WORN_BELOW, GLOOMY_BELOW = 0.97, 0.95
# The dial's angles, in degrees from the vertical: its ends, the overdraft's limit, and no cash.
DIAL_END, DIAL_LIMIT, DIAL_ZERO = 86, -60, -30


class Scene(NamedTuple):
    facts: Mapping[str, float]
    machines: int
    shown_machines: int
    worn_machines: int
    is_worn: bool
    people: int
    idle_people: int
    is_gloomy: bool
    boxes: int
    rooms: int
    buyers: int
    turned_away: int
    bills: int
    needle: int
    is_in_crisis: bool
    loads: list[Load]
    abroad: int  # The markets in which it has sold, but its own.


def scene_of(setup: Setup, facts: Mapping[str, float]) -> Scene:
    """Every scale is the opening company's, so a change in the picture is a change in the firm."""
    economy, workshop = setup.economy, setup.economy.workshop
    volume = setup.flow(workshop.capacity)
    prices = [product.suggested_price for product in economy.products.values()]
    size = workshop.machine.capacity
    bought = round((facts["installed_capacity"] - workshop.capacity) / size)
    machines = max(1, round(workshop.capacity / size)) + bought
    shown, people = min(machines, MOST_MACHINES), min(int(facts["headcount"]), MOST_PEOPLE)
    is_worn = facts["availability"] < WORN_BELOW
    is_in_crisis = facts["rescue_credit"] > 0 or facts["net_cash"] < -facts["overdraft_limit"]
    return Scene(
        facts,
        machines,
        shown,
        _drawn(1 - facts["availability"], workshop.neglect_loss, shown) if is_worn else 0,
        is_worn,
        people,
        round(people * max(0, 1 - facts.get("billable_rate", 1))),
        facts["morale"] < GLOOMY_BELOW,
        _drawn(facts["stock_units"], FULL * volume, BOXES),
        min(ROOMS, round(ROOMS * facts.get("occupancy", 0))),
        _drawn(facts["sold"], FULL * volume, BUYERS),
        _drawn(facts["unmet"], FULL * facts["demand"], MOST_TURNED_AWAY),
        _drawn(facts["receivables"], FULL * volume * sum(prices) / len(prices), BILLS),
        -DIAL_END if is_in_crisis else _needle(facts["net_cash"], facts["overdraft_limit"]),
        is_in_crisis,
        loads_of(economy, facts),
        sum(bool(facts.get(f"sold_{key}")) for key in list(economy.markets)[1:]),
    )


def facts_as_round_opens(
    setup: Setup, company: Company, last_round: Mapping[str, float] | None
) -> dict[str, float]:
    if last_round:
        return {**last_round, "installed_capacity": company.capacity}
    cash = statements.NET_CASH
    return dict.fromkeys(("sold", "demand", "unmet", "receivables", "rescue_credit"), 0) | {
        "installed_capacity": company.capacity,
        "headcount": company.headcount,
        "availability": company.strengths.availability,
        "morale": company.strengths.morale,
        "stock_units": sum(stock.units for stock in company.stock.values()),
        "net_cash": cash.sign * total(company.balances, cash.prefixes),
        "overdraft_limit": setup.economy.finance.overdraft_limit,
    }


def _drawn(figure: float, full: float, most: int) -> int:
    """Anything at all is drawn as one."""
    if figure <= 0:
        return 0
    return most if figure >= full else ceil(most * figure / full)


def _needle(cash: float, overdraft_limit: float) -> int:
    if cash < 0:
        return round(DIAL_ZERO + (DIAL_ZERO - DIAL_LIMIT) * cash / overdraft_limit)
    # Cash has no ceiling, so the needle nears the end of the dial and never reaches it.
    return round(DIAL_ZERO + (DIAL_END - DIAL_ZERO) * cash / (cash + 2 * overdraft_limit or 1))
