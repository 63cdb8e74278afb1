"""NOVA's scripts for round 5."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle
from pedagogy.tests.witness import numbers_in

ORACLES = {
    "machine_offer": Oracle(
        happened=lambda w: w.last.unmet and w.last.launched > 0.94 * w.last.capacity,
        otherwise=lambda w: numbers_in(w.question.story)[1] == w.last.sold,
        given=GIVEN,
        causes={
            "materials_cut_margin": lambda w: (
                w.shown("next_materials") > w.shown("next_usual_materials")
            ),
            "demand_above_capacity": lambda w: w.shown("next_demand") > w.shown("next_capacity"),
            "capacity_suffices": lambda w: w.shown("next_demand") <= w.shown("next_capacity"),
            "cash_pays_machine": lambda w: w.now("5") >= w.economy.workshop.machine.cost,
        },
    ),
}
