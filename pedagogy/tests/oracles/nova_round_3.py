"""NOVA's scripts for round 3."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle, supplier_days, terms, unit_margin


def lacks_room(w):
    batch = max(1, float(f"{0.15 * w.shown('next_capacity'):.2g}"))
    return w.shown("next_demand") + batch > w.shown("next_capacity") + w.last.stock


ORACLES = {
    "key_account": Oracle(
        happened=lacks_room,
        otherwise=lambda w: not lacks_room(w),
        given=GIVEN,
        causes={
            "fixed_costs_paid_anyway": lambda w: w.coming.moved(("613", "641")) > 0,
            "batch_displaces_customers": lacks_room,
            "batch_fits": lambda w: not lacks_room(w),
            "chain_pays_at_once": lambda w: terms(w, "key_account") == terms(w, "students"),
            "chain_needs_funding": lambda w: terms(w, "key_account") > supplier_days(w),
            "displaced_margin_is_a_cost": lambda w: unit_margin(w) > 0,
        },
    ),
}
