"""NOVA's scripts for round 4."""

from itertools import accumulate

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import CYCLE, Oracle, two_digits
from pedagogy.tests.witness import STABLE, numbers_in

DEBTS = ("16", "40", "444", "4455", "4457", "519")


def is_on_course_for_a_crunch(w):
    """On the team's own forecast, at the price that the story names."""
    plan = w.plan.unaided
    return w.plan.income > 0 and plan.moved("5") < 0 and plan.revenue > w.last.revenue


def new_receivables(p):
    return p.peak / p.days * min(p.days, p.days_key_account)


def bfr_rise(p):
    return new_receivables(p) - p.credit


def closing_cash(p):
    return p.frng + p.frng_gain - p.bfr - bfr_rise(p)


def standing(p):
    """Receivables, stock and payables, from a day's flows."""
    sales = p.yearly / 360
    return (
        sales * (1 + p.taxed) * p.days_key_account,
        sales * p.cost_share * p.stock_days,
        sales * p.purchase_share * (1 + p.taxed) * p.next_supplier_days,
    )


def tied_up(p):
    receivables, stock, payables = standing(p)
    return receivables + stock - payables


def told_of_the_crunch(w):
    plan = w.plan.unaided
    moves = plan.moved("5"), plan.moved(CYCLE), -plan.moved(STABLE)
    story = w.price("speaker"), w.last.revenue, plan.revenue, w.cash, w.plan.income
    cycle = [tied_up(w.page), tied_up(w.page) / w.page.yearly * 360] if w.level >= 5 else []
    return [*story, *moves, *w.plan.rescue(), *cycle]


def cannot_pay(w, _, __, first, second, third, fourth):
    if w.level <= 2:
        cash, bills = first, second
        return bills > cash
    cash, receipts, bills = second, third, fourth
    return bills > cash + receipts


def assets(p):
    return p.goods + p.unpaid + p.banked


def frng_after(p):
    return (p.stable_funds + p.lent) - (p.stable_uses + p.shelving)


def paid_for_the_plan(p):
    return p.extra_stock - p.on_credit + p.shelving - p.lent


def cash_today(p):
    return p.stable_funds - p.stable_uses - p.bfr


def balances(p, wait=2, fee=0):
    """At the end of each of the three months."""
    usual = p.counter - p.outlay - p.instalment
    return [*accumulate(usual + p.invoiced * (1 - fee) * (month >= wait) for month in range(3))]


def earned(p):
    """From the cash, whereas the script starts from the sales."""
    return balances(p, wait=0)[-1] + 3 * (p.instalment - p.write_off)


def told_of_the_paper(w):
    p, told = w.page, [w.price("speaker"), w.plan.unaided.after("41")]
    if w.level >= 5:
        return [*told, earned(p), balances(p, wait=0)[-1] - balances(p)[-1], min(balances(p))]
    if w.level >= 3:
        return [*told, p.lent - p.shelving, p.extra_stock - p.on_credit, paid_for_the_plan(p)]
    return told


