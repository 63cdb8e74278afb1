"""Cash, debt and risk."""

from pedagogy.tests.oracles.detected import (
    CASH_CAUSES,
    RESCUE_ANSWERS,
    RESCUE_CAUSES,
    cash_moves,
    over,
    told_of_the_rescue,
    under,
    was_rescued,
)
from pedagogy.tests.oracles.nova_detected.lines import GIVEN, incident_cost
from pedagogy.tests.oracles.oracle import CYCLE, EQUITY, Oracle


def frng(p):
    return p.prev_frng_and_unaided_frng[1]


def bfr(p):
    return p.prev_bfr_and_unaided_bfr[1]


def capital(w):
    return -w.now((*EQUITY, "16"))


def yearly(w):
    return w.last.operating * 360 / w.days


def interest(w):
    return -w.now("16") * w.page.loan_rate


def avoided(w):
    return incident_cost(w) * w.page.odds - incident_cost(w) * w.page.lower_odds


def paid_back(w):
    return incident_cost(w) * w.page.refund


ORACLES = {
    "bank_steps_in": Oracle(
        happened=was_rescued,
        given=GIVEN,
        told=told_of_the_rescue,
        causes=RESCUE_CAUSES
        | {
            "consumers_paid_late": lambda w: (
                w.last.posted(("sales", "segment.students"), "411") > 0
            ),
            "yearly_cost_over": lambda w, mark: (
                (1 - w.page.forced_factoring_fee) * (1 + mark * w.page.advance / 360) < 1
            ),
        },
        answers=RESCUE_ANSWERS
        | {
            "funding_needed": lambda p, late: p.outflow - p.inflow + late * p.inflow - p.net_cash,
            "receivables_to_sell": lambda p, fee, need: need + need * fee / (1 - fee),
            "saving_if_planned": lambda p, amount, rate, year: (
                amount * p.forced_factoring_fee - amount * rate / year * p.advance
            ),
        },
    ),
    "profit_without_cash": Oracle(
        happened=lambda w: w.last.income > 0 > w.cash,
        given=GIVEN,
        told=cash_moves,
        causes=CASH_CAUSES
        | {
            "receivables_grew": lambda w: w.last.unaided.moved("41") > 0,
            "stock_grew": lambda w: w.last.moved("3") > 0,
            "payables_fell": lambda w: w.last.moved("40") > 0,
            "waiting_over": over(lambda w: w.last.unaided.after(("3", "41"))),
            "new_invoices_under": under(lambda w: w.last.unaided.moved("41")),
            "bfr_rise_over": over(lambda w: w.last.unaided.moved(CYCLE)),
            "uncovered_under": under(lambda w: -w.last.unaided.after("5")),
            "bfr_ate_profit": lambda w: w.last.unaided.moved(CYCLE) > w.last.income,
            "bfr_days_over": lambda w, mark: (
                w.last.unaided.after(CYCLE) > mark * w.last.revenue / w.days
            ),
            "day_of_sales_under": lambda w, mark: w.last.revenue < mark * w.days,
        },
        answers={
            "cash_if_paid": lambda p, paid: p.prev_net_cash_and_unaided_net_cash[1] + paid,
            "cash_if_collected": lambda p, share: (
                frng(p) - bfr(p) + share * p.prev_receivables_and_unaided_receivables[1]
            ),
            "funding_needed": lambda p, growth: bfr(p) - frng(p) + growth * bfr(p),
            "bfr_for_cushion": lambda p, cushion: cushion - (frng(p) - bfr(p)),
            "cash_after_growth": lambda p, growth, target: (
                frng(p) - target / p.days * (p.revenue + growth * p.revenue)
            ),
        },
    ),
    "new_debt": Oracle(
        happened=lambda w: w.last.moved("164") < 0,
        given=GIVEN,
        told=lambda w: [-w.last.before("16"), yearly(w) / capital(w)],
        causes={
            "return_above_interest": lambda w: yearly(w) > capital(w) * w.page.loan_rate,
            "interest_over": over(interest),
            "debt_share_under": under(lambda w: -w.now("16") / capital(w)),
            "gearing_over": over(lambda w: w.now("16") / w.now(EQUITY)),
            "yearly_result_under": under(yearly),
            "tipping_point_under": lambda w, mark: mark / capital(w) > w.page.loan_rate,
            "one_point_over": over(lambda w: -0.01 * w.now("16")),
            "owners_return_over": lambda w, mark: yearly(w) > interest(w) - mark * w.now(EQUITY),
            "lean_cover_over": lambda w, mark: w.page.lean * capital(w) > mark * interest(w),
            "lean_result_under": under(lambda w: w.page.lean * capital(w)),
        },
        answers={
            "return_on_equity": lambda p, earned: (
                (earned * (p.equity + p.debt) - p.loan_rate * p.debt) / p.equity
            ),
            "result_needed": lambda p, wanted: wanted * p.equity + p.loan_rate * p.debt,
            "debt_for_target": lambda p, earned, wanted: (
                (wanted * p.equity - earned * p.equity) / (earned - p.loan_rate)
            ),
        },
    ),
    "incident": Oracle(
        happened=lambda w: incident_cost(w) > 0,
        given=GIVEN,
        told=lambda w: [avoided(w), *([w.page.odds * paid_back(w)] if w.level >= 3 else [])],
        causes={
            "average_over": over(lambda w: incident_cost(w) * w.page.odds),
            "residual_under": under(lambda w: incident_cost(w) * w.page.lower_odds),
            "prevention_pays": lambda w: avoided(w) > w.page.prevention,
            "bad_luck_over": over(lambda w: incident_cost(w) + w.page.prevention),
            "five_rounds_under": lambda w, mark: w.page.prevention < mark / 5,
            "price_share_over": lambda w, mark: w.page.prevention > mark * incident_cost(w),
            "cover_pays": lambda w: w.page.odds * paid_back(w) > w.page.quote,
            "insured_blow_over": over(lambda w: incident_cost(w) - paid_back(w) + w.page.quote),
            "prevented_cost_under": under(
                lambda w: w.page.odds * incident_cost(w) - avoided(w) + w.page.prevention
            ),
            "neutral_odds_under": lambda w, mark: mark * paid_back(w) > w.page.quote,
            "two_rounds_over": over(lambda w: 2 * w.page.odds - w.page.odds**2),
        },
        answers={
            "average_cost": lambda p, chance: p.incident_loss * chance,
            "insured_cost": lambda p, chance, premium, cover: (
                (1 - chance) * premium + chance * (premium + (1 - cover) * p.incident_loss)
            ),
            "cost_of_both": lambda p, rebate: (
                p.prevention
                + p.quote
                - rebate * p.quote
                + p.lower_odds * (p.incident_loss - p.refund * p.incident_loss)
            ),
        },
    ),
}
