"""What the IPG reads of a round. The scenario's data gives each measure its bounds and weight."""

from collections.abc import Mapping

from arena.engine.accounting import accounts
from arena.engine.company_round import Result
from arena.engine.indicators.yardstick import MARGIN_EARNED, Yardstick
from arena.engine.inputs.parameters import Measure, MeasureKey
from arena.engine.inputs.setup import Setup
from arena.engine.operations.strengths import effort

# The return of a company whose capital is gone: below any bound, whatever it earned.
RUINED = -1.0
# A low enough price, or enough marketing, buys any of these.
NEED_MARGIN = frozenset({"revenue", "market_share", "capacity_use", "utilisation"})


def measures_of(
    setup: Setup, result: Result, facts: Mapping[str, float], round_number: int
) -> dict[str, float]:
    """A value for each of this level's yardsticks, and the margin that some of them need."""
    economy, plan, closing = setup.economy, result.plan, result.closing
    strengths = closing.strengths
    demand, sold, stock = facts["demand"], facts["sold"], facts["stock_units"]
    rescue = -closing.balances.get(accounts.RESCUE_CREDIT, 0)
    capital = facts["equity"] + facts["debt"]
    # As if well kept, or neglect would pass for a fuller workshop.
    machines = _ratio(result.trace.supply.machine_capacity, strengths.availability)
    loss = _depth_of_loss(setup, facts["operating_result"], round_number)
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
        "workload": facts["utilisation"],
        "forecast_accuracy": _ratio(max(0, demand - _forecast_error(setup, result)), demand),
        "stock_cover": stock / max(1, demand),
        "upkeep": strengths.availability,
        "staffing": min(1, _ratio(closing.headcount * economy.staff.output, closing.capacity)),
        "reputation": strengths.quality,
        "skill": strengths.skill,
        "know_how": strengths.know_how,
        "revenue": facts["revenue"],
        "market_share": facts.get("market_share", 0),
        # Dumping goods wastes them too, and making none at a loss is no better.
        "unsold": _ratio(stock + sold * loss, stock + sold, loss),
        "scrap_rate": facts["scrap_rate"],
        "rse_effort": effort(plan.rse, economy.rse.scale * setup.scale),
        "supplier": economy.suppliers[plan.supplier].responsibility,
        "morale": strengths.morale,
    }
    margin = min(1 - loss, _margin_so_far(setup, closing.operating_total, round_number))
    return {key: values[key] for key in _counted(setup)} | {MARGIN_EARNED: margin}


def _forecast_error(setup: Setup, result: Result) -> int:
    """Errors add up: too many of one product never makes up for too few of another."""
    gaps = dict(result.plan.estimates)
    for key, units in result.trace.sales.demand.items():
        gaps[setup.lines[key].listing] -= units
    return sum(map(abs, gaps.values()))


def _depth_of_loss(setup: Setup, result: float, round_number: int) -> float:
    """From 0 in profit to 1 at the result's worst bound, which knows the trade's lean seasons."""
    if result >= 0 or "operating_result" not in setup.economy.measures:
        return 0
    worst = _yardstick(setup, "operating_result", 1, round_number).worst
    return result / worst if result > worst else 1


def _margin_so_far(setup: Setup, total: float, round_number: int) -> float:
    """From 0 at half of the total's worst bound to 1 at its best."""
    if "operating_total" not in setup.economy.measures:
        return 1
    stick = _yardstick(setup, "operating_total", 1, round_number)
    return stick._replace(worst=min(stick.worst / 2, stick.best - 1)).place(total)


def yardsticks(setup: Setup, companies: int, round_number: int) -> tuple[Yardstick, ...]:
    return tuple(_yardstick(setup, key, companies, round_number) for key in _counted(setup))


def _yardstick(setup: Setup, key: MeasureKey, companies: int, round_number: int) -> Yardstick:
    measure = setup.economy.measures[key]
    scales = {
        None: 1,
        "flow": setup.scale,
        "total": setup.scale * round_number,
        "share": 1 / companies,
    }
    size = setup.world.company_size if setup.world else 1
    scale = scales[measure.scaling] * (100 * size if measure.unit == "euros" else 1)
    return Yardstick(
        key,
        measure.label,
        measure.dimension,
        measure.weight,
        measure.worst * scale,
        measure.best_in_round.get(round_number, measure.best) * scale,
        measure.unit,
        needs_margin=key in NEED_MARGIN,
    )


def _counted(setup: Setup) -> dict[MeasureKey, Measure]:
    return {
        key: measure
        for key, measure in setup.economy.measures.items()
        if measure.from_level <= setup.level <= (measure.to_level or setup.level)
    }


def _ratio(part: float, base: float, otherwise: float = 0) -> float:
    return part / base if base > 0 else otherwise
