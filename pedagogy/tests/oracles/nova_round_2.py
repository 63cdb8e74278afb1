"""NOVA's scripts for round 2."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle


def margin(p):
    return p.next_price - p.next_unit_cost


def new_margin(p):
    return p.new_price - p.next_unit_cost


def growth(p):
    return p.promised / p.next_demand - 1


def fall(p):
    return 1 - p.new_price / p.next_price


def hoped(p):
    return p.risk * p.next_demand * new_margin(p) + (1 - p.risk) * p.promised * new_margin(p)


def told_of_the_war(w):
    p = w.page
    totals = [p.next_demand * margin(p), p.promised * new_margin(p)]
    by_unit = [margin(p), new_margin(p), margin(p) / new_margin(p) - 1, growth(p)]
    risky = [hoped(p)] if w.level >= 5 else []
    return [w.last.price, min(w.last.rival_prices), *totals, *by_unit, *risky]


ORACLES = {
    "price_war": Oracle(
        happened=lambda w: min(w.last.rival_prices) <= w.last.price - 100,
        given=GIVEN,
        told=told_of_the_war,
        causes={
            "revenue_rises": lambda w: (1 + growth(w.page)) * (1 - fall(w.page)) > 1,
            "margin_rises": lambda w: (1 + growth(w.page)) * new_margin(w.page) > margin(w.page),
            "margin_stays_above": lambda w, mark: new_margin(w.page) > mark,
            "cut_costs_more": lambda w, mark: (
                w.page.next_demand * (margin(w.page) - new_margin(w.page)) > mark
            ),
            "cut_is_deeper": lambda w, mark: fall(w.page) > mark,
            "few_more_sales": lambda w, mark: w.page.promised < w.page.next_demand + mark,
            "promise_is_larger": lambda w, mark: growth(w.page) > mark,
            "elasticity_is_stronger": lambda w, mark: growth(w.page) > mark * fall(w.page),
            "rate_falls_below": lambda w, mark: new_margin(w.page) < mark * w.page.new_price,
            "threshold_passes": lambda w, mark: mark * new_margin(w.page) < w.page.next_fixed_costs,
            "hope_is_above": lambda w, mark: hoped(w.page) > mark,
        },
        answers={
            "margin_at_volume": lambda p, volume, price: volume * (price - p.next_unit_cost),
            "sales_for_target": lambda p, price, target: target / (price - p.next_unit_cost),
            "volume_to_compensate": lambda p, cut: cut / (margin(p) - cut),
            "margin_at_elasticity": lambda p, elasticity: (
                new_margin(p) * p.next_demand * (1 + abs(elasticity) * fall(p))
            ),
            "sales_to_justify": lambda p, gain: (
                p.next_demand * ((1 + gain) * margin(p) / new_margin(p) - p.risk) / (1 - p.risk)
            ),
        },
    ),
}
