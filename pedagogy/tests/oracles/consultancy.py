"""The consultancy's scripts for levels 3 to 6."""

from pedagogy.tests.oracles.consultancy_beginners import morale, sole_fault
from pedagogy.tests.oracles.oracle import EQUITY, Oracle


def vat(w):
    return w.economy.tax.vat_rate if w.game.rules.setup.vat else 0


def tag_and_cost(w):
    return w.price("days"), w.cost("days")


def margin(p):
    return p.tag_and_cost[0] - p.tag_and_cost[1]


def available(p):
    return p.team[0] * p.team[1]


def total_cost(p):
    return p.next_fixed_costs + available(p) * p.load * p.cost


def result_at(p, load, discount=0):
    return available(p) * load * (p.rate * (1 - discount) - p.cost) - p.next_fixed_costs


def told_of_the_rate(w):
    p = w.page
    threshold = p.next_fixed_costs / (p.rate - p.cost)
    full_cost = total_cost(p) / (available(p) * p.load)
    own_pay = w.person.cost / w.person.days
    result = available(p) * p.load * (p.rate - p.cost) - w.plan.fixed
    return [own_pay, full_cost, result, threshold, threshold / available(p)]


def day_of_fees(p):
    return p.fees * (1 + p.vat) / 90


def owed_by_segment(p):
    shares = 1 - p.share, p.share
    return [day_of_fees(p) * share * days for share, days in zip(shares, p.terms, strict=True)]


def owed(p):
    return sum(owed_by_segment(p))


def told_of_the_invoices(w):
    p = w.page
    need = owed(p) - p.debts
    own = [w.last.revenue, w.last.before("5"), w.cash, w.now("41")]
    return [*own, owed(p) / day_of_fees(p), day_of_fees(p), owed(p), need, w.frng - need]


def faults_of_a_quarter(days, rate, fees, margin_rate, fixed, receivables, debts, frng):
    return fees / days < rate, fees < fixed / margin_rate, frng + debts < receivables


def told_of_the_hires(w):
    p, person = w.page, w.person
    pays_for_one = person.cost / w.margin("days")
    loads = [p.work[1] / p.recruits / person.days, pays_for_one / person.days]
    return [p.recruits * person.first_days, p.recruits * pays_for_one, *loads]


def receipts(p, later=0, deposit=0):
    """Day by day: an invoice is collected if its term ends within the quarter."""
    paid_days = sum(day + p.term + later <= 90 for day in range(1, 91))
    return p.recovered * p.today[1] + p.billed * (deposit + (1 - deposit) * paid_days / 90)


def closing_cash(p):
    return p.today[0] + receipts(p) - p.outflow


def told_of_the_crunch(w):
    p = w.page
    old = p.recovered * w.now("41")
    new = receipts(p) - p.recovered * p.today[1]
    budget = [p.billed - new, old + new, w.cash + old + new - p.outflow]
    plan = [w.plan.income, w.plan.unaided.after("5"), *w.plan.rescue()]
    return [w.term("large_groups"), *budget, *plan]


def faults_of_a_contract(days, rate, people, free, cost, deposit, cash):
    return days / people > free, cost / days > rate, cash + deposit * days * rate < cost


def load_with(p, people):
    return p.unit[1] / people / p.person[0]


def replacement(p):
    return p.recruit[0] + p.recruit[1] * p.person[0] * margin(p)


def vacancy(p, months):
    return months * (p.person[0] * margin(p) / 3 - p.person[1] / 3)


def result_with_cap(p, cap):
    people, work = p.unit
    before = work * margin(p) - people * p.person[1]
    return (people - 1) * (cap * p.person[0] * margin(p) - p.person[1]) - before


def day_of_the_year(p):
    return p.year[0] * (1 + p.vat) / 360


def his_return(p):
    return p.year[1] / (p.offer[0] / p.offer[1])


def missed_targets(least_return, term, output, profit, capital, due, fees, days, people):
    return profit < least_return * capital, due > fees * term / 360, days < output * people


