"""A plant's round, in two steps: it makes before the sales, and is valued after all spending."""

from dataclasses import replace
from typing import Any

from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.money import Cents
from arena.engine.accounting.stock import Stock
from arena.engine.inputs.plan import Plan
from arena.engine.market.events import Effects
from arena.engine.operations.development import Range, develop_range
from arena.engine.operations.production_cost import absorb, run_workshops, value_goods
from arena.engine.operations.sales import Sales
from arena.engine.operations.spending import overheads_of
from arena.engine.operations.store import draw_materials
from arena.engine.operations.supply import Supply, uptime
from arena.engine.operations.workshops import equip
from arena.engine.records import PlantRound
from arena.engine.state import Company, Strengths


class PlantAtWork:
    def __init__(
        self, books: Bookkeeper, company: Company, plan: Plan, supply: Supply, effects: Effects
    ) -> None:
        self._books, self._company, self._plan, self._effects = books, company, plan, effects
        launched = {key: each.launched for key, each in supply.batches.items() if each.launched}
        self._store = draw_materials(books, company, plan, launched, effects)
        self.supply, self._hours = run_workshops(books, company, supply, self._store)

    def close(
        self,
        now: Strengths,
        sales: Sales,
        stock: dict[str, Stock],
        payroll: Cents,
        depreciation: Cents,
        round_number: int,
    ) -> tuple[Sales, dict[str, Any], PlantRound]:
        """The sales with any clearance, the closing company's fields, and the record."""
        books, company, plan, effects = self._books, self._company, self._plan, self._effects
        setup, renewed = books.setup, Range({}, {}, set())
        if setup.economy.positioning:
            renewed = develop_range(books, company, plan, round_number)
        shops, own_costs, machines = equip(books, company, plan)
        centres = absorb(
            setup,
            company,
            self._hours,
            uptime(now, effects),
            own_costs,
            {"pay": payroll, "overheads": overheads_of(setup, effects)},
            {"maintenance": plan.maintenance, "depreciation": depreciation},
        )
        demand = setup.by_product(sales.demand)
        valued = value_goods(books, company, self.supply, stock, centres, demand, renewed.ended)
        if cleared := sum([each.cleared.units for each in valued.goods.values()]):
            sales = replace(sales, cleared=sales.cleared + cleared)
        state = {
            "stock": valued.stock,
            "capacity": company.capacity + machines * setup.economy.workshop.machine.capacity,
            "shops": shops,
            "materials": self._store.closing,
            "holdings": valued.holdings,
            "models": renewed.models,
            "projects": renewed.projects,
        }
        return sales, state, PlantRound(self._store, centres, valued.goods)
