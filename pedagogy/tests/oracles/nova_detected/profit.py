"""Prices, costs and the break-even point."""

from math import ceil

from pedagogy.tests.oracles.detected import STATEMENT_CAUSES, over, under
from pedagogy.tests.oracles.nova_detected.lines import GIVEN
from pedagogy.tests.oracles.oracle import Oracle


def per_sale(w):
    return w.last.margin / w.last.sold


def margin(p):
    return p.unit_price - p.unit_cost


def new_margin(w):
    return w.page.new_price - w.last.variable / w.last.sold


def safety(w):
    return 1 - w.last.fixed / w.last.margin


def crossed(w):
    prices = (each.price for s in w.economy.segments.values() for each in s.thresholds)
    return max(price for price in prices if w.earlier.price < price <= w.last.price)


def margin_at(w, close):
    return close.price - w.cost("speaker")


def rise(w):
    return w.last.price - w.earlier.price


def told_of_the_threshold(w):
    def share(close):
        played = close.played
        _, reports = close.rules.resolve(played.position, played.decisions, played.seed)
        sales = (report.details["trace"]["sales"]["sold"].values() for report in reports.values())
        return close.served / sum(map(sum, sales))

    return [crossed(w), rise(w), share(w.earlier), share(w.last)]


COST_CAUSES = {
    "takings_over": over(lambda w: w.last.revenue),
    "spent_under": under(lambda w: w.last.variable),
    "burden_over": lambda w, mark: w.last.fixed > mark * w.last.sold,
    "whole_cost_under": lambda w, mark: w.last.revenue - w.last.operating < mark * w.last.sold,
}

