"""Computer-run companies. They see their own books, the news and their rivals' last prices."""

from collections.abc import Mapping, Sequence
from statistics import median

from arena.engine.forecast import Outlook, forecast
from arena.engine.levers import Value
from arena.engine.money import Cents, whole
from arena.engine.parameters import Temperament
from arena.engine.plan import admitted
from arena.engine.suggestion import plan_volumes


def decide(
    outlook: Outlook, temperament: Temperament, rival_prices: Sequence[Mapping[str, Cents]]
) -> dict[str, Value]:
    setup = outlook.setup
    decision = setup.written_levers(temperament.levers)
    for product in setup.economy.products:
        seen = [prices[product] for prices in rival_prices if prices]
        decision[setup.name_of("price", product)] = _price(outlook, temperament, product, seen)
    decision = admitted(setup, decision)
    decision |= plan_volumes(outlook, decision, temperament.spare_stock)
    shortfall = -forecast(outlook, decision).trace.cash.before_rescue
    return admitted(setup, decision | {"borrowing": shortfall})


def _price(outlook: Outlook, temperament: Temperament, product: str, seen: list[Cents]) -> Cents:
    costs = outlook.setup.economy.products[product]
    going = float(costs.suggested_price)
    if seen:
        going += temperament.follows * (median(seen) - going)
    surcharge = costs.materials * (outlook.effects.get("materials_cost", 1) - 1)
    return whole((going * temperament.price + surcharge / 2) / 100) * 100 - 10
