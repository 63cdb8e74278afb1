"""The consultancy's scripts for levels 1 and 2."""

from pedagogy.tests.oracles.oracle import Oracle
from pedagogy.tests.witness import numbers_in


def same(claim, true):
    return abs(claim - true) <= 51  # Amounts are printed to the euro.


def sole_fault(faults, *models):
    """Needs that share a question: `faults` reads its figures, and judges one check a model."""

    def check(model):
        def is_alone(w):
            found = faults(*numbers_in(w.question.model_question))
            return list(found) == [each == model for each in models]

        return is_alone

    return {model: check(model) for model in models}


def left(p):
    return p.job * p.rate - p.job * p.travel


def outlay(p):
    return p.months * p.monthly


def added(p):
    return p.billed - p.bought


def kept(p):
    return p.billed - p.bought - p.person_cost - p.levied


def morale(w):
    return 100 * w.company["strengths"]["morale"]


def leads(pair):
    return pair[0] > pair[1]


def leads_per(pair, base):
    return pair[0] * base[1] > pair[1] * base[0]


def faults_of_a_job(fee, cost, needed, free, due, cash):
    return fee < cost, free < needed, cash < due


def faults_of_a_firm(ordered, available, margin, fixed, cash, due):
    return available < ordered, margin < fixed, cash < due


def falls(*figures):
    return [after < before for before, after in zip(figures[::2], figures[1::2], strict=True)]


PERSON = {
    "person_cost": lambda w: w.person.cost,
    "person_output": lambda w: w.person.days,
    "first_days": lambda w: w.person.first_days,
}

