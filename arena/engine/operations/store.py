"""The stock of materials, counted in components and valued at weighted average cost."""

from collections.abc import Mapping

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.engine.accounting.money import Cents, whole
from arena.engine.accounting.stock import Stock, issue, receive
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import Effects
from arena.engine.operations.economies import listed_materials, savings
from arena.engine.operations.supply import on_terms
from arena.engine.records import StoreRound
from arena.engine.state import Company


def components_of(setup: Setup, company: Company, product: str) -> float:
    """For one unit launched."""
    return round(listed_materials(setup, company, product) / setup.plant.component_price, 2)


def component_price(setup: Setup, company: Company, supplier: str, effects: Effects) -> Cents:
    scale, experience = savings(setup, company)
    earned = setup.plant.component_price * (1 - scale) * (1 - experience)
    return whole(on_terms(setup, company, supplier, earned, effects))


def rush_share(setup: Setup, days: int) -> float:
    return setup.plant.rush_share * max(0, 1 - days / setup.plant.safe_days) ** 2


def draw_materials(
    books: Bookkeeper, company: Company, plan: Plan, launched: Mapping[str, int], effects: Effects
) -> StoreRound:
    """It buys what production needs, and what brings the store to the team's days of cover."""
    setup, plant, opening = books.setup, books.setup.plant, company.materials
    needs = {key: whole(n * components_of(setup, company, key)) for key, n in launched.items()}
    needed = sum(needs.values())
    units = max(0, needed + whole(needed * plan.materials_cover / setup.days) - opening.units)
    price = component_price(setup, company, plan.supplier, effects)
    rushed = whole(min(units, needed) * rush_share(setup, plan.materials_cover))
    bought = Stock(units, units * price + whole(rushed * price * plant.rush_surcharge))
    term = setup.economy.suppliers[plan.supplier].payment_days
    books.buy("materials", accounts.MATERIALS, bought.value, term)
    left, used = receive(opening, *bought), {}
    for key, quantity in needs.items():
        cost, left = issue(left, quantity)
        used[key] = Stock(quantity, cost)
    change = left.value - opening.value
    lines = (accounts.RAW_MATERIALS, change), (accounts.MATERIALS_CHANGE, -change)
    books.post(books.end, GENERAL_JOURNAL, "materials_change", *lines)
    holding = whole(left.value * plant.holding_rate * setup.days / YEAR)
    books.buy("materials_storage", accounts.OVERHEADS, holding)
    return StoreRound(opening, bought, used, left, price, rushed)
