"""NOVA Groupe's scripts for rounds 1 to 4."""

from arena.engine.planning.forecast import forecast
from pedagogy.tests.oracles.group_claims import TERMS, always, claims, on_page, told, unit_margin
from pedagogy.tests.oracles.nova_claims import rough
from pedagogy.tests.oracles.oracle import Oracle


def pop(p):
    return p.pop_price - p.pop_cost


def go(p):
    return p.go_price - p.go_cost


def range_result(p, pops=0, gos=0):
    """With these sales on top of the assumed ones."""
    return (p.pop_units + pops) * pop(p) + (p.go_units + gos) * go(p) - p.fixed


def mean_margin(p):
    return (range_result(p) + p.fixed) / (p.pop_units + p.go_units)


def threshold_share(p):
    return p.fixed / (range_result(p) + p.fixed)


def project_gain(p, taken):
    moved = p.gained * taken
    return (p.gained - moved) * p.new_margin + moved * (p.new_margin - p.old_margin) - p.outlay


def best_schedule(p, hours):
    """The margin of the better of the two orders of service."""
    products = [(p.pop_orders, p.pop_minutes, p.pop_margin)]
    products += [(p.go_orders, p.go_minutes, p.tried_margin)]

    def earned(order):
        left, total = hours * 60, 0
        for wanted, minutes, margin in order:
            made = min(wanted, left / minutes)
            left, total = left - made * minutes, total + made * margin
        return total

    return max(earned(products), earned(products[::-1]))


def hours_needed(p):
    return (p.pop_orders * p.pop_minutes + p.go_orders * p.go_minutes) / 60


def pop_hourly(p):
    return 60 / p.pop_minutes * p.pop_margin


def go_hourly(p):
    return 60 / p.go_minutes * p.tried_margin


def assembly_hours(w):
    return rough(forecast(w.outlook, w.envisaged).trace.plant.centres["assembly"].available)


def by_chain(p):
    return p.next_price_go - p.cut * p.next_price_go - p.next_cost_go - p.carriage_france_retail


def direct(p):
    return p.next_price_go - p.next_cost_go - p.carriage_france_direct


def chain_sales(p):
    return p.volume * p.next_price_go * (1 - p.cut)


def chain_owes(p):
    return chain_sales(p) / 360 * p.days_france


def present(p, yearly):
    """The page's factor must be that of its rate and its years."""
    exact = sum((1 + p.loan_rate) ** -year for year in range(1, int(p.years) + 1))
    assert abs(p.factor - exact) <= 0.0051
    return yearly * p.factor


ORACLES = {
    "two_products": Oracle(
        happened=always,
        given=TERMS | {"fixed": lambda w: rough(w.plan.fixed)},
        told=told(pop, go, mean_margin),
        causes=claims(
            pop_rate=lambda p: 1 - p.pop_cost / p.pop_price,
            go_share=lambda p: 1 - p.pop_units * pop(p) / (range_result(p) + p.fixed),
            mean_margin=mean_margin,
            result=range_result,
            swap=lambda p: range_result(p, -p.pop_units / 10, p.pop_units / 10) - range_result(p),
            threshold=lambda p: threshold_share(p) * (p.pop_units + p.go_units),
            critical_sales=lambda p: (
                threshold_share(p) * (p.pop_units * p.pop_price + p.go_units * p.go_price)
            ),
            pop_fall=lambda p: range_result(p, -p.pop_units / 10) - range_result(p),
        ),
        answers={
            "go_for_target": lambda p, target: p.go_units + (target - range_result(p)) / go(p)
        },
    ),
    "new_sales": Oracle(
        happened=always,
        given={"old_margin": lambda w: unit_margin(w, "pop" if w.level < 3 else "go")}
        | {"new_margin": lambda w: unit_margin(w, "go") if w.level < 3 else w.page.new_margin},
        told=told(
            lambda p: project_gain(p, 0) + p.outlay,
            lambda p: project_gain(p, 0) - project_gain(p, p.taken),
            lambda p: project_gain(p, p.taken),
        ),
        causes=claims(
            lost_margin=lambda p: project_gain(p, 0) - project_gain(p, p.taken),
            net_units=lambda p: p.gained - p.gained * p.taken,
            net_gain=lambda p: project_gain(p, p.taken),
            unit_gain=lambda p: (project_gain(p, p.taken) + p.outlay) / p.gained,
            threshold=lambda p: p.gained * p.outlay / (project_gain(p, p.taken) + p.outlay),
            highest_share=lambda p: project_gain(p, 0) / (project_gain(p, 0) - project_gain(p, 1)),
        )
        | on_page(pays=lambda p: project_gain(p, p.taken) > 0),
        answers={"gain_if_worse": project_gain},
    ),
    "scarce_hours": Oracle(
        happened=lambda w: hours_needed(w.page) > w.page.hours,
        given=TERMS | {"hours": assembly_hours},
        told=told(pop_hourly, go_hourly),
        causes=claims(
            pop_hourly=pop_hourly,
            missing=lambda p: hours_needed(p) - p.hours,
            go_left=lambda p: p.go_orders - (hours_needed(p) - p.hours) * 60 / p.go_minutes,
            load=lambda p: hours_needed(p) / p.hours,
            displaced=lambda p: pop_hourly(p) * p.go_minutes / 60,
            hour_value=lambda p: best_schedule(p, p.hours + 1) - best_schedule(p, p.hours),
            best_total=lambda p: best_schedule(p, p.hours),
        )
        | on_page(go_goes_first=lambda p: go_hourly(p) > pop_hourly(p)),
        answers={
            "breakdown": lambda p, lost: (
                best_schedule(p, p.hours) - best_schedule(p, p.hours - lost)
            )
        },
    ),
    "two_channels": Oracle(
        happened=always,
        given=TERMS,
        told=told(by_chain, direct, chain_owes, lambda p: by_chain(p) / direct(p)),
        causes=claims(
            retail_margin=by_chain,
            direct_margin=direct,
            billed=chain_sales,
            owed=chain_owes,
            follow_needed=lambda p: by_chain(p) / direct(p),
            interest=lambda p: chain_sales(p) * p.loan_rate * p.days_france / 360,
        )
        | on_page(leaving_pays=lambda p: p.follow * direct(p) > by_chain(p)),
        answers={
            "gain_of_leaving": lambda p, kept, advertising: (
                p.volume * (kept * direct(p) - by_chain(p)) - advertising
            )
        },
    ),
    "loan_or_lease": Oracle(
        happened=lambda w: "lease" in w.game.rules.setup.open_names,
        given=TERMS,
        told=told(lambda p: present(p, p.saving) - p.cost, lambda p: present(p, p.rent)),
        causes=claims(
            instalment=lambda p: p.cost * p.loan_rate / (1 - (1 + p.loan_rate) ** -p.years),
            rents_value=lambda p: present(p, p.rent),
            bench_value=lambda p: present(p, p.saving) - p.cost,
            first_charges=lambda p: p.cost * (1 / p.years + p.loan_rate),
            loan_caf=lambda p: p.saving - p.loan_rate * p.cost,
            lease_caf=lambda p: p.saving - p.rent,
        )
        | on_page(lease_is_cheaper=lambda p: present(p, p.rent) < p.cost),
        answers={"fair_rent": lambda p, upfront: (p.cost - upfront) / present(p, 1)},
    ),
}
