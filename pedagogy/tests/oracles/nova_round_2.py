"""NOVA's scripts for round 2."""

from pedagogy.tests.oracles.nova_claims import agrees, margin, rough, says
from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle


def new_margin(p):
    return p.new_price - p.next_unit_cost


def growth(p):
    return p.promised / p.next_demand - 1


def fall(p):
    return 1 - p.new_price / p.next_price


def hoped(p):
    return p.risk * p.next_demand * new_margin(p) + (1 - p.risk) * p.promised * new_margin(p)


def price_gap(p):
    return p.promised * (new_margin(p) - margin(p))


def volume_gap(p):
    return p.promised * new_margin(p) - p.next_demand * margin(p) - price_gap(p)


def costliest_is(place):
    def check(w, share, units, euros):
        costs = [share * w.page.promised * new_margin(w.page), units * new_margin(w.page), euros]
        return max(costs) == costs[place]

    return check


def result_is(w, charges, said):
    p = w.page
    assert charges == rough(p.promised * p.next_unit_cost + w.plan.fixed)
    return agrees(said, p.promised * p.new_price - charges)


def students_must_grow(w, students, said):
    assert students == w.plan.demand["students"]
    return agrees(said, (w.page.promised - w.page.next_demand) / students)


def told_of_the_war(w):
    p = w.page
    totals = [p.next_demand * margin(p), p.promised * new_margin(p)]
    by_unit = [margin(p), new_margin(p), margin(p) / new_margin(p) - 1, growth(p)]
    risky = [hoped(p), price_gap(p), volume_gap(p)] if w.level >= 5 else []
    return [w.last.price, min(w.last.rival_prices), *totals, *by_unit, *risky]


def its_revenue(p):
    return p.its_price * p.its_sales


def told_of_the_rival(w):
    p = w.page
    return [p.its_sales / p.its_market, its_revenue(p), its_revenue(p) - p.its_costs]


def worst_is(place):
    return lambda w, first, second, third: max(lost := (first, second, third)) == lost[place]


def demand_at(p, rise):
    return p.students + p.fans + rise * (p.students * p.students_pull + p.fans * p.fans_pull)


def margin_at(p, rise):
    return p.next_price * (1 + rise) - p.next_unit_cost


def told_of_the_rise(w):
    p = w.page
    totals = [demand_at(p, rise) * margin_at(p, rise) for rise in (0, p.rise)]
    return [p.rise * p.students_pull, p.rise * p.fans_pull, *totals]


def gaps(p):
    """On revenue: the total, price and volume. Then volume on the contribution."""
    budget, flexed = p.budget_sales * p.budget_price, p.served * p.budget_price
    actual, costs = p.served * p.price, (p.served - p.budget_sales) * p.budget_cost
    return [actual - budget, actual - flexed, flexed - budget, flexed - budget - costs]


def sales_at(p, price):
    """As the budget's author would have forecast them."""
    return p.budget_sales * (1 + p.pull * (price / p.budget_price - 1))


def margin_gap_at(p, price, sales):
    return sales * (price - p.budget_cost) - p.budget_sales * (p.budget_price - p.budget_cost)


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
            "share_is": lambda w, said, market: agrees(said, w.page.promised / market),
            "result_is": result_is,
            "students_must_grow": students_must_grow,
            "price_gap_is": says(price_gap),
            "volume_gap_is": says(volume_gap),
            "elasticity_is_stronger": lambda w, mark: growth(w.page) > mark * fall(w.page),
            "rate_falls_below": lambda w, mark: new_margin(w.page) < mark * w.page.new_price,
            "threshold_passes": lambda w, mark: mark * new_margin(w.page) < w.page.next_fixed_costs,
            "hope_is_above": lambda w, mark: hoped(w.page) > mark,
        },
        needs={
            model: costliest_is(place)
            for place, model in enumerate(("elasticity", "capacity", "psychological_price"))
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
    "loud_rival": Oracle(
        happened=lambda w: w.page.its_price < w.economy.products["speaker"].suggested_price,
        given={},
        told=told_of_the_rival,
        causes={
            "its_revenue": says(its_revenue),
            "makes_a_profit": lambda w: its_revenue(w.page) > w.page.its_costs,
            "share": says(lambda p: p.its_sales / p.its_market),
            "others": says(lambda p: p.its_market - p.its_sales),
            "sales_for_aim": lambda w, aim, said: agrees(said / w.page.its_market, aim),
            "lift_gain": lambda w, lift, said: agrees(said / w.page.its_sales, lift),
        },
        needs={
            model: worst_is(place)
            for place, model in enumerate(("capacity", "psychological_price", "cash_budget"))
        },
        answers={
            "revenue_for_profit": lambda p, profit: p.its_costs + profit,
            "share_of_a_larger_market": lambda p, market: p.its_sales / market,
        },
    ),
    "go_upmarket": Oracle(
        happened=lambda w: w.page.students_pull < w.page.fans_pull < 0,
        given=GIVEN
        | {
            "students": lambda w: w.plan.demand["students"],
            "fans": lambda w: w.plan.demand["enthusiasts"],
        },
        told=told_of_the_rise,
        causes={
            "students_lost": says(lambda p: -p.students * p.students_pull * p.rise),
            "fans_spend_more": lambda w: w.page.fans_pull > -1 / (1 + w.page.rise),
            "demand_fall": says(lambda p: 1 - demand_at(p, p.rise) / demand_at(p, 0)),
            "margin_growth": says(lambda p: p.rise * p.next_price / margin(p)),
            "margin_after": says(lambda p: demand_at(p, p.rise) * margin_at(p, p.rise)),
            "can_lose_that_many": lambda w, loss: (
                (1 - loss) * margin_at(w.page, w.page.rise) > margin(w.page)
            ),
        },
        answers={
            "margin_from_fans": lambda p, rise: (
                p.fans * (1 + p.fans_pull * rise) * margin_at(p, rise)
            ),
            "highest_rise": lambda p, loss: loss / (1 - demand_at(p, 1) / demand_at(p, 0)),
        },
    ),
    "budget_review": Oracle(
        happened=lambda w: w.page.budget_price != w.last.price,
        given={
            "price": GIVEN["price"],
            "served": lambda w: w.last.served,
            "budget_cost": lambda w: round(w.cost("speaker"), -2),
        },
        told=lambda w: gaps(w.page),
        causes={
            "total_gap": says(lambda p: gaps(p)[0]),
            "price_gap": says(lambda p: gaps(p)[1]),
            "volume_gap": says(lambda p: gaps(p)[2]),
            "margin_gap": says(lambda p: gaps(p)[3]),
            "margin_beats_budget": lambda w: margin_gap_at(w.page, w.last.price, w.last.served) > 0,
            "sales_beat_the_model": lambda w: w.last.served > sales_at(w.page, w.last.price),
            "seen_pull": says(
                lambda p: round((p.served / p.budget_sales - 1) / (p.price / p.budget_price - 1), 2)
            ),
        },
        answers={
            "margin_gap_of_a_cut": lambda p, cut: margin_gap_at(
                p, price := p.budget_price * (1 - cut), sales_at(p, price)
            ),
        },
    ),
}
