"""NOVA's scripts for round 1."""

from math import ceil

from pedagogy.tests.oracles.nova_claims import LINES, agrees, margin, only_flaw, says
from pedagogy.tests.oracles.oracle import Oracle


def threshold(p):
    return p.next_fixed_costs / margin(p)


def profit(p, volume):
    return volume * margin(p) - p.next_fixed_costs


def full_cost(p, volume):
    return (volume * p.next_unit_cost + p.next_fixed_costs) / volume


def told_of_the_plan(w):
    p = w.page
    costs = [full_cost(p, p.volume), full_cost(p, w.plan.capacity)]
    return [margin(p), ceil(threshold(p)), 1 - threshold(p) / p.volume, *costs]


def flaw_is(model):
    return lambda w, goal, capacity, buyers: (
        capacity == w.plan.capacity
        and only_flaw(goal, capacity, buyers, threshold(w.page)) == model
    )


def with_agent(p, volume):
    """The operating profit."""
    return profit(p, volume) - p.commission * p.next_price * volume


def with_agency(p, volume):
    return profit(p, volume) - p.retainer


def zero_of(result, p):
    """The volume at which a result that is linear in it is nil."""
    return result(p, 0) / (result(p, 0) - result(p, 1))


def cost_with(result, p, volume):
    return p.next_price - result(p, volume) / volume


def even(p):
    return zero_of(lambda p, volume: with_agency(p, volume) - with_agent(p, volume), p)


def low(p):
    return p.volume * (1 - p.slump)


def told_of_the_deals(w):
    p, told = w.page, []
    for deal in with_agent, with_agency:
        zero = zero_of(deal, p)
        told += [ceil(round(zero, 4)), 1 - zero / p.volume, cost_with(deal, p, p.volume)]
    return [*told, margin(p), margin(p) - p.commission * p.next_price, even(p)]


ORACLES = {
    "first_price": Oracle(
        happened=lambda w: not w.past,
        given=LINES,
        told=told_of_the_plan,
        causes={
            "margin": says(margin),
            "takings": says(lambda p: p.volume * p.next_price),
            "variable_total": says(lambda p: p.volume * p.next_unit_cost),
            "idle_costs": lambda w, said: agrees(said, w.plan.fixed),
            "fixed_when_busy": lambda w, said: agrees(said, w.plan.fixed),
            "plan_pays": lambda w: w.page.volume > threshold(w.page),
            "rate": says(lambda p: 1 - p.next_unit_cost / p.next_price),
            "total_margin": says(lambda p: p.volume * margin(p)),
            "threshold_revenue": says(lambda p: threshold(p) * p.next_price),
            "threshold_after_cut": lambda w, cut, said: agrees(
                said * (margin(w.page) - cut), w.page.next_fixed_costs
            ),
            "extra_sales": lambda w, extra, said: agrees(said, extra / margin(w.page)),
            "plan_result": says(lambda p: profit(p, p.volume)),
            "full_cost": says(lambda p: full_cost(p, p.volume)),
            "safety": says(lambda p: (p.volume - threshold(p)) * p.next_price),
            "profit_fall": lambda w, fall, said: agrees(
                said, 1 - profit(w.page, w.page.volume * (1 - fall)) / profit(w.page, w.page.volume)
            ),
            "safety_index": says(lambda p: 1 - threshold(p) / p.volume),
            "idle_share": says(
                lambda p: (p.next_capacity - p.volume) * p.next_fixed_costs / p.next_capacity
            ),
            "survives_dearer_inputs": lambda w, rise: (
                full_cost(w.page, w.page.volume) + rise * w.page.next_unit_cost < w.page.next_price
            ),
        },
        needs={model: flaw_is(model) for model in ("capacity", "break_even", "elasticity")},
        answers={
            "sales_to_cover": lambda p, each: p.next_fixed_costs / each,
            "profit_left": lambda p, earned: earned - p.next_fixed_costs,
            "units_for_target": lambda p, price, target: (
                (p.next_fixed_costs + target) / (price - p.next_unit_cost)
            ),
            "break_even_price": full_cost,
            "units_for_campaign": lambda p, price, cost: cost / (price - p.next_unit_cost),
            "price_for_safety": lambda p, index: full_cost(p, p.volume * (1 - index)),
            "sales_for_markup": lambda p, kept: (
                p.next_fixed_costs / (margin(p) - kept * p.next_price)
            ),
        },
    ),
    "posters_or_video": Oracle(
        happened=lambda w: not w.past,
        given=LINES,
        told=lambda w: [w.page.tip * w.page.gained, ceil(w.page.posters / w.page.margin)],
        causes={
            "video_cost": says(lambda p: p.tip * p.gained),
            "posters_are_cheaper": lambda w: w.page.posters / w.page.gained < w.page.tip,
            "posters_doubled": says(lambda p: p.posters),
            "video_doubled": says(lambda p: p.tip * 2 * p.gained),
            "margin_left": says(lambda p: p.margin - p.tip),
            "few_sales_repay": lambda w, sales: sales > w.page.posters / w.page.margin,
            "margin_gained": says(lambda p: p.margin * p.gained),
        },
        answers={
            "sales_to_repay": lambda p, cost: cost / p.margin,
            "sales_for_a_bill": lambda p, bill: bill / p.tip,
        },
    ),
    "sales_agent": Oracle(
        happened=lambda w: not w.past,
        given=LINES,
        told=told_of_the_deals,
        causes={
            "agent_margin": says(lambda p: with_agent(p, 1) - with_agent(p, 0)),
            "agency_rate": says(lambda p: (with_agency(p, 1) - with_agency(p, 0)) / p.next_price),
            "agency_threshold": says(lambda p: zero_of(with_agency, p)),
            "agent_threshold": says(lambda p: zero_of(with_agent, p)),
            "agency_earns_more": lambda w: w.page.volume > even(w.page),
            "even": says(even),
            "agency_cost": says(lambda p: cost_with(with_agency, p, p.volume)),
            "agent_cost_if_low": says(lambda p: cost_with(with_agent, p, low(p))),
            "agent_safety": says(lambda p: 1 - zero_of(with_agent, p) / p.volume),
            "agency_leverage": says(lambda p: p.volume / (p.volume - zero_of(with_agency, p))),
            "agent_wins_if_low": lambda w: low(w.page) < even(w.page),
            "agency_survives": lambda w: with_agency(w.page, low(w.page)) > 0,
        },
        needs={
            "sensitivity": lambda w, unknowns, measured: (unknowns, measured) == (1, 0),
            "scenarios": lambda w, unknowns, measured: unknowns > 1 and not measured,
            "decision_tree": lambda w, unknowns, measured: unknowns == measured,
        },
        answers={
            "sales_with_agent": lambda p, target: zero_of(
                lambda p, volume: with_agent(p, volume) - target, p
            ),
            "highest_retainer": profit,
            "retainer_for_safety": lambda p, index: profit(p, p.volume * (1 - index)),
            "fair_commission": lambda p, odds: (
                p.retainer / p.next_price / (odds * low(p) + (1 - odds) * p.volume)
            ),
        },
    ),
}
