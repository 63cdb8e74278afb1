"""NOVA's scripts for round 5."""

from pedagogy.tests.oracles.oracle import Oracle, two_digits


def npv(outlay, flow, years, rate):
    """Year by year, whereas the scripts use an annuity."""
    return sum(flow / (1 + rate) ** year for year in range(1, int(years) + 1)) - outlay


def yearly_charge(w):
    return w.plan.moved("68") * 360 / w.days


def running_cost(w):
    """A year of the machine's share of the upkeep, and of the people who work it."""
    workshop, staff = w.economy.workshop, w.economy.staff
    upkeep = workshop.maintenance_need * workshop.machine.capacity / workshop.capacity
    people = workshop.machine.capacity / staff.output
    return 4 * (upkeep + people * staff.wage * (1 + staff.social_rate))


def added(p):
    return p.sales - (p.bought + p.extra)


def kept(p):
    return added(p) - (p.wages + p.others)


def machine_caf(p, margin):
    """The surplus less the tax, whereas the script starts from the net profit."""
    surplus = margin - p.running
    return surplus - p.tax * (surplus - p.machine_cost / p.machine_years)


def machine_npv(p, margin, rate):
    return npv(p.machine_cost, machine_caf(p, margin), p.machine_years, rate)


def margin_for(p, wanted):
    """The NPV is a straight line in the margin."""
    at_nil, at_promise = (machine_npv(p, margin, p.rate) for margin in (0, p.promised))
    return p.promised * (wanted - at_nil) / (at_promise - at_nil)


def told_of_the_machine(w):
    p = w.page
    if w.level >= 5:
        worth = machine_caf(p, p.promised), machine_npv(p, p.promised, p.rate)
        return [w.last.unmet, w.last.sold, *worth]
    if w.level >= 3:
        return [p.profit + p.charge, p.horizon * (p.profit + p.charge)]
    return [added(p) + p.extra, added(p), kept(p)]


def value_of(estimate):
    sales, purchases = estimate
    return sales - purchases


def lean_caf(p):
    return p.charge + p.profit - p.extra


def project_caf(p, project):
    outlay, profit = project
    return profit + outlay / p.years


def project_npv(p, project, years_lost=0):
    return npv(project[0], project_caf(p, project), p.years - years_lost, p.rate)


def irr(p, project):
    """To a tenth of a point."""
    rates = (step / 1000 for step in range(1000))
    return next(r for r in rates if npv(project[0], project_caf(p, project), p.years, r) < 0)


def told_of_the_materials(w):
    p = w.page
    if w.level >= 5:
        return [project_npv(p, p.small), project_npv(p, p.large)]
    if w.level >= 3:
        return [lean_caf(p) - p.charge, lean_caf(p), p.loan / p.years]
    return [value_of(p.held), value_of(p.raised)]


