"""The situations that the shop, the hotel and the consultancy share."""

from pedagogy.tests.oracles.oracle import CYCLE, Oracle
from pedagogy.tests.witness import STABLE


def imposed(w):
    return -w.last.posted("forced_factoring", "41") + w.last.posted("rescue_credit", "512")


ORACLES = {
    "overdraft_exceeded": Oracle(
        happened=lambda w: imposed(w) > 0,
        given={
            "overdraft_limit": lambda w: w.last.bank["overdraft_limit"],
            "imposed": lambda w: imposed(w),
            "net_income": lambda w: w.last.income,
            "prev_frng_and_unaided_frng": lambda w: (
                -w.last.before(STABLE),
                -w.last.unaided.after(STABLE),
            ),
            "prev_bfr_and_unaided_bfr": lambda w: (
                w.last.before(CYCLE),
                w.last.unaided.after(CYCLE),
            ),
            "prev_net_cash_and_unaided_net_cash": lambda w: (
                w.last.before("5"),
                w.last.unaided.after("5"),
            ),
            "net_cash": lambda w: w.cash,
        },
        told=lambda w: [-w.last.unaided.moved(STABLE), *map(w.last.unaided.moved, (CYCLE, "5"))],
        causes={
            "made_a_loss": lambda w: w.last.income < 0,
            "opened_overdrawn": lambda w: w.last.before("5") < 0,
            "bfr_grew": lambda w: w.last.unaided.moved(CYCLE) > 0,
        },
        answers={
            "closing_cash": lambda p, gain, relief: p.net_cash + gain + relief,
            "frng_needed": lambda p, rise: rise - p.net_cash,
        },
    ),
    "operating_loss": Oracle(
        happened=lambda w: 0 < w.last.margin < w.last.fixed,
        given={
            "revenue": lambda w: w.last.revenue,
            "variable_costs": lambda w: w.last.variable,
            "fixed_costs": lambda w: w.last.fixed,
            "operating_result": lambda w: w.last.operating,
        },
        told=lambda w: [
            -w.last.operating,
            0.01,
            (w.last.revenue - w.last.moved("6222")) / 100,
            w.last.margin / 100,
            w.last.fixed / 100,
        ],
        causes={
            "variable_costs_covered": lambda w: w.last.revenue > w.last.variable,
            "selling_nothing_helps": lambda w: -w.last.fixed > w.last.operating,
            "tenth_more_would_do": lambda w: 1.1 * w.last.margin > w.last.fixed,
            "missed_sales": lambda w: w.last.unmet > 0,
        },
        answers={
            "result_gain": lambda p, more, less: (
                (p.revenue - p.variable_costs) * (1 + more)
                - p.fixed_costs * (1 - less)
                - p.operating_result
            ),
            "growth_to_break_even": lambda p, less: (
                p.fixed_costs * (1 - less) / (p.revenue - p.variable_costs) - 1
            ),
        },
    ),
    "forecast_gap": Oracle(
        happened=lambda w: abs(w.last.demand / w.expected - 1) > 0.1,
        given={
            "expected_sales": lambda w: w.expected,
            "demand": lambda w: w.last.demand,
            "sold": lambda w: w.last.sold,
            "unit_price": lambda w: w.last.revenue / w.last.sold,
        },
        told=lambda w: [w.last.demand / w.expected - 1],
        causes={
            "forecast_too_low": lambda w: w.last.demand > w.expected,
            "forecast_too_high": lambda w: w.last.demand < w.expected,
            "served_everyone": lambda w: not w.last.unmet,
        },
        answers={
            "volume_variance": lambda p, planned: (p.sold - p.expected_sales) * planned,
            "price_variance": lambda p, planned: (p.unit_price - planned) * p.sold,
        },
    ),
}
