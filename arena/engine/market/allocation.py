"""Who goes where: customers choose a company, and those that it cannot serve choose again."""

from collections.abc import Mapping
from math import prod
from typing import NamedTuple

from arena.engine.company_round import Offer
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import by_pull, crowding, outside_offer
from arena.engine.operations.rationing import grouped, ration_by_contract
from arena.engine.operations.supply import to_order, within_capacity


class Custom(NamedTuple):
    """One company's customers."""

    demand: dict[str, int]  # By line: its own, and those that it served in a rival's place.
    inherited: int  # How many the latter are.


def allocate(
    setup: Setup, potential: Mapping[str, int], offers: Mapping[str, Offer], round_number: int
) -> dict[str, Custom]:
    """Every figure is rounded down, which keeps it independent of the companies' order."""
    economy, lines = setup.economy, setup.lines
    crowd, intensity = crowding(economy.market, len(offers)), economy.market.intensity
    outside = {segment: outside_offer(economy, segment) * crowd for segment in potential}
    pulls: dict[str, dict[tuple[str, str], float]] = {segment: {} for segment in potential}
    for key, offer in offers.items():
        for line, attraction in offer.attraction.items():
            pulls[lines[line].segment][key, line] = prod(attraction) ** intensity
    demand: dict[str, dict[str, int]] = {key: {} for key in offers}
    for segment, units in potential.items():
        for (key, line), share in by_pull(units, pulls[segment], outside[segment]).items():
            demand[key][line] = share

    shelves = {
        key: _Shelves(setup, offer, demand[key], round_number) for key, offer in offers.items()
    }
    waiting = dict.fromkeys(potential, 0)
    for each in shelves.values():
        for line, units in each.turned_away.items():
            waiting[lines[line].segment] += units
    inherited = dict.fromkeys(offers, 0)
    # Customers are left waiting only where a shelf has just been emptied, so this ends.
    while any(waiting.values()):
        callers: dict[str, dict[str, int]] = {key: {} for key in offers}
        stocked = {key: each.stocked() for key, each in shelves.items()}
        for segment, units in waiting.items():
            left = {
                (key, line): pull
                for (key, line), pull in (pulls[segment].items() if units else ())
                if lines[line].product in stocked[key]
            }
            for (key, line), share in by_pull(units, left, outside[segment]).items():
                if share:
                    callers[key][line] = share
        waiting = dict.fromkeys(waiting, 0)
        for key, calling in callers.items():
            for line, served in shelves[key].serve(calling).items():
                demand[key][line] += served
                inherited[key] += served
                waiting[lines[line].segment] += calling[line] - served
    return {key: Custom(demand[key], inherited[key]) for key in offers}


class _Shelves:
    """What a company has left once its own customers are served, and those that it turned away."""

    def __init__(
        self, setup: Setup, offer: Offer, demand: Mapping[str, int], round_number: int
    ) -> None:
        self._lines = lines = setup.lines
        plan, supply, order = offer.plan, offer.supply, setup.special_order(round_number)
        self._idle = 0  # A service's spare capacity, which its products share.
        if setup.economy.holds_stock:
            made = [batch.units for batch in supply.batches.values()]
        else:
            asked = to_order(setup, plan, demand, round_number).products.values()
            launches = within_capacity([each.production for each in asked], supply.capacity)
            self._idle = int((supply.capacity - sum(launches)) * (1 - supply.scrap_rate))
            made = [
                launched - int(launched * supply.scrap_rate) + each.subcontracting
                for launched, each in zip(launches, asked, strict=True)
            ]
        self.turned_away: dict[str, int] = {}
        self._goods: dict[str, int] = {}
        self._quota: dict[str, int] = {}
        asked_for = grouped(lines, demand)
        for (product, planned), new in zip(plan.products.items(), made, strict=True):
            wanted = asked_for.get(product, {})
            total = sum(wanted.values())
            units = offer.company.stock[product].units + new
            if plan.special_order and order.product == product:
                units = max(0, units - setup.flow(order.units))
            if plan.deal:
                units = max(0, units - plan.lot(product))
            self._goods[product] = max(0, units - total)
            self._quota[product] = max(0, planned.production - total - self._goods[product])
            if units < total:
                served = ration_by_contract(lines, wanted, units)
                self.turned_away |= {key: wanted[key] - served[key] for key in wanted}
                self._quota[product] = 0

    def stocked(self) -> set[str]:
        return {product for product in self._goods if self._room(product) > 0}

    def serve(self, callers: dict[str, int]) -> dict[str, int]:
        served: dict[str, int] = {}
        asked_for = grouped(self._lines, callers)
        for product in filter(asked_for.get, self._goods):
            taken = ration_by_contract(self._lines, asked_for[product], self._room(product))
            units = sum(taken.values())
            rendered = max(0, units - self._goods[product])
            self._goods[product] -= units - rendered
            self._quota[product] -= rendered
            self._idle -= rendered
            served |= taken
        return served

    def _room(self, product: str) -> int:
        return self._goods[product] + min(self._idle, self._quota[product])
