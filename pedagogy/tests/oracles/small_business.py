"""The situations that the shop, the hotel and the consultancy share."""

from pedagogy.tests.oracles.detected import (
    LINES,
    RESCUE_ANSWERS,
    RESCUE_CAUSES,
    STATEMENT_CAUSES,
    error,
    forecast_causes,
    told_of_the_rescue,
    under,
    was_rescued,
)
from pedagogy.tests.oracles.oracle import Oracle


def told_of_the_loss(w):
    close = w.last
    hundredths = [1, close.revenue - close.moved("6222"), close.margin, close.fixed]
    return [-close.operating, close.margin, close.fixed, *(each / 100 for each in hundredths)]


def margin(p):
    return p.revenue - p.variable_costs


ORACLES = {
    "overdraft_exceeded": Oracle(
        happened=was_rescued,
        given=LINES,
        told=told_of_the_rescue,
        causes=RESCUE_CAUSES,
        answers=RESCUE_ANSWERS
        | {
            "closing_cash": lambda p, gain, relief: p.net_cash + gain + relief,
            "frng_needed": lambda p, rise: rise - p.net_cash,
        },
    ),
    "operating_loss": Oracle(
        happened=lambda w: 0 < w.last.margin < w.last.fixed,
        given=LINES,
        told=told_of_the_loss,
        causes=STATEMENT_CAUSES
        | {
            "saving_over": lambda w, effort, mark: w.last.fixed * effort > mark,
            "more_revenue_under": lambda w, effort, mark: w.last.revenue * effort < mark,
            "more_costs_over": lambda w, effort, mark: w.last.variable * effort > mark,
            "more_margin_under": lambda w, effort, mark: w.last.margin * effort < mark,
            "critical_revenue_over": lambda w, mark: (
                mark * w.last.margin / w.last.revenue < w.last.fixed
            ),
            "cut_needed_under": under(lambda w: -w.last.operating / w.last.fixed),
        },
        answers={
            "result_after_saving": lambda p, saved: margin(p) - (p.fixed_costs - saved),
            "result_gain": lambda p, more, less: (
                margin(p) * (1 + more) - p.fixed_costs * (1 - less) - (margin(p) - p.fixed_costs)
            ),
            "growth_to_break_even": lambda p, less: p.fixed_costs * (1 - less) / margin(p) - 1,
        },
    ),
    "forecast_gap": Oracle(
        happened=lambda w: abs(w.last.demand / w.expected - 1) > 0.1,
        given=LINES,
        told=lambda w: [w.last.demand / w.expected - 1],
        causes=forecast_causes(LINES["unit_price"])
        | {
            "takings_under": under(lambda w: w.last.revenue),
            "miss_margin_under": under(lambda w: error(w) * w.last.margin / w.last.sold),
        },
        answers={
            "next_forecast": lambda p, growth: p.demand + growth * p.demand,
            "volume_variance": lambda p, planned: (p.sold - p.expected_sales) * planned,
            "price_variance": lambda p, planned: (p.unit_price - planned) * p.sold,
        },
    ),
}
