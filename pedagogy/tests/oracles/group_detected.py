"""The situations that NOVA Groupe detects."""

from pedagogy.tests.oracles.group_claims import (
    TERMS,
    billed,
    centre,
    claims,
    delivered,
    dollar,
    hours,
    on_page,
    told,
)
from pedagogy.tests.oracles.nova_claims import rough
from pedagogy.tests.oracles.oracle import Oracle

SHOPS, OLD, NEW = ("assembly", "electronics"), ("pop", "go"), ("studio", "fiesta")


def by_load(w):
    return sorted(SHOPS, key=lambda key: -centre(w, key).load)


def top_load(w):
    return centre(w, by_load(w)[0]).load


def hourly(p):
    return p.produced * p.unit_margin / p.tight


def old_revenue(w):
    """From the invoices, since the entry of a lot or a special order names no product."""
    invoices = w.game.rules.trace(w.earlier.report.details).invoices
    return sum(each.revenue for each in invoices if each.product in OLD)


def eaten(p):
    return p.blamed * p.before - p.blamed * p.after


def launch_adds(p, new_rate=1, old_rate=1):
    return p.new_revenue * new_rate - eaten(p) * p.old_price * old_rate


def aged(p, years):
    return p.sold_go * (1 - p.decay) ** years


def saved(p):
    return p.go_margin * (aged(p, 0) - aged(p, 2))


def effect(p):
    return p.billed * (1 - p.before / p.now)


def idlest(w):
    return max(SHOPS, key=lambda key: centre(w, key).idle_cost)


def idle(p):
    return p.fixed / p.normal * (p.normal - p.worked)


def mean_price(w, channel):
    return billed(w.last, channel) / delivered(w.last, channel)


def gap(p):
    return (p.direct_price - p.delivery) - p.retail_price


def yearly_rent(w):
    machine, monthly = w.economy.workshop.machine, w.economy.plant.lease_rate / 12
    months = range(1, machine.life_months + 1)
    return round(12 * machine.cost / sum((1 + monthly) ** -month for month in months), -4)


def lease_costs(p):
    return p.count * (p.rent * p.machine_years - p.machine_cost)


def gearing(p):
    return p.owed / p.owned + p.count * p.machine_cost / p.owned


