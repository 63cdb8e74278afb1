"""Forecasts, stock and capacity."""

from pedagogy.tests.oracles.detected import error, forecast_causes, over, under
from pedagogy.tests.oracles.nova_detected.lines import GIVEN
from pedagogy.tests.oracles.oracle import Oracle, activity


def margin(w):
    return w.last.price - w.cost("speaker")


def shown_margin(p):
    return p.price - p.next_unit_cost


def per_sale(w):
    return w.last.margin / w.last.sold


def stock(p):
    return p.prev_stock_units_and_stock_units[1]


def growth_of_stock(w):
    return w.last.stock - w.last.opening_stock


def markdown(w):
    return w.cost("speaker") - w.page.offer


def people(w):
    return w.last.opening["headcount"]


def idle_cost(w):
    return w.last.fixed / w.last.capacity * (w.last.capacity - w.last.launched)


def told_of_the_forecast(w):
    gap = w.last.demand - w.expected
    return [gap, gap / w.expected, gap * w.last.price, gap * margin(w)]


def told_of_the_lull(w):
    each = [w.last.launched / people(w), w.last.labour / people(w)]
    return [activity(w.last), idle_cost(w), *each]


def gain_from_extra(p, extra):
    left = max(0, p.served + extra - p.demand)
    return (extra - left) * shown_margin(p) - left * p.storage_cost