ORACLES = {
    "below_break_even": Oracle(
        happened=lambda w: 0 < w.last.margin < w.last.fixed,
        given=GIVEN,
        told=lambda w: [-w.last.operating, w.last.margin],
        causes=COST_CAUSES
        | {
            "margin_over": over(per_sale),
            "earned_under": under(lambda w: w.last.margin),
            "threshold_over": lambda w, mark: mark * per_sale(w) < w.last.fixed,
            "full_workshop_falls_short": lambda w: w.last.capacity * per_sale(w) < w.last.fixed,
            "margin_share_over": over(lambda w: w.last.margin / w.last.revenue),
            "critical_revenue_under": lambda w, mark: (
                mark * w.last.margin / w.last.revenue > w.last.fixed
            ),
            "full_margin_over": over(lambda w: w.last.capacity * per_sale(w)),
            "cash_threshold_under": lambda w, mark: (
                mark * per_sale(w) > w.last.fixed - w.last.moved("68")
            ),
        },
        answers={
            "sales_after_saving": lambda p, saving: (p.fixed_costs - saving) / margin(p),
            "break_even_units": lambda p, rise, saving: (
                (p.fixed_costs - saving) / (p.unit_price + rise - p.unit_cost)
            ),
            "break_even_days": lambda p, volume, days: p.fixed_costs / margin(p) / (volume / days),
            "price_to_break_even": lambda p, cut, fall: (
                ((left := p.sold - fall * p.sold) * p.unit_cost + (1 - cut) * p.fixed_costs) / left
            ),
        },
    ),
    "selling_at_a_loss": Oracle(
        happened=lambda w: w.last.margin < 0,
        given=GIVEN,
        told=lambda w: [w.last.operating],
        causes=COST_CAUSES
        | {
            "unit_loss_over": over(lambda w: -per_sale(w)),
            "new_margin_under": under(new_margin),
            "step_over": over(lambda w: new_margin(w) - per_sale(w)),
            "doubled_loss_over": over(lambda w: -w.last.operating - w.last.margin),
            "threshold_under": lambda w, mark: mark * new_margin(w) > w.last.fixed,
            "margin_share_over": over(lambda w: new_margin(w) / w.page.new_price),
            "payback_sales_over": lambda w, mark: mark * new_margin(w) + w.last.margin < 0,
            "price_rise_under": lambda w, mark: (
                w.page.new_price * w.last.sold < (1 + mark) * w.last.revenue
            ),
        },
        answers={
            "price_for_margin": lambda p, wanted: wanted + p.unit_cost,
            "extra_loss": lambda p, extra: -margin(p) * extra,
            "price_for_margin_rate": lambda p, rate: p.unit_cost * (1 + rate / (1 - rate)),
            "result_after_rise": lambda p, fall: (
                (p.sold - fall * p.sold) * (p.new_price - p.unit_cost) - p.fixed_costs
            ),
        },
    ),
    "thin_safety_margin": Oracle(
        happened=lambda w: 0 < w.last.operating < 0.15 * w.last.margin,
        given=GIVEN,
        told=lambda w: [
            safety(w),
            safety(w) * w.last.revenue,
            ceil((1 - safety(w)) * w.days),
            w.last.operating / w.last.revenue,
        ],
        causes=STATEMENT_CAUSES
        | {
            "price_blow_over": lambda w, shock, mark: w.last.revenue * shock > mark,
            "cost_blow_under": lambda w, shock, mark: w.last.variable * shock < mark,
            "rent_blow_over": lambda w, shock, mark: w.last.fixed * shock > mark,
            "small_drop_makes_loss": lambda w, shock: shock > safety(w),
            "cushion_over": over(lambda w: safety(w) * w.last.revenue),
            "volume_blow_under": lambda w, shock, mark: w.last.margin * shock < mark,
            "days_of_profit_over": over(lambda w: safety(w) * w.days),
            "gearing_over": over(lambda w: 1 / safety(w)),
            "offset_under": lambda w, shock, mark: (
                (w.last.margin - shock * w.last.revenue) * (1 + mark) > w.last.margin
            ),
        },
        answers={
            "result_after_new_cost": lambda p, extra: p.operating_result - extra,
            "result_after_volume_drop": lambda p, drop: (
                p.operating_result - drop * (p.revenue - p.variable_costs)
            ),
            "result_after_price_drop": lambda p, drop: (
                p.revenue * (1 - drop) - p.variable_costs - p.fixed_costs
            ),
            "result_after_squeeze": lambda p, rise, drop: (
                p.revenue * (1 - drop) - p.variable_costs * (1 + rise) * (1 - drop) - p.fixed_costs
            ),
        },
    ),
    "threshold_crossed": Oracle(
        happened=lambda w: crossed(w) > 0,
        given=GIVEN,
        told=told_of_the_threshold,
        causes={
            "step_over": over(rise),
            "margin_under": under(lambda w: margin_at(w, w.last)),
            "takings_over": over(lambda w: w.last.demand * w.last.price),
            "lost_buyers_under": lambda w, mark: w.last.demand + mark > w.earlier.demand,
            "revenue_rose": lambda w: (
                w.last.price / w.earlier.price > w.earlier.demand / w.last.demand
            ),
            "rivals_cut_prices": lambda w: w.last.rival_price < w.earlier.rival_price,
            "bonus_over": over(lambda w: rise(w) * w.last.demand),
            "rise_under": under(lambda w: rise(w) / w.earlier.price),
            "margin_rose": lambda w: (
                rise(w) * w.last.demand
                > (w.earlier.demand - w.last.demand) * margin_at(w, w.earlier)
            ),
            "apparent_over": lambda w, mark: (
                w.last.demand < w.earlier.demand * (1 - mark * rise(w) / w.earlier.price)
            ),
            "bearable_over": lambda w, mark: (
                (1 - mark) * margin_at(w, w.last) > margin_at(w, w.earlier)
            ),
            "margin_share_under": under(lambda w: margin_at(w, w.last) / w.last.price),
        },
        answers={
            "acceptance_rate": lambda p, panel, price, dear, cheap: (panel - dear - cheap) / panel,
            "margin_below_threshold": lambda p, price, gain: (
                (price - p.next_unit_cost) * (1 + gain) * p.prev_demand_and_demand[1]
            ),
            "gain_to_go_back": lambda p, price, wanted: (
                (1 + wanted)
                * (p.prev_price_and_price[1] - p.next_unit_cost)
                / (price - p.next_unit_cost)
                - 1
            ),
        },
    ),
}
