"""NOVA's scripts for round 1."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle, unit_margin


def threshold(w):
    return w.shown("next_fixed_costs") / unit_margin(w)


def suggested_plan_pays(w):
    return w.shown("next_sold") > threshold(w)


ORACLES = {
    "first_price": Oracle(
        happened=suggested_plan_pays,
        otherwise=lambda w: w.shown("next_sold") < 1.1 * threshold(w),
        given=GIVEN,
        causes={
            "loss_without_sales": lambda w: w.coming.had(production=0).income < 0,
            "stopping_ends_costs": lambda w: not w.coming.had(production=0).moved("6"),
            "each_sale_contributes": lambda w: unit_margin(w) > 0,
            "margin_assures_profit": lambda w: w.coming.had(production=10).income > 0,
            "lower_price_needs_more_sales": lambda w: unit_margin(w) > 0,
            "full_workshop_falls_short": lambda w: threshold(w) > w.shown("next_capacity"),
            "capacity_reaches_break_even": lambda w: threshold(w) <= w.shown("next_capacity"),
            "marketing_raises_break_even": lambda w: (
                w.coming.had(marketing=w.coming.decision["marketing"] + 10**5).moved("623")
                > w.coming.moved("623")
            ),
        },
    ),
}
