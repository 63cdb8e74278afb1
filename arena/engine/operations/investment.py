"""Machines: paid now, at work and depreciating from the next round."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.engine.accounting.money import prorate
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.plan import Plan
from arena.engine.state import Asset, Company


def depreciate(books: Bookkeeper, assets: tuple[Asset, ...]) -> tuple[Asset, ...]:
    charge = 0
    left = []
    for asset in assets:
        months = min(books.setup.months, asset.months_left)
        used = prorate(asset.net_value, months, asset.months_left)
        charge += used
        if months < asset.months_left:
            left.append(Asset(asset.net_value - used, asset.months_left - months))
    books.post(
        books.end,
        GENERAL_JOURNAL,
        "depreciation",
        (accounts.DEPRECIATION, charge),
        (books.setup.economy.chart.depreciation, -charge),
    )
    return tuple(left)


def buy_machines(books: Bookkeeper, company: Company, plan: Plan) -> tuple[Asset, ...]:
    if not plan.machines:
        return ()
    if in_recovery(company.balances):
        books.notice("investment_refused", plan.machines)
        return ()
    machine = books.setup.economy.workshop.machine
    books.buy("machines", books.setup.economy.chart.equipment, plan.machines * machine.cost)
    return (Asset(machine.cost, machine.life_months),) * plan.machines
