"""NOVA's scripts for round 6."""

from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import Oracle, two_digits


def improved(p):
    return p.forecast + p.staff_cut + p.supplier_cut


def on_equity(operating, equity, loan, rate, tax):
    """By the formula of leverage, whereas the scripts go down the income statement."""
    economic = operating / (equity + loan)
    return (economic + (economic - rate) * loan / equity) * (1 - tax)


def buyers_return(p, operating):
    return on_equity(operating, p.offer - p.loan, p.loan, p.rate, p.tax)


def is_lifted(p, operating):
    return buyers_return(p, operating) > on_equity(operating, p.offer, 0, 0, p.tax)


def operating_for(goal, equity, loan, rate, tax):
    return (goal / (1 - tax) + rate * loan / equity) * equity


def told_of_the_buyer(w):
    p, told = w.page, [len(w.past), w.earned]
    if w.level >= 5:
        return [*told, p.operating / p.offer, buyers_return(p, p.operating)]
    if w.level >= 3:
        return [*told, p.forecast / p.yearly_sales, p.forecast / p.offer, improved(p) / p.offer]
    return told


def ratios(tops, bottoms):
    return [top / bottom for top, bottom in zip(tops, bottoms, strict=True)]


def falls(pair):
    return pair[1] < pair[0]


def rises(pair):
    return pair[1] > pair[0]


def change(pair):
    return pair[1] - pair[0]


def with_loan(p):
    return on_equity(p.operating, p.own_funds_kept, p.needed, p.rate, p.tax)


def funds_share(p):
    return p.stake_asked * p.operating * (1 - p.tax)


def owners_shares(p):
    """With the loan, then with the fund."""
    return with_loan(p) * p.own_funds_kept, p.operating * (1 - p.tax) - funds_share(p)


def told_by_another(w):
    p = w.page
    if w.level >= 5:
        return [p.operating / (p.own_funds_kept + p.needed), *owners_shares(p)]
    if w.level >= 3:
        return [*ratios(p.profits, p.turnovers), *ratios(p.profits, p.stakes)]
    return [change(pair) / pair[0] for pair in (p.outputs, p.wastes)]


def first_differs(w, out_of, first, their_first, second, their_second):
    return first != their_first and second == their_second


def second_differs(w, out_of, first, their_first, second, their_second):
    return first == their_first and second != their_second


def wins_the_vote(place):
    return lambda w, first, second, third: (votes := [first, second, third]).pop(place) > max(votes)


