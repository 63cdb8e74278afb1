"""What a team knows as a round opens, as named facts for situations and cards.

A bare name is the last close; `prev_` is the close before; `decided_` is a lever of the last round;
`total_` sums the game so far; `unaided_` is the last close before the bank stepped in; `next_`
projects the coming round, also before the bank steps in. No seed gets in here.
"""

from collections.abc import Mapping, Sequence
from math import floor, log, log10
from statistics import fmean
from typing import NamedTuple

from arena.engine.accounting import statements
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.money import whole
from arena.engine.accounting.opening import open_company
from arena.engine.company_round import Trace
from arena.engine.finance.funding import loan_rate
from arena.engine.finance.treasury import CashPosition
from arena.engine.indicators.facts import facts_of
from arena.engine.inputs.levers import Decision, recurring
from arena.engine.inputs.parameters import Product, Segment
from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.market.customers import trend
from arena.engine.market.events import effects_of
from arena.engine.operations.economies import earned_costs
from arena.engine.operations.supply import unit_costs
from arena.engine.planning.forecast import Outlook, forecast
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from arena.engine.state import Company
from arena.scenarios.plant_facts import centre_facts, market_terms, workshop_terms

Named = dict[str, float | str]

TOTALS = ("revenue", "net_income", "demand", "unmet")
# Against the suggested price.
USABLE_PRICES = (0.75, 1.5)
# A step is the round amount nearest to the smaller of these shares of a price and of its margin.
STEPS_A_PRICE, STEPS_A_MARGIN = 60, 20
_STANDING = statements.FigureSet(*(f for f in statements.FIGURES.values() if f.basis == "balances"))


class Close(NamedTuple):
    facts: Mapping[str, float]
    trace: Trace
    decision: Decision
    rivals: Sequence[Mapping[str, float]]


def known_facts(outlook: Outlook, history: Sequence[Close], opening: Named) -> Named:
    """Facts about a product are those of the economy's first, unless they end in its key."""
    setup = outlook.setup
    facts = _terms(outlook) | _standing(outlook.company) | _prefixed("opening", opening)
    if history:
        number = outlook.round_number - 1
        before = _close(setup, history[-2], number - 1) if len(history) > 1 else opening
        facts |= _close(setup, history[-1], number) | _prefixed("prev", before)
        facts |= _prefixed(
            "unaided", _before_rescue(setup, history[-1].facts, history[-1].trace.cash)
        )
        facts |= {f"total_{key}": sum(each.facts[key] for each in history) for key in TOTALS}
        if len(history) > 1:
            facts |= _threshold(setup, history[-2].facts["price"], history[-1].facts["price"])
    facts["rounds_played"] = len(history)
    return facts | _prefixed("next", _projection(outlook, history))


def opening_facts(setup: Setup) -> Named:
    return _standing(open_company(setup.economy)[0])


def usable_price(setup: Setup, listing: str, price: int) -> int:
    """A team's price, or the suggested one if it is too wild to reason from."""
    suggested = setup.listings[listing].usual_price
    low, high = USABLE_PRICES
    return price if low * suggested <= price <= high * suggested else suggested


def payment_days(outlook: Outlook, segment: Segment) -> int:
    """In the coming round, with any delay that is already known."""
    return whole(segment.payment_days * outlook.effects.get("payment_days", 1))


def price_step(product: Product) -> int:
    """A change of price that a customer would just notice: 1 € on 59 €, 5 cents on 3,50 €."""
    margin = product.suggested_price - product.materials - product.supplies
    exact = max(1, min(product.suggested_price / STEPS_A_PRICE, margin / STEPS_A_MARGIN))
    rounded: list[int] = [digit * 10 ** floor(log10(exact)) for digit in (1, 2, 5, 10)]
    return min(rounded, key=lambda step: abs(log(step / exact)))


def facts_about(part: str, key: str) -> set[str]:
    """The names that exist only as long as this segment or this supplier does."""
    prefixes = {
        "segments": (
            "days",
            "first",
            "elasticity",
            "sold",
            "prev_sold",
            "next_sold",
            "next_demand",
        ),
        "suppliers": ("supplier_cost", "supplier_days", "supplier_minimum"),
    }
    return {f"{prefix}_{key}" for prefix in prefixes.get(part, ())}