ORACLES = {
    "first_quote": Oracle(
        happened=lambda w: w.page.job < w.person.days,
        given=PERSON,
        told=lambda w: [w.page.job * w.page.rate, left(w.page), w.page.job / w.person.days],
        causes={
            "revenue_is": lambda w, claim: same(claim, w.page.job * w.page.rate),
            "day_leaves_more": lambda w, mark: w.page.rate > w.page.travel + mark,
            "covers_her_pay": lambda w: left(w.page) > w.person.cost,
            "travel_costs_less": lambda w, mark: w.page.job * w.page.travel < mark,
            "bills_more_of_her_time": lambda w, mark: w.page.job > mark * w.person.days,
            "days_left_are": lambda w, claim: w.page.job + claim == w.person.days,
            "pay_if_halved": lambda w, claim: same(claim, w.person.cost),
        },
        answers={
            "left_on_another_job": lambda p, days: days * p.rate - days * p.travel,
            "rate_for_target": lambda p, target: target / p.job,
        },
    ),
    "slow_payer": Oracle(
        happened=lambda w: max(w.page.paid, w.page.spent) < w.page.invoice,
        given={},
        told=lambda w: [w.page.invoice - w.page.spent, w.page.invoice - w.page.paid, w.now("41")],
        causes={
            "revenue_is": lambda w, claim: same(claim, w.page.invoice),
            "result_is": lambda w, claim: same(claim + w.page.spent, w.page.invoice),
            "receivable_is_above": lambda w, mark: w.page.invoice > w.page.paid + mark,
            "bank_is_down": lambda w: w.page.spent > w.page.paid,
            "client_is_late": lambda w: w.page.waited > w.page.agreed,
            "paid_a_larger_share": lambda w, mark: w.page.paid > mark * w.page.invoice,
        },
        needs=sole_fault(faults_of_a_job, "cost_volume_profit", "capacity", "cash_budget"),
        answers={"still_owed": lambda p, transfer: p.invoice - (p.paid + transfer)},
    ),
    "crowded_diary": Oracle(
        happened=lambda w: w.page.wanted > w.page.free and w.person.first_days < w.person.days,
        given=PERSON,
        told=lambda w: [gap := w.page.wanted - w.page.free, gap * w.page.margin],
        causes={
            "shortfall_is": lambda w, claim: w.page.free + claim == w.page.wanted,
            "one_recruit_is_enough": lambda w: w.page.free + w.page.first_days >= w.page.wanted,
            "recruit_pays_at_once": lambda w: w.page.margin > w.person.cost / w.person.first_days,
            "job_earns_more": lambda w, mark: w.page.wanted * w.page.margin > mark,
            "team_covers_less": lambda w, mark: w.page.free < mark * w.page.wanted,
            "fixed_costs_rise_by": lambda w, people, claim: same(claim / people, w.person.cost),
        },
        answers={
            "margin_turned_down": lambda p, days: days * p.margin - p.free * p.margin,
            "recruit_result": lambda p, days: days * p.margin - p.person_cost,
        },
    ),
    "big_contract": Oracle(
        happened=lambda w: w.page.deposit < w.page.contract / 2,
        given={},
        told=lambda w: [w.page.contract - outlay(w.page), outlay(w.page) - w.page.deposit, w.cash],
        causes={
            "profit_is": lambda w, claim: same(claim + outlay(w.page), w.page.contract),
            "deposit_pays_a_month": lambda w: w.page.deposit >= w.page.monthly,
            "cash_holds_out": lambda w: w.page.deposit + w.page.reserve >= outlay(w.page),
            "receivable_is": lambda w, claim: same(claim + w.page.deposit, w.page.contract),
            "outlay_is_below": lambda w, mark: outlay(w.page) < mark,
            "deposit_is_larger": lambda w, mark: w.page.deposit > mark * w.page.contract,
        },
        needs=sole_fault(faults_of_a_firm, "capacity", "break_even", "cash_budget"),
        answers={
            "cash_after_months": lambda p, months: p.reserve + p.deposit - months * p.monthly,
            "advance_with_deposit": lambda p, deposit: outlay(p) - deposit,
        },
    ),
    "fair_share": Oracle(
        happened=lambda w: kept(w.page) > 0,
        given=PERSON,
        told=lambda w: [added(w.page), kept(w.page)],
        causes={
            "value_added_is": lambda w, claim: same(claim, added(w.page)),
            "his_share_is_larger": lambda w, mark: w.person.cost > mark * added(w.page),
            "firm_keeps_less": lambda w, mark: kept(w.page) < mark,
            "suppliers_take_more": lambda w, mark: w.page.bought > mark * w.page.billed,
            "dearer_purchases_leave": lambda w, rise, claim: same(claim + rise, added(w.page)),
            "outsiders_get_more": lambda w, mark: w.page.levied > mark * added(w.page),
        },
        answers={"value_added_with_more_sales": lambda p, extra: p.billed + extra - p.bought},
    ),
    "two_firms": Oracle(
        happened=lambda w: w.page.revenues[1] > 0,
        given={
            "revenues": lambda w: (w.last.revenue, w.page.revenues[1]),
            "incomes": lambda w: (w.last.income, w.page.incomes[1]),
            "teams": lambda w: (w.last.opening["headcount"], w.page.teams[1]),
            "morales": lambda w: (morale(w), w.page.morales[1]),
            "refusals": lambda w: (w.last.unmet, w.page.refusals[1]),
        },
        told=lambda w: [],
        causes={
            "margin_is_better": lambda w: leads_per(w.page.incomes, w.page.revenues),
            "sells_more_per_head": lambda w: leads_per(w.page.revenues, w.page.teams),
            "costs_are_heavier": lambda w: (
                w.last.moved("6") > w.page.revenues[1] - w.page.incomes[1]
            ),
            "staff_are_happier": lambda w: morale(w) > w.page.morales[1],
            "refuses_less": lambda w: w.page.refusals[1] > w.last.unmet,
            "criteria_disagree": lambda w: leads(w.page.incomes) != leads(w.page.morales),
            "results_differ_more": lambda w, mark: max(w.page.incomes) - min(w.page.incomes) > mark,
        },
        needs=sole_fault(falls, "productivity", "elasticity", "cash_budget"),
        answers={
            "overall_score": lambda p, money, weight, people, own_weight: (
                money + (people - money) * own_weight / (weight + own_weight)
            ),
            "profit_at_margin": lambda p, share: share * p.revenues[1],
        },
    ),
}
