"""What the oracles of NOVA's first three rounds share."""

from pedagogy.tests.oracles.nova_given import GIVEN


def agrees(said, truth):
    """As far as the page's rounding allows."""
    return abs(said - truth) <= max(0.012 * abs(truth), 0.0006 if abs(truth) < 5 else 1)


def says(truth):
    """For a statement whose only figure is the one to check, from the page."""
    return lambda w, said: agrees(said, truth(w.page))


def margin(p):
    return p.next_price - p.next_unit_cost


def rough(value):
    return float(f"{value:.2g}")


def only_flaw(goal, capacity, buyers, threshold):
    """The model for a sales target that fails exactly one of three tests."""
    flaws = {"capacity": goal > capacity, "elasticity": goal > buyers}
    flaws["break_even"] = goal < threshold
    (model,) = (key for key, is_flawed in flaws.items() if is_flawed)
    return model


LINES = GIVEN | {
    "next_capacity": lambda w: w.plan.capacity,
    "margin": lambda w: w.price("speaker") - w.cost("speaker"),
}