ORACLES = {
    "full_workshop": Oracle(
        happened=lambda w: top_load(w) > 0.95 and w.last.unmet > 0,
        given={
            "produced": lambda w: w.last.produced,
            "unit_margin": lambda w: w.last.margin / w.last.sold,
            "unmet": lambda w: w.last.unmet,
            "tight": lambda w: hours(w, by_load(w)[0]),
            "other": lambda w: hours(w, by_load(w)[1]),
        },
        told=told(hourly),
        causes=claims(
            pace=lambda p: p.produced / p.tight,
            hourly=hourly,
            missing=lambda p: p.unmet * p.unit_margin / hourly(p),
            growth=lambda p: (p.produced + p.unmet) / p.produced - 1,
        )
        | on_page(renting_pays=lambda p: hourly(p) > p.premium),
        answers={"faster": lambda p, gain: gain * p.tight * hourly(p)},
    ),
    "eaten_sales": Oracle(
        happened=lambda w: (
            billed(w.last, *NEW) > billed(w.earlier, *NEW) == 0
            and delivered(w.last, *OLD) < delivered(w.earlier, *OLD)
        ),
        given={
            "new_units": lambda w: delivered(w.last, *NEW),
            "new_revenue": lambda w: billed(w.last, *NEW),
            "before": lambda w: delivered(w.earlier, *OLD),
            "after": lambda w: delivered(w.last, *OLD),
            "old_price": lambda w: old_revenue(w) / delivered(w.earlier, *OLD),
        },
        told=told(eaten, launch_adds),
        causes=claims(
            eaten=eaten,
            eaten_rate=lambda p: eaten(p) / p.new_units,
            lost_revenue=lambda p: p.new_revenue - launch_adds(p),
            net_revenue=launch_adds,
            fall=lambda p: (p.before - p.after) / p.before,
            new_customers=lambda p: p.new_units - eaten(p),
            otherwise_sold=lambda p: p.before - (1 - p.blamed) * (p.before - p.after),
        ),
        answers={"net_margin": launch_adds},
    ),
    "ageing_product": Oracle(
        happened=lambda w: w.outlook.company.models["go"].age >= 3,
        given=TERMS | {"sold_go": lambda w: delivered(w.last, "go")},
        told=lambda w: [w.outlook.company.models["go"].age, saved(w.page)],
        causes=claims(
            first_loss=lambda p: p.go_margin * (aged(p, 0) - aged(p, 1)),
            later_sales=lambda p: aged(p, 2),
            saved=saved,
            rebound=lambda p: (1 - p.decay) ** -2 - 1,
        )
        | on_page(pays_back=lambda p: saved(p) > p.project),
        answers={"with_old_stock": lambda p, left, loss: saved(p) - left * loss - p.project},
    ),
    "dollar_moved": Oracle(
        happened=lambda w: billed(w.last, "usa") > 0 and w.page.now != w.page.before,
        given={
            "billed": lambda w: round(billed(w.last, "usa"), -5),
            "before": lambda w: dollar(w, w.last.opening),
            "now": lambda w: dollar(w, w.company),
        },
        told=told(effect),
        causes=claims(
            dollars=lambda p: p.billed / p.now,
            move=lambda p: (p.now - p.before) / p.before,
            effect=effect,
            on_hedge=lambda p: p.cover * p.billed * (p.before / p.now - 1),
            left_open=lambda p: effect(p) - p.cover * effect(p),
        ),
        answers={
            "next_fall": lambda p, fall: (
                p.billed - p.billed * (p.cover + (1 - p.cover) * (1 - fall))
            )
        },
    ),
    "idle_hours": Oracle(
        happened=lambda w: hours(w, idlest(w)) < 0.75 * centre(w, idlest(w)).normal,
        given={
            "fixed": lambda w: rough(sum(centre(w, idlest(w)).fixed.values())),
            "normal": lambda w: centre(w, idlest(w)).normal,
            "worked": lambda w: hours(w, idlest(w)),
        },
        told=told(idle),
        causes=claims(
            activity=lambda p: 1 - idle(p) / p.fixed,
            idle_charge=idle,
            normal_hour=lambda p: (p.fixed - idle(p)) / p.worked,
            surcharge=lambda p: p.fixed / p.worked - p.fixed / p.normal,
            growth=lambda p: (p.normal - p.worked) / p.worked,
        ),
        answers={"after_an_order": lambda p, more: idle(p) - more * p.fixed / p.normal},
    ),
    "retail_share": Oracle(
        happened=lambda w: delivered(w.last, "retail") > w.last.sold / 2,
        given={
            "sold_retail": lambda w: delivered(w.last, "retail"),
            "sold_direct": lambda w: delivered(w.last, "direct"),
            "retail_price": lambda w: mean_price(w, "retail"),
            "direct_price": lambda w: mean_price(w, "direct"),
            "delivery": lambda w: w.economy.channels["direct"].delivery,
        },
        told=told(gap),
        causes=claims(
            retail_weight=lambda p: (
                1 / (1 + p.sold_direct * p.direct_price / (p.sold_retail * p.retail_price))
            ),
            gap=gap,
            more_revenue=lambda p: p.moved * (gap(p) + p.delivery),
            gain=lambda p: gap(p) * p.moved,
            threshold=lambda p: p.campaign / gap(p),
        )
        | on_page(campaign_pays=lambda p: gap(p) > p.campaign / p.moved),
        answers={
            "direct_discount": lambda p, off: (
                p.moved * (gap(p) - off * p.direct_price) - p.sold_direct * off * p.direct_price
            )
        },
    ),
    "next_machines": Oracle(
        happened=lambda w: top_load(w) > 0.9,
        given=TERMS
        | {
            "machine_cost": lambda w: w.economy.workshop.machine.cost,
            "machine_years": lambda w: w.economy.workshop.machine.life_months / 12,
            "rent": yearly_rent,
            "owed": lambda w: rough(-w.now("16")),
            "owned": lambda w: rough(-w.now(("10", "11", "12", "6", "7"))),
        },
        told=told(lease_costs, gearing),
        causes=claims(
            extra=lease_costs,
            wear=lambda p: p.count * p.machine_cost / p.machine_years,
            hidden_interest=lambda p: lease_costs(p) / p.machine_years,
            surplus_gap=lambda p: p.rent * p.count,
            first_interest=lambda p: p.loan_rate * p.count * p.machine_cost,
            gearing=gearing,
        ),
        answers={
            "first_year": lambda p, part: (
                p.count * p.machine_cost * (1 / p.machine_years + part * p.loan_rate)
            )
        },
    ),
}
