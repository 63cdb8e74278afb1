"""Machines: paid now, at work and depreciating from the next round."""

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.ledger import GENERAL_JOURNAL
from arena.engine.accounting.money import Cents, prorate
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.plan import Plan
from arena.engine.state import Asset, Company


def written_off(assets: tuple[Asset, ...], months: int) -> tuple[tuple[Asset, ...], Cents]:
    """In a straight line: what is left after so many months, and what has gone."""
    charge = 0
    left = []
    for asset in assets:
        used = prorate(asset.net_value, min(months, asset.months_left), asset.months_left)
        charge += used
        if months < asset.months_left:
            left.append(Asset(asset.net_value - used, asset.months_left - months))
    return tuple(left), charge


def depreciate(
    books: Bookkeeper, assets: tuple[Asset, ...], label: str = "depreciation"
) -> tuple[tuple[Asset, ...], Cents]:
    left, charge = written_off(assets, books.setup.months)
    books.post(
        books.end,
        GENERAL_JOURNAL,
        label,
        (accounts.DEPRECIATION, charge),
        (books.setup.economy.chart.depreciation, -charge),
    )
    return left, charge


def buy_machines(books: Bookkeeper, company: Company, plan: Plan) -> tuple[Asset, ...]:
    if not plan.machines or company.shops:
        return ()
    if in_recovery(company.balances):
        books.notice("investment_refused", plan.machines)
        return ()
    machine = books.setup.economy.workshop.machine
    books.buy("machines", books.setup.economy.chart.equipment, plan.machines * machine.cost)
    return (Asset(machine.cost, machine.life_months),) * plan.machines
