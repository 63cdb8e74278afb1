"""NOVA's scripts for round 6."""

from pedagogy.tests.oracles.nova_given import GIVEN, total_income
from pedagogy.tests.oracles.oracle import EQUITY, Oracle

ORACLES = {
    "handover": Oracle(
        happened=lambda w: total_income(w) > 0,
        otherwise=lambda w: total_income(w) <= 0,
        given=GIVEN,
        causes={
            "equity_rose": lambda w: w.now(EQUITY) < w.past[0].before(EQUITY),
            "equity_fell": lambda w: w.now(EQUITY) > w.past[0].before(EQUITY),
            "demand_well_served": lambda w: sum(9 * c.demand - 10 * c.served for c in w.past) < 0,
            "debt_above_equity": lambda w: w.now("16") < w.now(EQUITY),
            "cash_positive": lambda w: w.now("5") > 0,
        },
    ),
}