ORACLES = {
    "cash_crunch": Oracle(
        happened=is_on_course_for_a_crunch,
        otherwise=lambda w: abs(numbers_in(w.question.story)[0] - w.now("5")) <= 50,
        given=GIVEN
        | {
            "days_key_account": lambda w: w.term("key_account"),
            "days": lambda w: w.days,
            "taxed": lambda w: 0.2 if w.game.rules.setup.vat else 0,
        },
        told=told_of_the_crunch,
        causes={
            "reserve_is_enough": lambda w: w.page.spent - w.page.cashed < w.page.reserve,
            "order_leaves_owed": lambda w, mark: w.page.cashed + mark < w.page.billed,
            "order_earns": lambda w, mark: w.page.spent + mark < w.page.billed,
            "order_drains": lambda w, mark: w.page.cashed + mark > w.page.spent,
            "third_is_paid": lambda w: w.page.cashed / w.page.billed > 1 / 3,
            "receivables_grow": lambda w, mark: new_receivables(w.page) > mark,
            "bfr_stays_below": lambda w, mark: w.bfr + bfr_rise(w.page) < mark,
            "loan_holds_cash": lambda w, loan: closing_cash(w.page) + loan > w.cash,
            "cash_ends_above": lambda w, mark: closing_cash(w.page) > mark,
            "frng_covers_little": lambda w, mark: w.page.frng_gain < mark * bfr_rise(w.page),
            "loan_funds_the_cycle": lambda w: w.page.lent > tied_up(w.page),
            "standing_receivables": lambda w, mark: standing(w.page)[0] > mark,
            "cycle_is_shorter": lambda w, days: tied_up(w.page) < days * w.page.yearly / 360,
            "margin_takes_months": lambda w, months: (
                tied_up(w.page) > months * w.page.yearly / 12 * (1 - w.page.cost_share)
            ),
            "no_stock_frees": lambda w, mark: standing(w.page)[1] > mark,
            "supplier_month_frees": lambda w, mark: (
                w.page.yearly / 12 * w.page.purchase_share * (1 + w.page.taxed) < mark
            ),
        },
        needs={
            "cash_budget": cannot_pay,
            "break_even": lambda w, sales, costs: costs > sales,
            "capacity": lambda w, sales, costs, cash, bills, room, orders: orders > room,
            "frng_bfr": lambda w, _, __, before, after: after < before,
            "return": lambda w, earns, costs: earns < costs,
        },
        answers={
            "still_owed": lambda p, paid: p.billed - (p.cashed + paid),
            "cash_once_paid": lambda p, paid: p.reserve + (p.cashed + paid) - p.spent,
            "closing_cash": lambda p, sold: closing_cash(p) + sold,
            "affordable_growth": lambda p, funds: p.yearly * funds / tied_up(p),
            "term_to_negotiate": lambda p, funds: (
                p.days_key_account * (funds - standing(p)[1] + standing(p)[2]) / standing(p)[0]
            ),
        },
    ),
    "rich_on_paper": Oracle(
        happened=lambda w: w.term("key_account") > 0,
        given=GIVEN
        | {
            "goods": lambda w: two_digits(w.now(("2", "3"))),
            "unpaid": lambda w: two_digits(w.now("41")),
            "banked": lambda w: two_digits(max(0, w.now("512"))),
            "owing": lambda w: two_digits(-w.now(DEBTS) - min(0, w.now("512"))),
            "stable_funds": lambda w: w.frng + w.now("21"),
            "stable_uses": lambda w: w.now("21"),
            "factoring_fee": lambda w: w.economy.finance.factoring_fee,
        },
        told=told_of_the_paper,
        causes={
            "bill_is_payable": lambda w: w.page.banked - w.page.bill > 0,
            "assets_pass": lambda w, mark: assets(w.page) > mark,
            "equity_stays_below": lambda w, mark: assets(w.page) < w.page.owing + mark,
            "cash_if_all_paid": lambda w, mark: assets(w.page) - w.page.goods > mark,
            "receivables_weigh": lambda w, mark: w.page.unpaid > mark * assets(w.page),
            "assets_pass_debts": lambda w, mark: w.page.owing / assets(w.page) < mark,
            "plan_raises_frng": lambda w: frng_after(w.page) > w.frng,
            "frng_ends_below": lambda w, mark: frng_after(w.page) < mark,
            "bfr_passes": lambda w, mark: (
                frng_after(w.page) - (w.cash - paid_for_the_plan(w.page)) > mark
            ),
            "plan_drains": lambda w, mark: paid_for_the_plan(w.page) > mark,
            "cash_ends_above": lambda w, mark: (
                cash_today(w.page) - paid_for_the_plan(w.page) > mark
            ),
            "cash_starts_below": lambda w, mark: w.cash < mark,
            "facility_is_enough": lambda w: w.page.facility + min(balances(w.page)) > 0,
            "back_in_credit": lambda w: balances(w.page)[-1] > 0,
            "months_earn": lambda w, mark: earned(w.page) > mark,
            "bfr_rises_less": lambda w, mark: (
                balances(w.page, wait=0)[-1] - balances(w.page)[-1] < mark
            ),
            "delay_digs_deeper": lambda w, mark: -min(balances(w.page, wait=3)) > mark,
            "factoring_leaves": lambda w, mark: balances(w.page, 0, w.page.factoring_fee)[1] > mark,
        },
        answers={
            "cash_after_buying": lambda p, received: p.banked - p.bill + received,
            "receivables_after_the_peak": lambda p, sold, received: p.unpaid - received + sold,
            "loan_for_the_plan": lambda p, owed: paid_for_the_plan(p) + p.lent + owed,
            "invoices_to_sell": lambda p, credit: (
                -(balances(p, wait=3)[-1] + credit) / (1 - p.factoring_fee)
            ),
        },
    ),
}
