"""The facts of each product, market, channel and workshop. Their names end in its key."""

from collections import Counter

from arena.engine.accounting import accounts
from arena.engine.accounting.money import prorate
from arena.engine.company_round import Result
from arena.engine.inputs.setup import Setup
from arena.engine.market.outlets import rate_of
from arena.engine.records import PlantRound


def itemised_facts(setup: Setup, result: Result) -> dict[str, float]:
    economy, trace, closing = setup.economy, result.trace, result.closing
    sums = {
        f"{name}_{key}": 0
        for key in (*economy.products, *economy.markets, *economy.channels)
        for name in ("revenue", "sold")
    }
    for invoice in trace.invoices:
        for key in filter(None, (invoice.product, invoice.market, invoice.channel)):
            sums[f"revenue_{key}"] += invoice.revenue
            sums[f"sold_{key}"] += invoice.units
    facts: dict[str, float] = {**sums}
    facts |= {f"price_{key.replace('.', '_')}": each for key, each in closing.prices.items()}
    facts |= {f"demand_{key}": n for key, n in setup.by_product(trace.sales.demand).items()}
    for key, territory in economy.markets.items():
        if territory.currency:
            facts[f"rate_{key}"] = rate_of(territory, closing.exchange)
    for key, model in closing.models.items():  # The range that goes into the next round.
        facts |= {f"performance_{key}": model.performance, f"convenience_{key}": model.convenience}
        facts[f"age_{key}"] = model.age
    exchange = trace.exchange.values()
    facts |= {
        "export_revenue": sum([sums[f"revenue_{key}"] for key in list(economy.markets)[1:]]),
        "transport_costs": result.movements.get(accounts.TRANSPORT, 0),
        "exchange_result": sum([each.on_receivables + each.on_hedge for each in exchange]),
        "hedge_result": sum([each.on_hedge for each in exchange]),
    }
    return facts | (_plant_facts(trace.plant) if trace.plant else {})


def _plant_facts(plant: PlantRound) -> dict[str, float]:
    facts = Counter[str](idle_cost=0, write_down=0, materials_stock=plant.store.closing.value)
    for key, centre in plant.centres.items():
        facts[f"hours_{key}"] = sum(centre.hours.values())
        facts[f"available_hours_{key}"] = centre.available
        facts[f"idle_cost_{key}"] = centre.idle_cost
        facts["idle_cost"] += centre.idle_cost
    for key, goods in plant.goods.items():
        facts["write_down"] += goods.write_down
        if goods.made.units:
            facts[f"production_cost_{key}"] = prorate(goods.made.value, 1, goods.made.units)
    return {**facts, **{f"load_{key}": centre.load for key, centre in plant.centres.items()}}
