"""The road not taken: closed rounds played again with another answer to one offer."""

from collections.abc import Sequence
from math import ceil, prod
from typing import NamedTuple

from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.statements import NET_CASH, TOTAL_EQUITY
from arena.engine.company_round import Result
from arena.engine.indicators.facts import accounts_of
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Company, Deal
from arena.scenarios.economy_payoffs import HeldMarket
from arena.scenarios.economy_replay import RoundInputs, income_of


class Road(NamedTuple):
    """Where one answer leads."""

    incomes: list[Cents]  # Round by round, from the offer's.
    net_cash: Cents
    owned: Cents  # The founders' part of the equity.


class Crossroads:
    """`history` starts with the offer's round. Rivals, events and prices stay as they were."""

    def __init__(self, history: Sequence[RoundInputs], key: str) -> None:
        self._setup = history[0].setup
        self.company = history[0].state.companies[key]
        self._markets = [HeldMarket(each, key, each.rivals_of(key, each)) for each in history]
        self._played = [
            market.play(each.state.companies[key], each.plans[key])
            for market, each in zip(self._markets, history, strict=True)
        ]

    @property
    def taken(self) -> Road:
        return _road(self._setup, self._played)

    def road(self, deal: Deal) -> Road:
        company, results = self.company, list[Result]()
        for market, played in zip(self._markets, self._played, strict=True):
            plan = played.plan if results else played.plan._replace(deal=deal)
            results.append(market.play(company, _refitted(market, company, plan, played)))
            company = results[-1].closing
        return _road(self._setup, results)


def _refitted(market: HeldMarket, company: Company, plan: Plan, played: Result) -> Plan:
    """Volumes follow the answer, as any team's would: where it can, the company turns no more
    customers away than it did, and is left with no more stock."""
    setup = market.inputs.setup
    if not setup.economy.holds_stock:
        return plan
    unchanged, supply = market.play(company, plan), played.trace.supply
    was_full = sum(batch.launched for batch in supply.batches.values()) >= supply.capacity
    products = {}
    for key, planned in plan.products.items():
        short = _short(setup, unchanged, key) - (0 if was_full else _short(setup, played, key))
        spare = unchanged.closing.stock[key].units - played.closing.stock[key].units
        change = ceil((max(0, short) - max(0, spare)) / max(0.01, 1 - supply.scrap_rate))
        launched = unchanged.trace.supply.batches[key].launched
        products[key] = (
            planned._replace(production=max(0, launched + change)) if change else planned
        )
    return plan._replace(products=products)


def _short(setup: Setup, result: Result, product: str) -> int:
    sales = result.trace.sales
    missing = dict(result.notices).get("lot_short", 0) if result.plan.lot(product) else 0
    return missing + sum(
        units - sales.sold[key]
        for key, units in sales.demand.items()
        if setup.lines[key].product == product
    )


def _road(setup: Setup, results: Sequence[Result]) -> Road:
    accounts, dilemmas = accounts_of(results[-1]), setup.economy.dilemmas
    kept = prod(
        1 - dilemmas[deal.key].share
        for deal in results[-1].closing.deals
        if deal.is_struck and dilemmas[deal.key].kind == "stake"
    )
    owned = whole(kept * TOTAL_EQUITY.amount(accounts))
    return Road([income_of(each) for each in results], NET_CASH.amount(accounts), owned)