ORACLES = {
    "machine_offer": Oracle(
        happened=lambda w: (
            w.last.unmet and w.last.launched > 0.94 * w.last.capacity
            if w.level >= 5
            else w.outlook.effects["materials_cost"] > 1
        ),
        otherwise=lambda w: (
            w.last.unmet < 0.04 * w.last.demand or w.last.launched <= 0.96 * w.last.capacity
        ),
        given={
            "sales": lambda w: 100_000,
            "gross_assets": lambda w: w.now("21"),
            "worn": lambda w: -w.now("28"),
            "charge": yearly_charge,
            "machine_cost": lambda w: w.economy.workshop.machine.cost,
            "machine_years": lambda w: w.economy.workshop.machine.life_months / 12,
            "running": lambda w: round(running_cost(w), -4),
            "tax": lambda w: 0.25,
        },
        told=told_of_the_machine,
        causes={
            "added_before_passes": lambda w, mark: w.page.bought + mark < w.page.sales,
            "added_falls_below": lambda w, mark: added(w.page) < mark,
            "company_keeps": lambda w, mark: kept(w.page) > mark,
            "wages_take_half": lambda w: w.page.wages > w.page.others + kept(w.page),
            "rise_passes_a_tenth": lambda w, mark: w.page.extra / w.page.bought > mark,
            "caf_pays_the_quote": lambda w: (
                w.page.quote / (w.page.profit + w.page.charge) < w.page.horizon
            ),
            "book_value_falls": lambda w, mark: w.now("2") - w.page.horizon * w.page.charge < mark,
            "caf_passes": lambda w, mark: w.page.profit + yearly_charge(w) > mark,
            "new_charge_passes": lambda w, mark: w.page.quote > mark * w.page.life,
            "caf_doubles_the_charge": lambda w: w.page.charge > w.page.profit,
            "npv_is_positive": lambda w: machine_npv(w.page, w.page.promised, w.page.rate) > 0,
            "machine_caf_passes": lambda w, mark: machine_caf(w.page, w.page.promised) > mark,
            "profit_stays_below": lambda w, mark: (
                machine_npv(w.page, w.page.promised, 0) / w.page.machine_years < mark
            ),
            "pays_back_sooner": lambda w, years: (
                years * machine_caf(w.page, w.page.promised) > w.page.machine_cost
            ),
            "irr_passes": lambda w, rate: machine_npv(w.page, w.page.promised, rate) > 0,
            "lean_caf_falls": lambda w, fall, mark: (
                machine_caf(w.page, (1 - fall) * w.page.promised) < mark
            ),
        },
        needs={
            "elasticity": lambda w, price, pace, batch: price > pace and price > batch,
            "productivity": lambda w, price, pace, batch: pace > price and pace > batch,
            "marginal_analysis": lambda w, price, pace, batch: batch > price and batch > pace,
        },
        answers={
            "sales_to_restore": lambda p, wanted: p.sales + wanted - kept(p),
            "value_after_months": lambda p, months: p.quote - months * p.quote / p.life / 12,
            "profit_to_renew": lambda p, due: (p.quote + p.horizon * (due - p.charge)) / p.horizon,
            "npv_with_working_capital": lambda p, tied: (
                machine_npv(p, p.promised, p.rate) - tied + tied / (1 + p.rate) ** p.machine_years
            ),
            "margin_for_a_surplus": margin_for,
        },
    ),
    "dear_materials": Oracle(
        happened=lambda w: w.outlook.effects["materials_cost"] > 1,
        given={"wages": lambda w: two_digits(w.plan.moved("64")), "charge": yearly_charge},
        told=told_of_the_materials,
        causes={
            "raising_adds_value": lambda w: value_of(w.page.raised) > value_of(w.page.held),
            "held_passes": lambda w, mark: value_of(w.page.held) > mark,
            "raised_stays_below": lambda w, mark: value_of(w.page.raised) < mark,
            "wages_take_half": lambda w: w.page.wages / value_of(w.page.held) > 0.5,
            "rest_passes": lambda w, mark: value_of(w.page.raised) > w.page.wages + mark,
            "sales_fall_less": lambda w, mark: w.page.raised[0] + mark > w.page.held[0],
            "rise_makes_a_loss": lambda w: lean_caf(w.page) < w.page.charge,
            "caf_repays": lambda w: w.page.years * lean_caf(w.page) > w.page.loan,
            "caf_was_above": lambda w, mark: lean_caf(w.page) + w.page.extra > mark,
            "caf_falls_below": lambda w, mark: lean_caf(w.page) < mark,
            "caf_loses_more": lambda w, mark: (
                lean_caf(w.page) < (1 - mark) * (w.page.profit + w.page.charge)
            ),
            "slower_wear_flatters": lambda w, mark: lean_caf(w.page) - w.page.charge / 2 > mark,
            "small_is_worth_it": lambda w: project_npv(w.page, w.page.small) > 0,
            "large_is_worth_more": lambda w: (
                project_npv(w.page, w.page.large) > project_npv(w.page, w.page.small)
            ),
            "small_yields_more": lambda w: irr(w.page, w.page.small) > irr(w.page, w.page.large),
            "large_caf_passes": lambda w, mark: project_caf(w.page, w.page.large) > mark,
            "small_pays_back": lambda w, years: (
                years * project_caf(w.page, w.page.small) > w.page.small[0]
            ),
            "large_needs_every_year": lambda w: project_npv(w.page, w.page.large, 1) < 0,
        },
        needs={
            "productivity": lambda w, then, now: now < then,
            "capacity": lambda w, a, b, then, now: now > then,
            "cash_budget": lambda w, a, b, c, d, then, now: now > then,
        },
        answers={
            "company_share": lambda p, others: value_of(p.held) - (p.wages + others),
            "largest_loan": lambda p, share: p.years * share * lean_caf(p),
            "bearable_rise": lambda p, due: p.extra + lean_caf(p) - due,
            "npv_with_a_grant": lambda p, grant: project_npv(p, p.large) + grant,
        },
    ),
}
