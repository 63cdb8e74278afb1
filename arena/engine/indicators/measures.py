"""What the IPG reads of a round. The scenario's data gives each measure its bounds and weight."""

from collections.abc import Mapping

from arena.engine.accounting import accounts
from arena.engine.company_round import Result
from arena.engine.indicators.yardstick import Yardstick
from arena.engine.inputs.parameters import Measure, MeasureKey
from arena.engine.inputs.setup import Setup
from arena.engine.operations.strengths import effort

# The return of a company whose capital is gone: below any bound, whatever it earned.
RUINED = -1.0


def measures_of(
    setup: Setup, result: Result, facts: Mapping[str, float], companies: int
) -> dict[str, float]:
    """A value for each of this level's yardsticks."""
    economy, plan, closing = setup.economy, result.plan, result.closing
    strengths = closing.strengths
    demand, sold, stock = facts["demand"], facts["sold"], facts["stock_units"]
    rescue = -closing.balances.get(accounts.RESCUE_CREDIT, 0)
    capital = facts["equity"] + facts["debt"]
    # As if well kept, or neglect would pass for a fuller workshop.
    machines = _ratio(result.trace.supply.machine_capacity, strengths.availability)
    values: dict[MeasureKey, float] = {
        "operating_result": facts["operating_result"],
        "operating_total": closing.operating_total,
        "net_cash": facts["net_cash"],
        "cash_once_paid": facts["net_cash"] + facts["receivables"] - rescue,
        "solvency": facts.get("solvency", 0),
        "return_on_equity": facts.get("return_on_equity", RUINED),
        "return_on_capital": _ratio(facts["operating_result"] * 4 / setup.scale, capital, RUINED),
        "forced_financing": facts["forced_factoring"] + rescue,
        "rescue_credit": rescue,
        "demand_served": _ratio(demand - facts["unmet"], demand),
        "capacity_use": _ratio(sold, machines),
        "utilisation": facts["utilisation"],
        "forecast_accuracy": forecast_accuracy(facts["expected_sales"], demand),
        "stock_cover": stock / max(1, demand),
        "upkeep": strengths.availability,
        "staffing": min(1, _ratio(closing.headcount * economy.staff.output, closing.capacity)),
        "reputation": strengths.quality,
        "skill": strengths.skill,
        "know_how": strengths.know_how,
        "revenue": facts["revenue"],
        "market_share": facts.get("market_share", 0),
        "unsold": _ratio(stock, stock + sold),
        "scrap_rate": facts["scrap_rate"],
        "rse_effort": effort(plan.rse, economy.rse.scale * setup.scale),
        "supplier": economy.suppliers[plan.supplier].responsibility,
        "morale": strengths.morale,
    }
    return {key: values[key] for key in _counted(setup)}


def forecast_accuracy(expected: float, demand: float) -> float:
    """1 less the error, as a part of demand. No forecast is a whole error, so it earns nothing."""
    return max(0, 1 - abs(expected - demand) / demand) if demand else 0


def yardsticks(setup: Setup, companies: int, round_number: int) -> tuple[Yardstick, ...]:
    scales = {
        None: 1,
        "flow": setup.scale,
        "total": setup.scale * round_number,
        "share": 1 / companies,
    }
    sticks = []
    for key, measure in _counted(setup).items():
        scale = scales[measure.scaling] * (100 if measure.unit == "euros" else 1)
        worst = measure.worst * scale
        best = measure.best_in_round.get(round_number, measure.best) * scale
        sticks.append(
            Yardstick(
                key, measure.label, measure.dimension, measure.weight, worst, best, measure.unit
            )
        )
    return tuple(sticks)


def _counted(setup: Setup) -> dict[MeasureKey, Measure]:
    return {
        key: measure
        for key, measure in setup.economy.measures.items()
        if measure.from_level <= setup.level <= (measure.to_level or setup.level)
    }


def _ratio(part: float, base: float, otherwise: float = 0) -> float:
    return part / base if base > 0 else otherwise
