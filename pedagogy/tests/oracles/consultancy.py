"""The consultancy's own situations."""

from math import ceil

from pedagogy.tests.oracles.oracle import (
    CYCLE,
    LAST_ROUND,
    Oracle,
    activity,
    graded,
)
from pedagogy.tests.witness import STABLE


def asked(w):
    return sum(w.plan.demand.values())


def team_days(w):
    return w.company["headcount"] * w.person.days


ORACLES = {
    "daily_rate": Oracle(
        happened=lambda w: w.plan.operating > 0,
        given={
            "headcount_and_person_output": lambda w: (w.company["headcount"], w.person.days),
            "tag": lambda w: w.price("days"),
            "cost": lambda w: w.cost("days"),
            "next_fixed_costs": lambda w: w.plan.fixed,
        },
        told=lambda w: [
            w.person.cost / w.person.days,
            w.plan.operating,
            w.margin("days"),
            ceil(needed := w.plan.fixed / w.margin("days")),
            needed / team_days(w),
        ],
        causes={
            "full_diaries_fall_short": lambda w: team_days(w) * w.margin("days") < w.plan.fixed
        },
        answers={
            "break_even_load": lambda p, price: (
                p.next_fixed_costs
                / (price - p.cost)
                / (p.headcount_and_person_output[0] * p.headcount_and_person_output[1])
            ),
            "break_even_rate": lambda p, load: (
                p.cost
                + p.next_fixed_costs
                / (p.headcount_and_person_output[0] * p.headcount_and_person_output[1] * load)
            ),
        },
    ),
    "unpaid_invoices": Oracle(
        happened=lambda w: w.now("41") > 0 and w.last.moved("5") < min(0, w.last.income),
        given={
            "revenue": lambda w: w.last.revenue,
            "net_income": lambda w: w.last.income,
            "receivables": lambda w: w.now("41"),
            "prev_frng_and_frng": lambda w: (-w.last.before(STABLE), w.frng),
            "prev_bfr_and_bfr": lambda w: (w.last.before(CYCLE), w.bfr),
            "days_small_firms_and_days_councils": lambda w: (
                w.term("small_firms"),
                w.term("councils"),
            ),
        },
        told=lambda w: [w.last.before("5"), w.cash, w.last.unaided.after("5")],
        causes={
            "receivables_grew": lambda w: w.last.moved("41") > 0,
            "made_a_loss": lambda w: w.last.income < 0,
        },
        answers={
            "customer_days": lambda p, billed, days, owed: owed / (billed / days),
            "cash_freed": lambda p, gain: p.revenue * gain / 90,
        },
    ),
    "hire_ahead": Oracle(
        happened=lambda w: asked(w) > w.economy.workshop.strain_from * w.plan.capacity,
        given={
            "next_demand_and_next_capacity": lambda w: (asked(w), w.plan.capacity),
            "first_days_and_person_output": lambda w: (w.person.first_days, w.person.days),
            "person_cost": lambda w: w.person.cost,
            "hiring_cost": lambda w: w.person.hiring,
            "tag_and_cost": lambda w: (w.price("days"), w.cost("days")),
        },
        told=lambda w: [],
        causes={
            "recruit_starts_slowly": lambda w: w.person.first_days < w.person.days,
            "demand_above_capacity": lambda w: asked(w) > w.plan.capacity,
            "recruit_bills_at_once": lambda w: (
                w.coming.had(hiring=3).capacity > w.coming.had(hiring=0).capacity
            ),
        },
        answers={
            "recruit_gain": lambda p, share: (
                share
                * (p.first_days_and_person_output[0] + p.first_days_and_person_output[1])
                * (p.tag_and_cost[0] - p.tag_and_cost[1])
                - 2 * p.person_cost
                - p.hiring_cost
            ),
            "people_needed": lambda p, gap: ceil(gap / p.first_days_and_person_output[0]),
        },
    ),
    "cash_crunch": Oracle(
        happened=lambda w: w.plan.income > 0 > w.plan.unaided.after("5"),
        given={
            "net_cash_and_receivables": lambda w: (w.cash, w.now("41")),
            "next_sold_and_next_sold_large_groups": lambda w: (
                sum(w.plan.sold.values()),
                w.plan.sold["large_groups"],
            ),
            "days_large_groups_and_days_small_firms": lambda w: (
                w.term("large_groups"),
                w.term("small_firms"),
            ),
            "next_price_days": lambda w: w.price("days"),
            "factoring_fee_and_forced_factoring_fee": lambda w: (
                w.economy.finance.factoring_fee,
                w.economy.finance.forced_factoring_fee,
            ),
        },
        told=lambda w: [
            w.plan.income,
            w.plan.unaided.after("41"),
            w.plan.unaided.after("5"),
            *w.plan.rescue(),
            60,
        ],
        causes={
            "wages_before_fees": lambda w: w.term("large_groups") > 30,
            "forced_factoring_cheaper": lambda w: (
                w.economy.finance.forced_factoring_fee < w.economy.finance.factoring_fee
            ),
            "large_groups_pay_later": lambda w: w.term("large_groups") > w.term("small_firms"),
            "receivables_grow": lambda w: w.plan.unaided.moved("41") > 0,
        },
        answers={
            "still_owed": lambda p, volume, days: (
                volume
                * p.next_price_days
                / days
                * min(days, p.days_large_groups_and_days_small_firms[0])
            ),
            "factoring_saving": lambda p, ceded: (
                ceded * p.factoring_fee_and_forced_factoring_fee[1]
                - ceded * p.factoring_fee_and_forced_factoring_fee[0]
            ),
        },
    ),
    "departure": Oracle(
        happened=lambda w: w.company["strengths"]["morale"] < 0.97,
        given={
            "person_cost": lambda w: w.person.cost,
            "person_output": lambda w: w.person.days,
            "onboarding": lambda w: 1 - w.person.first_days / w.person.days,
            "hiring_cost": lambda w: w.person.hiring,
            "tag_and_cost": lambda w: (w.price("days"), w.cost("days")),
        },
        told=lambda w: [
            100 * w.company["strengths"]["morale"],
            100,
            w.margin("days"),
            ceil(w.person.cost / w.margin("days")),
        ],
        causes={"team_overworked": lambda w: activity(w.last) > w.economy.workshop.strain_from},
        answers={
            "result_change": lambda p, refused: (
                p.person_cost - refused * (p.tag_and_cost[0] - p.tag_and_cost[1])
            ),
            "replacement_cost": lambda p, price: (
                p.hiring_cost + p.person_output * p.onboarding * (price - p.tag_and_cost[1])
            ),
        },
    ),
    "new_partner": Oracle(
        happened=lambda w: w.earned > 0,
        given={
            "utilisation": lambda w: activity(w.last),
            "revenue": lambda w: w.last.revenue,
            "receivables": lambda w: w.now("41"),
            "total_net_income": lambda w: w.earned,
            "net_cash": lambda w: w.cash,
        },
        told=lambda w: [w.company["headcount"]],
        causes=LAST_ROUND | {"receivables_fell": lambda w: w.last.moved("41") < 0},
        answers={
            "weighted_score": graded,
            "receivables_at_term": lambda p, term: p.revenue * term / 90,
        },
    ),
}
