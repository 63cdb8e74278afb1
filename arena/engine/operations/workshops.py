"""Workshops: the time that a unit takes in each, the bottleneck, and their equipment."""

from collections.abc import Mapping

from arena.engine.accounting import accounts
from arena.engine.accounting.bookkeeper import Bookkeeper
from arena.engine.accounting.money import Cents, whole
from arena.engine.finance.loans import take_loan
from arena.engine.finance.treasury import in_recovery
from arena.engine.inputs.plan import Plan
from arena.engine.inputs.setup import Setup
from arena.engine.operations.investment import depreciate, written_off
from arena.engine.state import Asset, Company, Shop

HOUR = 60


def minutes_of(setup: Setup, company: Company, product: str) -> Mapping[str, float]:
    """By workshop, for one unit launched."""
    model = company.models.get(product)
    return model.minutes if model else setup.economy.products[product].minutes


def hourly_cost(setup: Setup, key: str, automation: int) -> Cents:
    saving = setup.plant.automation_saving
    return whole(setup.economy.workshops[key].hourly_cost * (1 - saving) ** automation)


def running_cost(setup: Setup, company: Company, product: str) -> float:
    """What one unit costs in the workshops' hours."""
    return sum(
        [
            minutes / HOUR * hourly_cost(setup, key, company.shops[key].automation)
            for key, minutes in minutes_of(setup, company, product).items()
        ]
    )


def available_hours(setup: Setup, company: Company, uptime: float) -> dict[str, int]:
    return {key: setup.flow(shop.hours * uptime) for key, shop in company.shops.items()}


def units_at_mix(setup: Setup, company: Company, mix: Mapping[str, float], uptime: float) -> int:
    """How many units the slowest workshop lets through, of products in these proportions."""
    if not any(mix.values()):
        mix = dict.fromkeys(company.models or mix, 1)
    needed = dict.fromkeys(company.shops, 0.0)
    for product, units in mix.items():
        for key, minutes in minutes_of(setup, company, product).items():
            needed[key] += units * minutes / HOUR
    hours = available_hours(setup, company, uptime)
    times = min([hours[key] / need for key, need in needed.items() if need], default=0)
    return int(round(sum(mix.values()) * times, 6))


def monthly_rent(setup: Setup, cost: Cents) -> Cents:
    """A lease runs for the equipment's life, and pays its price back at the lessor's rate."""
    months = setup.economy.workshop.machine.life_months
    return take_loan(cost, setup.plant.lease_rate, months).instalment


def equip(
    books: Bookkeeper, company: Company, plan: Plan
) -> tuple[dict[str, Shop], dict[str, dict[str, Cents]], int]:
    """The workshops at the close, the fixed costs that are each one's own, and the new machines."""
    setup, plant = books.setup, books.setup.plant
    machine, is_barred = setup.economy.workshop.machine, in_recovery(company.balances)
    shops, own_costs, added, refused = {}, {}, 0, 0
    for key, shop in company.shops.items():
        assets, depreciation = depreciate(books, shop.assets, f"depreciation.{key}")
        leases, rent = written_off(shop.leases, setup.months)
        upkeep = setup.flow(shop.automation * plant.automation_upkeep)
        books.buy(f"lease.{key}", accounts.LEASE_RENTS, rent)
        books.buy(f"automation_upkeep.{key}", accounts.MAINTENANCE, upkeep)
        own_costs[key] = {"depreciation": depreciation, "lease": rent, "automation": upkeep}
        machines, steps = plan.part("machines", key), plan.part("automation", key)
        if is_barred:
            machines, steps, refused = 0, 0, refused + machines + steps
        if cost := machines * machine.cost + steps * plant.automation_cost:
            if plan.lease:
                rents = monthly_rent(setup, cost) * machine.life_months
                leases += (Asset(rents, machine.life_months),)
            else:
                books.buy(f"equipment.{key}", setup.economy.chart.equipment, cost)
                assets += (Asset(cost, machine.life_months),)
        hours = shop.hours + machines * setup.economy.workshops[key].machine_hours
        shops[key], added = Shop(hours, shop.automation + steps, assets, leases), added + machines
    if refused:
        books.notice("investment_refused", refused)
    return shops, own_costs, added