ORACLES = {
    "daily_rate": Oracle(
        happened=lambda w: w.page.rate > w.person.cost / w.person.days,
        given={
            "team": lambda w: (w.company["headcount"], w.person.days),
            "cost": lambda w: w.cost("days"),
            "next_fixed_costs": lambda w: w.plan.fixed,
        },
        told=told_of_the_rate,
        causes={
            "full_cost_is_above": lambda w, mark: (
                total_cost(w.page) > mark * available(w.page) * w.page.load
            ),
            "quarter_makes_a_loss": lambda w: result_at(w.page, w.page.load) < 0,
            "break_even_load_is_below": lambda w, mark: result_at(w.page, mark) > 0,
            "points_are_worth_more": lambda w, points, mark: (
                result_at(w.page, points / 100) - result_at(w.page, 0) > mark
            ),
            "discount_needs_more": lambda w, discount, mark: (
                result_at(w.page, w.page.load * (1 + mark), discount)
                < result_at(w.page, w.page.load)
            ),
            "idle_time_costs_less": lambda w, mark: w.plan.fixed * (1 - w.page.load) < mark,
            "fees_are_above": lambda w, mark: (
                total_cost(w.page) + result_at(w.page, w.page.load) > mark
            ),
        },
        answers={
            "load_for_target": lambda p, target: (
                (target - result_at(p, 0)) / (result_at(p, 1) - result_at(p, 0))
            ),
            "fees_for_margin": lambda p, share: total_cost(p) / (1 - share),
        },
    ),
    "unpaid_invoices": Oracle(
        happened=lambda w: w.term("small_firms") > 0 < w.term("councils"),
        given={
            "vat": vat,
            "terms": lambda w: (w.term("small_firms"), w.term("councils")),
            "frng": lambda w: w.frng,
        },
        told=told_of_the_invoices,
        causes={
            "term_is_longer": lambda w, mark: owed(w.page) > mark * day_of_fees(w.page),
            "receivables_are_below": lambda w, mark: owed(w.page) < mark,
            "bfr_is_above": lambda w, mark: owed(w.page) > w.page.debts + mark,
            "net_cash_is_below": lambda w, mark: w.frng + w.page.debts - owed(w.page) < mark,
            "chasing_frees_more": lambda w, days, mark: days * day_of_fees(w.page) > mark,
            "growth_ties_up_less": lambda w, growth, mark: (
                growth * owed(w.page) - growth * w.page.debts < mark
            ),
            "deposit_shortens_term": lambda w, deposit, mark: (
                (1 - deposit) * owed(w.page) < mark * day_of_fees(w.page)
            ),
            "councils_owe_more": lambda w, mark: owed_by_segment(w.page)[1] > mark,
        },
        needs=sole_fault(faults_of_a_quarter, "variances", "break_even", "frng_bfr"),
        answers={"term_for_bfr": lambda p, bfr: (bfr + p.debts) / day_of_fees(p)},
    ),
    "hire_ahead": Oracle(
        happened=lambda w: (
            (season := w.economy.segments["large_groups"].season)[3] > max(season[2], season[4])
        ),
        given={
            "output": lambda w: (w.person.first_days, w.person.days),
            "pay": lambda w: (w.person.cost, w.person.hiring),
            "tag_and_cost": tag_and_cost,
        },
        told=told_of_the_hires,
        causes={
            "peak_is_covered": lambda w: w.page.work[0] / w.page.output[0] <= w.page.recruits,
            "later_load_is_below": lambda w, mark: (
                w.page.work[1] < mark * w.page.recruits * w.person.days
            ),
            "recruits_pay_later": lambda w: (
                w.page.work[1] / w.page.recruits * w.margin("days") > w.person.cost
            ),
            "threshold_rises_more": lambda w, mark: (
                mark * w.margin("days") < w.page.recruits * w.person.cost
            ),
            "other_firm_is_cheaper": lambda w: w.page.quote * w.page.output[0] < sum(w.page.pay),
            "hiring_costs_more": lambda w, mark: (
                2 * w.person.cost + w.person.hiring > mark / w.page.recruits
            ),
            "lending_costs_less": lambda w, mark: sum(w.page.work) * w.page.quote < mark,
        },
        answers={
            "recruit_gain": lambda p, share: (
                sum(share * days * margin(p) - p.pay[0] for days in p.output) - p.pay[1]
            )
        },
    ),
    "cash_crunch": Oracle(
        happened=lambda w: w.term("large_groups") > 30,
        given={
            "today": lambda w: (w.cash, w.now("41")),
            "fees": lambda w: (
                w.economy.finance.factoring_fee,
                w.economy.finance.forced_factoring_fee,
            ),
        },
        told=told_of_the_crunch,
        causes={
            "receipts_are_above": lambda w, mark: receipts(w.page) > mark,
            "closing_cash_is_below": lambda w, mark: closing_cash(w.page) < mark,
            "receivables_end_above": lambda w, mark: (
                w.now("41") + w.page.billed - receipts(w.page) > mark
            ),
            "delay_costs_less": lambda w, days, mark: (
                receipts(w.page) - receipts(w.page, later=days) < mark
            ),
            "deposit_brings_more": lambda w, share, mark: (
                receipts(w.page, deposit=share) - receipts(w.page) > mark
            ),
            "waiting_costs_more": lambda w, mark: (
                (w.page.fees[1] - w.page.fees[0]) * w.page.billed * w.page.term / 90 > mark
            ),
        },
        needs=sole_fault(faults_of_a_contract, "capacity", "cost_volume_profit", "cash_budget"),
        answers={
            "term_for_floor": lambda p, floor: (
                90 * (1 - (floor + p.outflow - p.today[0] - p.recovered * p.today[1]) / p.billed)
            ),
            "invoices_to_sell": lambda p, floor: (floor - closing_cash(p)) / (1 - p.fees[0]),
        },
    ),
    "departure": Oracle(
        happened=lambda w: any("headhunters" in each for each in w.coming.events),
        given={
            "person": lambda w: (w.person.days, w.person.cost),
            "strain_from": lambda w: w.economy.workshop.strain_from,
            "tag_and_cost": tag_and_cost,
            "recruit": lambda w: (w.person.hiring, 1 - w.person.first_days / w.person.days),
        },
        told=lambda w: [
            morale(w),
            100,
            load_with(w.page, w.page.unit[0]),
            load_with(w.page, w.page.unit[0] - 1),
            replacement(w.page),
        ],
        causes={
            "colleagues_overworked": lambda w: (
                load_with(w.page, w.page.unit[0] - 1) > w.economy.workshop.strain_from
            ),
            "load_was_below": lambda w, mark: load_with(w.page, w.page.unit[0]) < mark,
            "replacement_costs_more": lambda w, mark: replacement(w.page) > mark,
            "plan_pays": lambda w: w.page.plan[0] / w.page.plan[1] < replacement(w.page),
            "refusals_outweigh_pay": lambda w, days: days * w.margin("days") > w.person.cost,
            "vacancy_costs_less": lambda w, months, mark: vacancy(w.page, months) < mark,
            "safe_work_is_above": lambda w, mark: (
                mark / (w.page.unit[0] - 1) / w.person.days < w.page.strain_from
            ),
        },
        answers={
            "result_with_cap": result_with_cap,
            "departure_cost": lambda p, months: vacancy(p, months) + replacement(p),
        },
    ),
    "new_partner": Oracle(
        happened=lambda w: len(w.past) == 5,
        given={"vat": vat, "books": lambda w: (w.now("41"), -w.now(EQUITY))},
        told=lambda w: [
            w.earned,
            w.page.year[1] / w.page.year[0],
            his_return(w.page),
            w.now("41") / day_of_the_year(w.page),
        ],
        causes={
            "margin_is_above": lambda w, mark: w.page.year[1] > mark * w.page.year[0],
            "bid_earns_enough": lambda w: his_return(w.page) > w.page.required,
            "multiple_is_below": lambda w, mark: mark * his_return(w.page) > 1,
            "return_on_equity_is_above": lambda w, mark: w.page.year[1] > mark * -w.now(EQUITY),
            "receivable_days_are_above": lambda w, mark: (
                w.now("41") > mark * day_of_the_year(w.page)
            ),
            "term_ties_up_less": lambda w, days, mark: days * day_of_the_year(w.page) < mark,
            "rate_cut_takes_more": lambda w, cut, mark: (
                cut * w.page.year[0] > mark * w.page.year[1]
            ),
        },
        needs=sole_fault(missed_targets, "return", "frng_bfr", "productivity"),
        answers={
            "highest_price": lambda p, lost: (
                (p.year[1] - lost * p.year[0]) / p.required * p.offer[1]
            ),
            "margin_required": lambda p, price: price / p.offer[1] * p.required / p.year[0],
        },
    ),
}
