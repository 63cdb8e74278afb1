"""What a team with workshops or markets also knows. A name ends in the keys that it is about."""

from arena.engine.accounting.money import whole
from arena.engine.company_round import Trace
from arena.engine.inputs.setup import Setup
from arena.engine.operations.workshops import hourly_cost, minutes_of, monthly_rent
from arena.engine.state import Company


def workshop_terms(setup: Setup, company: Company) -> dict[str, float]:
    if not company.shops:
        return {}
    facts: dict[str, float] = {
        "component_price": setup.plant.component_price,
        "machine_rent": 12 * monthly_rent(setup, setup.economy.workshop.machine.cost),  # A year's.
    }
    for key, shop in company.shops.items():
        facts[f"hourly_cost_{key}"] = hourly_cost(setup, key, shop.automation)
        for product in setup.economy.products:
            facts[f"minutes_{product}_{key}"] = minutes_of(setup, company, product).get(key, 0)
    return facts


def market_terms(setup: Setup) -> dict[str, float]:
    """`home_` is the mean of the home market's channels, at their usual margins and reach."""
    economy = setup.economy
    if not economy.markets:
        return {}
    facts: dict[str, float] = {}
    for key, market in economy.markets.items():
        facts[f"days_{key}"] = market.payment_days
        for name in market.habits:
            facts[f"carriage_{key}_{name}"] = market.transport + economy.channels[name].delivery
    habits = economy.markets[setup.home].habits
    kept = sum(part * (1 - economy.channels[name].margin / 100) for name, part in habits.items())
    carriage = sum(part * facts[f"carriage_{setup.home}_{name}"] for name, part in habits.items())
    reach = sum(habits.values())
    return facts | {"home_kept": kept / reach, "home_carriage": whole(carriage / reach)}


def centre_facts(trace: Trace) -> dict[str, float]:
    """Of a closed round."""
    facts: dict[str, float] = {}
    for key, centre in trace.plant.centres.items() if trace.plant else ():
        facts[f"centre_cost_{key}"] = sum(centre.fixed.values())
        facts[f"normal_hours_{key}"] = centre.normal
    return facts