def _before_rescue(setup: Setup, facts: Mapping[str, float], cash: CashPosition) -> Named:
    """A rescue brings the overdraft back to its limit, and so hides how deep the shortfall was."""
    fee = whole(cash.forced_factoring * setup.economy.finance.forced_factoring_fee)
    frng = facts["frng"] + fee - cash.rescue_credit
    net_cash = facts["net_cash"] - cash.past_limit
    return {
        "receivables": facts["receivables"] + cash.forced_factoring,
        "frng": frng,
        "bfr": frng - net_cash,
        "net_cash": net_cash,
    }


def _prefixed(prefix: str, facts: Mapping[str, float | str]) -> Named:
    return {f"{prefix}_{key}": value for key, value in facts.items()}


def _standing(company: Company) -> Named:
    return {
        **_STANDING.amounts(statements.Accounts({}, company.balances)),
        "headcount": company.headcount,
        "stock_units": sum(stock.units for stock in company.stock.values()),
        **{f"stock_{key}": stock.units for key, stock in company.stock.items()},
    }


def _terms(outlook: Outlook) -> Named:
    setup, economy = outlook.setup, outlook.setup.economy
    product = next(iter(economy.products.values()))
    workshop, staff, machine = economy.workshop, economy.staff, economy.workshop.machine
    wage = staff.wage * (1 + staff.social_rate)
    upkeep = workshop.maintenance_need / workshop.capacity + wage / staff.output
    machines = {
        "machine_cost": machine.cost,
        "machine_output": setup.flow(machine.capacity),
        "machine_years": machine.life_months / 12,
        "machine_running_cost": round(setup.flow(machine.capacity * upkeep), -2),
    }
    return {
        "round": outlook.round_number,
        "days": setup.days,
        "rounds_a_year": YEAR // setup.days,
        "suggested_price": product.suggested_price,
        "price_step": price_step(product),
        "round_price": 10 ** max(1, floor(log10(product.suggested_price))),
        "storage_cost": setup.flow(product.storage_cost),
        "loan_rate": round(loan_rate(setup, outlook.company, outlook.effects), 3),
        "forced_factoring_fee": economy.finance.forced_factoring_fee,
        "factoring_fee": economy.finance.factoring_fee,
        "premises": setup.flow(outlook.company.capacity),
        "person_cost": setup.flow(wage),
        "person_output": setup.flow(staff.output),
        "hiring_cost": staff.hiring_cost,
        "onboarding": staff.onboarding,
        "has_vat": setup.vat,
        "vat_rate": economy.tax.vat_rate,
        "trade": economy.trade,
        **(machines if "machines" in economy.levers else {}),
        **_catalogue(setup, outlook.company),
        **workshop_terms(setup, outlook.company),
        **market_terms(setup),
        "has_bank_loan": bool(outlook.company.loans),
        "strain_from": workshop.strain_from,
        "has_thresholds": any(segment.thresholds for segment in economy.segments.values()),
        **{f"open_{control.key}": False for control in setup.controls},
        **{f"open_{control.key}": True for control in setup.open_controls},
        **{f"days_{key}": payment_days(outlook, each) for key, each in economy.segments.items()},
        **{f"first_{key}": segment.served_first for key, segment in economy.segments.items()},
    }


def _catalogue(setup: Setup, company: Company) -> Named:
    facts: Named = {}
    for key, product in setup.economy.products.items():
        facts[f"list_cost_{key}"] = earned_costs(setup, company, key)[0]
        facts[f"storage_{key}"] = setup.flow(product.storage_cost)
        facts[f"commission_{key}"] = product.commission
    for key, segment in setup.economy.segments.items():
        facts[f"elasticity_{key}"] = segment.elasticity
    for key, supplier in setup.economy.suppliers.items():
        facts[f"supplier_cost_{key}"] = supplier.cost
        facts[f"supplier_days_{key}"] = supplier.payment_days
        facts[f"supplier_minimum_{key}"] = setup.flow(supplier.minimum_order)
    return facts


