"""NOVA's scripts for round 4."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle, supplier_days, terms
from pedagogy.tests.witness import numbers_in


def is_on_course_for_a_crunch(w):
    """On the team's own forecast, at the price that the story names."""
    projected = w.turn.known
    story_revenue = numbers_in(w.question.story)[1]
    return (
        abs(story_revenue - w.last.revenue) <= 50
        and projected["next_net_income"] > 0
        and projected["next_net_cash"] < w.now("5")
    )


ORACLES = {
    "cash_crunch": Oracle(
        happened=is_on_course_for_a_crunch,
        otherwise=lambda w: abs(numbers_in(w.question.story)[0] - w.now("5")) <= 50,
        given=GIVEN,
        causes={
            "customer_pays_after_supplier": lambda w: terms(w, "key_account") > supplier_days(w),
            "receivables_grow": lambda w: terms(w, "key_account") > 0,
            "price_below_variable_cost": lambda w: (
                w.shown("next_price") * w.coming.launched < w.coming.moved(("601", "606"))
            ),
            "consumers_buy_on_credit": lambda w: (
                w.last.posted(("sales", "segment.students"), "411") > 0
            ),
            "repayment_exceeds_expense": lambda w: w.coming.debits("16") > 0,
            "opened_overdrawn": lambda w: w.now("5") < 0,
        },
    ),
}