ORACLES = {
    "handover": Oracle(
        happened=lambda w: w.earned > 0,
        given=GIVEN
        | {
            # The other firm's figures are drawn.
            "results": lambda w: (two_digits(w.earned), w.page.results[1]),
            "shares": lambda w: (w.last.report.facts["market_share"], w.page.shares[1]),
            "morales": lambda w: (100 * w.company["strengths"]["morale"], w.page.morales[1]),
            "yearly_sales": lambda w: two_digits(
                max(w.billed / len(w.past) * 360 / w.days, 8 * w.page.forecast)
            ),
            "tax": lambda w: 0.25,
        },
        told=told_of_the_buyer,
        causes={
            "better_finances": lambda w: falls(w.page.results),
            "worse_trade": lambda w: rises(w.page.shares),
            "better_for_staff": lambda w: falls(w.page.morales),
            "worse_for_nature": lambda w: falls(w.page.wastes),
            "one_leads_on_csr": lambda w: change(w.page.morales) * change(w.page.wastes) < 0,
            "results_are_far_apart": lambda w, mark: abs(change(w.page.results)) > mark,
            "no_saving_is_needed": lambda w: w.page.forecast > w.page.wanted * w.page.offer,
            "margin_is_thin": lambda w, mark: w.page.forecast < mark * w.page.yearly_sales,
            "savings_lift_return": lambda w, mark: improved(w.page) > mark * w.page.offer,
            "staff_bear_more": lambda w, mark: (
                w.page.staff_cut > mark * (improved(w.page) - w.page.forecast)
            ),
            "owners_get_less": lambda w: w.page.offer < GIVEN["equity"](w),
            "he_could_pay": lambda w, price: improved(w.page) > w.page.wanted * price,
            "leverage_helps": lambda w: is_lifted(w.page, w.page.operating),
            "leverage_hurts_when_bad": lambda w: not is_lifted(w.page, w.page.bad_operating),
            "equity_return_passes": lambda w, mark: buyers_return(w.page, w.page.operating) > mark,
            "bad_year_cuts_deep": lambda w, mark: (
                buyers_return(w.page, w.page.bad_operating)
                < (1 - mark) * buyers_return(w.page, w.page.operating)
            ),
            "covenant_breaks": lambda w, times: (
                w.page.bad_operating < times * w.page.rate * w.page.loan
            ),
            "state_loses": lambda w, mark: w.page.loan * w.page.rate * w.page.tax > mark,
            "staff_saving_is_enough": lambda w, saving, mark: (
                buyers_return(w.page, w.page.operating + saving) > mark
            ),
        },
        needs={
            "productivity": first_differs,
            "return": first_differs,
            "cash_budget": second_differs,
            "frng_bfr": second_differs,
            "weighted_criteria": lambda w, out_of, a, b, c, d: (a - b) * (c - d) < 0,
        },
        answers={
            "weighted_score": lambda p, first, weight, second, other_weight: (
                first + (second - first) * other_weight / (weight + other_weight)
            ),
            "waste_avoided": lambda p, cut, days: days * p.wastes[0] * cut,
            "highest_offer": lambda p, share: (
                (improved(p) - p.staff_cut - (1 - share) * p.supplier_cut) / p.wanted
            ),
            "savings_needed": lambda p, price: price * (p.wanted - p.forecast / price),
            "return_with_more_debt": lambda p, share, rate: on_equity(
                p.operating, (1 - share) * p.offer, share * p.offer, rate, p.tax
            ),
            "profit_needed": lambda p, goal: operating_for(
                goal, p.offer - p.loan, p.loan, p.rate, p.tax
            ),
        },
    ),
    "second_opinion": Oracle(
        happened=lambda w: len(w.past) == 5,
        given={
            "own_funds_kept": lambda w: two_digits(
                max(GIVEN["equity"](w), GIVEN["opening_equity"](w))
            ),
            "jobs": lambda w: (max(3, w.company["headcount"]), w.page.jobs[1]),
            "tax": lambda w: 0.25,
        },
        told=told_by_another,
        causes={
            "profit_gains": lambda w, mark: change(w.page.profits) > mark,
            "social_side_suffers": lambda w: falls(w.page.jobs),
            "nature_gains": lambda w: falls(w.page.wastes),
            "each_is_dirtier": lambda w: rises(ratios(w.page.wastes, w.page.outputs)),
            "output_grows_less": lambda w, mark: change(w.page.outputs) < mark * w.page.outputs[0],
            "each_makes_more": lambda w, mark: w.page.outputs[1] > mark * w.page.jobs[1],
            "staff_plan_has_more_margin": lambda w: falls(ratios(w.page.profits, w.page.turnovers)),
            "investors_prefer_the_buyer": lambda w: rises(ratios(w.page.profits, w.page.stakes)),
            "buyer_pays_more_a_head": lambda w: rises(ratios(w.page.payrolls, w.page.jobs)),
            "savers_get_enough": lambda w, mark: w.page.profits[0] > mark * w.page.stakes[0],
            "buyers_margin_is_thin": lambda w, mark: w.page.profits[1] < mark * w.page.turnovers[1],
            "staff_take_less": lambda w, mark: w.page.payrolls[0] < mark * w.page.turnovers[0],
            "leverage_helps": lambda w: (
                with_loan(w.page)
                > on_equity(
                    w.page.operating, w.page.own_funds_kept + w.page.needed, 0, 0, w.page.tax
                )
            ),
            "owners_prefer_the_fund": lambda w: rises(owners_shares(w.page)),
            "loan_return_passes": lambda w, mark: with_loan(w.page) > mark,
            "fund_earns_less": lambda w, mark: funds_share(w.page) < mark * w.page.needed,
            "bank_is_satisfied": lambda w, times: (
                w.page.operating > times * w.page.rate * w.page.needed
            ),
            "state_prefers_the_fund": lambda w, mark: (
                w.page.needed * w.page.rate * w.page.tax > mark
            ),
        },
        needs={
            "capacity": wins_the_vote(0),
            "return": wins_the_vote(0),
            "cash_budget": wins_the_vote(1),
            "scenarios": wins_the_vote(1),
            "weighted_criteria": wins_the_vote(2),
        },
        answers={
            "waste_at_the_goal": lambda p, share: p.wastes[1] - share * p.wastes[1],
            "gain_after_care": lambda p, cost: change(p.profits) - cost,
            "return_after_sharing": lambda p, share: (1 - share) * ratios(p.profits, p.stakes)[0],
            "room_for_jobs": lambda p, floor: (
                p.stakes[1] * (ratios(p.profits, p.stakes)[1] - floor)
            ),
            "point_of_indifference": lambda p, rate: p.needed * rate / p.stake_asked,
            "profit_for_a_return": lambda p, goal: operating_for(
                goal, p.own_funds_kept, p.needed, p.rate, p.tax
            ),
        },
    ),
}