def _close(setup: Setup, close: Close, number: int) -> Named:
    economy, trace, reported = setup.economy, close.trace, close.facts
    plan = read_plan(setup, {**close.decision, **trace.cuts})
    levers = plan._asdict() | next(iter(plan.products.values()))._asdict()
    del levers["products"], levers["deal"], levers["split"]
    sold_to = setup.by_segment(trace.sales.sold)
    effects = effects_of(setup, trace.events, number)
    facts: Named = {
        **reported,
        **_prefixed("decided", levers),
        **_prefixed("sold", sold_to),
        **centre_facts(trace),
        "special_sold": trace.sales.special_order,
        "launched": sum(batch.launched for batch in trace.supply.batches.values()),
        "machine_limit": trace.supply.machine_capacity,
        "labour_limit": trace.supply.labour_capacity,
        "market_trend": sum(trend(setup, key, number, effects) for key in economy.segments),
    }
    if sold := reported["sold"]:
        facts["unit_price"] = unit_price = whole(reported["revenue"] / sold)
        facts["unit_cost"] = unit_cost = whole(reported["variable_costs"] / sold)
        facts["unit_margin"] = unit_price - unit_cost
        top = max(sorted(sold_to), key=sold_to.__getitem__)
        facts["top_segment_key"] = top
        facts["top_segment_sold"] = sold_to[top]
    if prices := [rival["price"] for rival in close.rivals]:
        facts["rival_price"] = whole(fmean(prices))
        facts["rival_lowest_price"] = min(prices)
    struck = [each.event for each in trace.events if each.first_round == number]
    costly = [key for key in struck if economy.events[key].loss]
    facts["incidents"] = len(costly)
    if costly:
        worst = max(costly, key=lambda key: economy.events[key].loss)
        event, policy = economy.events[worst], economy.insurance[plan.insurance]
        facts["incident_key"] = worst
        facts["incident_loss"] = setup.flow(event.loss)
        facts["incident_risk"] = event.risk or ""
        facts["incident_cover"] = policy.cover if worst in policy.events else 0
    return facts


def _threshold(setup: Setup, before: float, after: float) -> Named:
    """The highest psychological price that the last rise went past."""
    crossed = [
        threshold.price
        for segment in setup.economy.segments.values()
        for threshold in segment.thresholds
        if before < threshold.price <= after
    ]
    return {"threshold_crossed": max(crossed)} if crossed else {}


def _projection(outlook: Outlook, history: Sequence[Close]) -> Named:
    """The coming round if the team keeps its budgets and makes what it can expect to sell."""
    setup = outlook.setup
    key = next(iter(setup.economy.products))
    if not history:
        decision = suggested_plan(outlook)
    else:
        last_round = history[-1]
        decision = recurring(setup.open_controls, {**last_round.decision, **last_round.trace.cuts})
        for name, last in read_plan(setup, decision).prices.items():
            decision[setup.name_of("price", name)] = usable_price(setup, name, last)
    result = forecast(outlook, decision | plan_volumes(outlook, decision))
    supplier, company = result.plan.supplier, outlook.company
    materials, supplies = unit_costs(setup, company, supplier, key, outlook.effects)
    projected = facts_of(setup, result)
    return {
        **projected,
        **_before_rescue(setup, projected, result.trace.cash),
        **_prefixed("demand", setup.by_segment(result.trace.sales.demand)),
        **_prefixed("sold", setup.by_segment(result.trace.sales.sold)),
        **{f"price_{name}": planned.price for name, planned in result.plan.products.items()},
        **{
            f"cost_{name}": whole(sum(unit_costs(setup, company, supplier, name, outlook.effects)))
            for name in setup.economy.products
        },
        "materials": whole(materials),
        "usual_materials": whole(unit_costs(setup, company, supplier, key, {})[0]),
        "unit_cost": whole(materials) + whole(supplies),
        "supplier_days": setup.economy.suppliers[supplier].payment_days,
    }
