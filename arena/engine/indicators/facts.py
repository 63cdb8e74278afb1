"""A result as named numbers, for indicators, charts, situations and exports."""

from arena.engine.accounting import statements
from arena.engine.accounting.accounts import VAT_COLLECTED, VAT_ON_ASSETS, VAT_ON_PURCHASES
from arena.engine.accounting.calendar import YEAR
from arena.engine.accounting.money import prorate
from arena.engine.accounting.statements import Accounts
from arena.engine.company_round import Result
from arena.engine.indicators.breakeven import break_even
from arena.engine.indicators.itemised import itemised_facts
from arena.engine.inputs.setup import Setup

_FIGURES = statements.FigureSet(
    statements.REVENUE,
    statements.VARIABLE_COSTS,
    statements.CONTRIBUTION,
    statements.FIXED_COSTS,
    statements.OPERATING_RESULT,
    statements.NET_INCOME,
    statements.STORED_OUTPUT,
    statements.BOUGHT_IN,
    statements.VALUE_ADDED,
    statements.STAFF_COSTS,
    statements.SOCIAL_CHARGES,
    statements.DEPRECIATION,
    statements.FINANCIAL_CHARGES,
    statements.INCOME_TAX,
    statements.DIVIDENDS,
    statements.CAF,
    statements.STOCK_VALUE,
    statements.RECEIVABLES,
    statements.PAYABLES,
    statements.TOTAL_ASSETS,
    statements.TOTAL_EQUITY,
    statements.DEBT,
    statements.FRNG,
    statements.BFR,
    statements.NET_CASH,
)


def accounts_of(result: Result) -> Accounts:
    return Accounts(result.movements, result.closing.balances)


def facts_of(setup: Setup, result: Result, market_units: int = 0) -> dict[str, float]:
    """Amounts are in cents and rates are fractions. A fact with no meaning is left out.

    `market_units` is what all companies sold to the segments, which a forecast does not know.
    """
    money = _FIGURES.amounts(accounts_of(result))
    supply, sales, closing = result.trace.supply, result.trace.sales, result.closing
    batches, plans = supply.batches.values(), result.plan.products.values()
    demand, served = sum(sales.demand.values()), sum(sales.sold.values())
    sold = served + sales.special_order + sales.cleared
    price = sum(plan.price for plan in plans) // len(plans)
    if len(plans) > 1 and sold:  # The mean of several prices is what customers paid.
        price = prorate(money["revenue"], 1, sold)
    facts: dict[str, float] = {
        **money,
        "price": price,
        "expected_sales": sum(plan.expected_sales for plan in plans),
        "demand": demand,
        "sold": sold,
        "unmet": demand - served,
        "produced": sum(batch.units for batch in batches),
        "scrapped": sum(batch.scrapped for batch in batches),
        "stock_units": sum(stock.units for stock in closing.stock.values()),
        "capacity": supply.capacity,
        "utilisation": supply.utilisation,
        "scrap_rate": supply.scrap_rate,
        "installed_capacity": closing.capacity,
        "headcount": closing.headcount,
        "availability": closing.strengths.availability,
        "morale": closing.strengths.morale,
        "quality": closing.strengths.quality,
        "rse": closing.strengths.rse,
        "overdraft_limit": result.trace.cash.overdraft_limit,
        "forced_factoring": result.trace.cash.forced_factoring,
        "rescue_credit": result.trace.cash.rescue_credit,
    }
    ratios = {
        "market_share": (served, market_units),
        "margin_rate": (money["contribution"], money["revenue"]),
        "profitability": (money["net_income"], money["revenue"]),
        "solvency": (money["equity"], money["total_assets"]),
        "return_on_equity": (money["net_income"] * 4 / setup.scale, money["equity"]),
        "receivable_days": (
            money["receivables"] * setup.days,
            money["revenue"] * (1 + setup.vat_rate),
        ),
    }
    facts |= {key: part / base for key, (part, base) in ratios.items() if base > 0}
    if facts["expected_sales"]:
        facts["sales_variance"] = demand - facts["expected_sales"]
    threshold = break_even(
        money["revenue"], money["variable_costs"], money["fixed_costs"], sold, setup.days
    )
    if threshold:
        facts["break_even"] = threshold.revenue
        facts["break_even_units"] = threshold.units
        facts["break_even_day"] = threshold.day
        facts["safety_margin"] = money["revenue"] - threshold.revenue
    if setup.economy.markets:
        facts |= itemised_facts(setup, result)
    if setup.vat:
        facts |= _vat_return(result)
    return facts | _trade_facts(setup, result, facts)


def _vat_return(result: Result) -> dict[str, float]:
    """The return empties the VAT accounts, so only its entry tells what they held."""
    lines = next((dict(e.lines) for e in reversed(result.entries) if e.label == "vat_return"), {})
    return {
        "vat_collected": lines.get(VAT_COLLECTED, 0),
        "vat_deductible": -lines.get(VAT_ON_PURCHASES, 0) - lines.get(VAT_ON_ASSETS, 0),
    }


def _trade_facts(setup: Setup, result: Result, facts: dict[str, float]) -> dict[str, float]:
    """The figures that a reseller or a service steers by. Only a service has `idle`."""
    accounts, revenue, supply = accounts_of(result), facts["revenue"], result.trace.supply
    own: dict[str, float] = {}
    ratios: dict[str, tuple[float, float]] = {}
    if setup.economy.trade == "resale":
        cost, margin = (
            statements.GOODS_COST.amount(accounts),
            statements.TRADE_MARGIN.amount(accounts),
        )
        # The order arrives at once, so the stock falls from what is then on the shelves.
        average_stock = facts["stock_value"] + cost / 2
        own = {"goods_cost": cost, "trade_margin": margin}
        ratios = {
            "markup_rate": (margin, revenue),
            "stock_turn": (cost * YEAR / setup.days, average_stock),
        }
    elif setup.economy.trade == "services":
        premises = setup.flow(result.closing.capacity)
        own = {
            "commissions": statements.COMMISSIONS.amount(accounts),
            "idle": supply.capacity - sum(batch.launched for batch in supply.batches.values()),
            "billable_rate": supply.utilisation,
        }
        ratios = {
            "occupancy": (facts["sold"], premises),
            "revpar": (revenue, premises),
            "average_price": (revenue, facts["sold"]),
        }
    return own | {key: part / base for key, (part, base) in ratios.items() if base > 0}