ORACLES = {
    "forecast_missed": Oracle(
        happened=lambda w: abs(w.last.demand / w.expected - 1) > 0.1,
        given=GIVEN,
        told=told_of_the_forecast,
        causes=forecast_causes(GIVEN["price"])
        | {
            "stock_capped_sales": lambda w: w.last.unmet > 0,
            "takings_under": under(lambda w: w.last.served * w.last.price),
            "miss_margin_under": under(lambda w: error(w) * margin(w)),
            "smoothed_under": under(
                lambda w: w.page.weight * w.last.demand + (1 - w.page.weight) * w.expected
            ),
        },
        answers={
            "next_forecast": lambda p, growth: p.demand + growth * p.demand,
            "volume_variance": lambda p, units, planned: p.served * planned - units * planned,
            "price_variance": lambda p, planned: p.served * p.price - p.served * planned,
            "margin_variance": lambda p, planned: (
                (p.price - planned) * p.served
                + (p.served - p.expected_sales) * (planned - p.next_unit_cost)
            ),
        },
    ),
    "dormant_stock": Oracle(
        happened=lambda w: growth_of_stock(w) > 0 and not w.last.unmet,
        given=GIVEN,
        told=lambda w: [w.now("3")],
        causes={
            "surplus_over": over(growth_of_stock),
            "storage_under": under(lambda w: w.last.stock * w.page.storage_cost),
            "remaking_over": over(lambda w: w.last.stock * w.cost("speaker")),
            "proceeds_under": under(lambda w: w.last.stock * w.page.offer),
            "discount_over": over(markdown),
            "unsold_share_under": under(lambda w: growth_of_stock(w) / w.last.produced),
            "cover_days_over": lambda w, mark: w.last.stock > mark * w.last.sold / w.days,
            "added_under": under(lambda w: growth_of_stock(w) * w.cost("speaker")),
            "edge_over": over(lambda w: markdown(w) - w.page.storage_cost),
            "financing_over": lambda w, mark: (
                w.last.stock * w.cost("speaker") * w.page.capital_cost > mark * 360 / w.days
            ),
            "patience_under": lambda w, mark: mark * w.page.storage_cost > markdown(w),
        },
        answers={
            "units_to_add": lambda p, wanted: wanted - stock(p),
            "gain_from_keeping": lambda p, lot, rounds: (
                lot * (p.next_unit_cost - p.offer) - lot * rounds * p.storage_cost
            ),
            "units_to_make": lambda p, wanted, reserve: wanted + reserve * wanted - stock(p),
            "floor_price": lambda p, rounds: (
                p.next_unit_cost * (1 - p.capital_cost * rounds * p.days / 360)
                - rounds * p.storage_cost
            ),
        },
    ),
    "stock_out": Oracle(
        happened=lambda w: w.last.unmet and w.last.launched < w.last.capacity,
        given=GIVEN,
        told=lambda w: [activity(w.last), margin(w), GIVEN["storage_cost"](w)],
        causes={
            "missed_over": over(lambda w: w.last.unmet),
            "spare_over": lambda w, mark: w.last.launched + mark < w.last.capacity,
            "unit_gain_under": under(margin),
            "lost_revenue_under": under(lambda w: w.last.unmet * w.last.price),
            "missed_share_over": over(lambda w: w.last.unmet / w.last.demand),
            "room_for_all": lambda w: w.last.launched + w.last.unmet <= w.last.capacity,
            "lost_margin_over": over(lambda w: w.last.unmet * margin(w)),
            "asymmetry_under": lambda w, mark: margin(w) < mark * w.page.storage_cost,
            "outlay_under": under(lambda w: w.last.unmet * w.cost("speaker")),
            "hope_over": over(
                lambda w: w.page.chance * (margin(w) + w.page.storage_cost) - w.page.storage_cost
            ),
            "tipping_odds_under": lambda w, mark: (
                mark * margin(w) > (1 - mark) * w.page.storage_cost
            ),
        },
        answers={
            "stock_to_plan": lambda p, reserve: p.demand + reserve * p.demand,
            "gain_from_extra_units": gain_from_extra,
            "units_to_make": lambda p, growth, reserve: (1 + reserve) * (1 + growth) * p.demand,
            "hope_of_a_batch": lambda p, batch, odds: (
                odds * batch * (shown_margin(p) + p.storage_cost) - batch * p.storage_cost
            ),
        },
    ),
    "idle_workshop": Oracle(
        happened=lambda w: w.last.launched < 0.7 * w.last.capacity,
        given=GIVEN,
        told=told_of_the_lull,
        causes={
            "per_person_over": lambda w, mark: w.last.launched > mark * people(w),
            "possible_over": lambda w, mark: w.last.labour > mark * people(w),
            "spare_under": lambda w, mark: w.last.launched + mark > w.last.labour,
            "burden_over": lambda w, mark: w.last.fixed > mark * w.last.launched,
            "busy_under": lambda w, mark: w.last.launched < mark * w.last.labour,
            "doubled_under": lambda w, mark: w.last.fixed < 2 * mark * w.last.launched,
            "normal_burden_under": lambda w, mark: w.last.fixed < mark * w.last.capacity,
            "headroom_over": lambda w, mark: w.last.launched * (1 + mark) < w.last.capacity,
            "idle_cost_over": over(idle_cost),
            "idle_people_under": lambda w, mark: (
                (people(w) - mark) * w.last.labour / people(w) < w.last.launched
            ),
        },
        answers={
            "output_per_person": lambda p, growth: p.launched / p.prev_headcount * (1 + growth),
            "unit_fixed_cost_fall": lambda p, growth: (
                p.fixed_costs / p.launched * growth / (1 + growth)
            ),
            "cost_of_idleness": lambda p, normal: (
                p.fixed_costs - p.launched * p.fixed_costs / (normal * p.capacity)
            ),
        },
    ),
    "saturated_workshop": Oracle(
        happened=lambda w: w.last.unmet and w.last.launched > 0.97 * w.last.capacity,
        given=GIVEN,
        told=lambda w: [activity(w.last), w.last.unmet],
        causes={
            "machines_limited": lambda w: w.last.machines < w.last.labour,
            "staff_limited": lambda w: w.last.labour < w.last.machines,
            "missed_over": over(lambda w: w.last.unmet),
            "missed_share_under": under(lambda w: w.last.unmet / w.last.demand),
            "lost_margin_over": over(lambda w: w.last.unmet * per_sale(w)),
            "earned_under": under(lambda w: w.last.served * per_sale(w)),
            "unused_over": over(lambda w: abs(w.last.machines - w.last.labour)),
            "ceiling_over": over(lambda w: w.last.capacity * per_sale(w)),
            "per_person_under": lambda w, mark: w.last.capacity < mark * people(w),
            "slack_value_over": over(lambda w: abs(w.last.machines - w.last.labour) * per_sale(w)),
            "one_point_under": under(lambda w: 0.01 * w.last.capacity * per_sale(w)),
        },
        answers={
            "margin_recovered": lambda p, share, refused: refused * share * p.unit_margin,
            "new_capacity": lambda p, more, faster: min(
                p.machine_limit + more * p.machine_limit, p.labour_limit + faster * p.labour_limit
            ),
            "gain_from_buying": lambda p, share, premium: (
                (p.unit_margin - premium) * (p.demand - p.served) * share
            ),
        },
    ),
}
