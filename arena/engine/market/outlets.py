"""The markets in which a company is present, and its terms in each channel there."""

from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.inputs.markets import Territory
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.operations.strengths import effort
from arena.engine.state import Company

BUDGET_REACH = 0.6  # What a channel's reach gains from no budget to an endless one.


class Outlet(NamedTuple):
    """One channel of one market."""

    channel: str
    reach: float  # A market's add up to 1 with ordinary budgets and margins.
    kept: float  # The euros that it pays for one unit of the customer's price.
    transport: Cents
    payment_days: int


Outlets = dict[str, list[Outlet]]  # By market.


def open_markets(setup: Setup, company: Company) -> list[str]:
    return [setup.home, *[key for key, wait in company.markets.items() if not wait]]


def rate_of(territory: Territory, index: float) -> float:
    """Euros for one unit of its currency. `index` is a company's `exchange`."""
    return round(territory.currency.rate * index, 4) if territory.currency else 1


def outlets_of(
    setup: Setup, company: Company, plan: Plan, effects: Effects, markets: list[str] | None = None
) -> Outlets:
    economy, delay = setup.economy, effects.get("payment_days", 1)
    index = company.exchange * effects.get("exchange_rate", 1)
    terms = {}
    for key, channel in economy.channels.items():
        margin = plan.part("margin", key, channel.margin)
        pushed = effort(plan.part("distribution", key), channel.scale * setup.scale)
        cover = 1 + BUDGET_REACH * (pushed - 0.5)
        if channel.margin:  # Retailers stock a product as far as it pays them.
            cover *= 2 * effort(margin**2, channel.margin**2)
        terms[key] = channel, cover, 1 - margin / 100
    outlets: Outlets = {}
    for market in markets or open_markets(setup, company):
        territory = economy.markets[market]
        rate, days = rate_of(territory, index), whole(territory.payment_days * delay)
        outlets[market] = [
            Outlet(
                key,
                habit * cover,
                kept * rate,
                territory.transport + channel.delivery,
                days if channel.on_credit else 0,
            )
            for key, habit in territory.habits.items()
            for channel, cover, kept in [terms[key]]
        ]
    return outlets


def mean_terms(outlets: list[Outlet]) -> tuple[float, float]:
    """Over a market's channels: the part of the price that is kept, and a unit's transport."""
    reach = sum([each.reach for each in outlets])
    if not reach:
        return 0, 0
    kept = sum([each.reach * each.kept for each in outlets])
    return kept / reach, sum([each.reach * each.transport for each in outlets]) / reach
