"""The hotel's scripts for levels 1 and 2, and what its two sets share."""

from math import ceil, floor, log10

from pedagogy.tests.oracles.oracle import Oracle
from pedagogy.tests.witness import numbers_in


def about(amount):
    """To two significant figures."""
    return round(amount, 1 - floor(log10(amount)))


def to_the_cent(said, amount):
    return abs(said - amount) < 1


def to_the_euro(said, amount):
    return abs(said - amount) < 51


def rooms(w):
    return w.economy.workshop.capacity


def fee(w):
    return w.economy.products["platform"].commission


def holds_whatever_was_played(w):
    """The speaker only supposes or proposes, so a script has no other story to fall back on."""
    return w.case.situation.otherwise is None


def sole_flaw(**flaws):
    """For needs that share a question: its figures show the best model's flaw, and no other."""

    def found(w):
        quoted = numbers_in(w.question.model_question)
        return [model for model, is_flawed in flaws.items() if is_flawed(w.page, *quoted)]

    return {best: (lambda model: lambda w: found(w) == [model])(best) for best in flaws}


EXACT = {
    "premises": rooms,
    "fee": fee,
    "tag": lambda w: w.price("direct"),
    "cost": lambda w: w.cost("direct"),
}
ROUNDED = EXACT | {
    "cost": lambda w: about(w.cost("direct")),
    "fixed": lambda w: about(w.plan.fixed),
}


def margin(p):
    return p.tag - p.cost


def platform_margin(p, price):
    return price - price * p.fee - p.cost


def takings(line):
    nights, price = line
    return nights * price


def extra_costs(p):
    return p.deal[0] * p.cost - p.usual[0] * p.cost


def refused(p):
    return p.own + p.web - p.week


def loss_open(p):
    return p.variable + p.fixed - p.sales


def added(p):
    return p.sales - p.bought


ORACLES = {
    "quiet_corridors": Oracle(
        happened=holds_whatever_was_played,
        given=ROUNDED,
        told=lambda w: [
            margin(w.page),
            ceil(needed := w.page.fixed / margin(w.page)),
            needed / rooms(w),
        ],
        causes={
            "night_leaves": lambda w, said: to_the_cent(said + w.page.cost, w.page.tag),
            "variable_total": lambda w, said: to_the_euro(said, w.page.nights * w.page.cost),
            "revenue_total": lambda w, said: to_the_euro(said, w.page.nights * w.page.tag),
            "loss_when_empty": lambda w, said: to_the_euro(said, about(w.plan.fixed)),
            "half_full": lambda w, mark: w.page.nights / rooms(w) > mark,
            "costs_covered": lambda w: w.page.nights > w.page.fixed / margin(w.page),
        },
        needs=sole_flaw(
            break_even=lambda p, aim, needed, *_: aim < needed,
            capacity=lambda p, aim, needed, served, _: aim > served,
            elasticity=lambda p, aim, needed, served, wanted: aim > wanted,
        ),
        answers={
            "nights_to_break_even": lambda p, price: p.fixed / (price - p.cost),
            "all_costs": lambda p, nights: nights * p.cost + p.fixed,
        },
    ),
    "platform_cut": Oracle(
        happened=holds_whatever_was_played,
        given=ROUNDED,
        told=lambda w: [w.page.web * fee(w), platform_margin(w.page, w.page.web), margin(w.page)],
        causes={
            "commission_a_night": lambda w, said: to_the_cent(said, w.page.web * fee(w)),
            "passed_on": lambda w, said: to_the_cent(w.page.web - said, w.page.web * fee(w)),
            "night_leaves": lambda w, said: to_the_cent(said, platform_margin(w.page, w.page.web)),
            "revenue_total": lambda w, said: to_the_euro(said, w.page.nights * w.page.web),
            "bill_is_above": lambda w, mark: w.page.nights * w.page.web > mark / fee(w),
            "beats_direct": lambda w: platform_margin(w.page, w.page.web) > margin(w.page),
        },
        answers={
            "commission_bill": lambda p, nights, price: nights * price * p.fee,
            "margin_at_price": platform_margin,
        },
    ),
    "august_week": Oracle(
        happened=lambda w: refused(w.page) > 0,
        given={"week": lambda w: about(rooms(w) * 7 / w.days)},
        told=lambda w: [w.page.own + w.page.web, w.page.web - refused(w.page)],
        causes={
            "guests_refused": lambda w, said: said == refused(w.page),
            "left_for_platforms": lambda w, said: w.page.own + said == w.page.week,
            "team_keeps_up": lambda w: w.page.week / w.page.team < w.page.pace,
            "demand_doubles": lambda w: (w.page.own + w.page.web) / w.page.spring > 2,
            "direct_share": lambda w, mark: w.page.own > mark * w.page.week,
            "platforms_half_refused": lambda w: refused(w.page) > w.page.web / 2,
        },
        needs=sole_flaw(
            capacity=lambda p, own, asked, *_: asked > own,
            productivity=lambda p, own, asked, done, usual, *_: done < usual,
            psychological_price=lambda p, *quoted: quoted[-2] > quoted[-1],
        ),
        answers={
            "quota_left": lambda p, extra: p.web - refused(p) - extra,
            "sales_missed": lambda p, price: refused(p) * price,
        },
    ),
    "autumn_deal": Oracle(
        happened=lambda w: to_the_cent(w.page.usual[1], w.price("direct")),
        given=ROUNDED,
        told=lambda w: [
            *(takings(line) / by for line in (w.page.usual, w.page.deal) for by in (1, rooms(w))),
            extra_costs(w.page),
        ],
        causes={
            "revenue_rises": lambda w: takings(w.page.deal) > takings(w.page.usual),
            "variable_rise": lambda w, said: to_the_euro(said, extra_costs(w.page)),
            "all_costs": lambda w, said: to_the_euro(
                said - w.page.fixed, w.page.deal[0] * w.page.cost
            ),
            "night_leaves": lambda w, said: to_the_cent(said + w.page.cost, w.page.deal[1]),
            "revpar_is_above": lambda w, mark: takings(w.page.deal) > mark * rooms(w),
            "fill_is_above": lambda w, mark: w.page.deal[0] > mark * rooms(w),
        },
        needs=sole_flaw(
            capacity=lambda p, asked, free, *_: asked > free,
            marginal_analysis=lambda p, asked, free, bid, cost, *_: bid < cost,
            cash_budget=lambda p, *quoted: quoted[-2] > quoted[-1],
        ),
        answers={"revpar": lambda p, nights, price: price * (nights / p.premises)},
    ),
    "january_closing": Oracle(
        happened=lambda w: loss_open(w.page) > 0,
        given={"fixed": lambda w: about(w.plan.fixed / 3)},
        told=lambda w: [loss_open(w.page), w.page.fixed - w.page.saved],
        causes={
            "all_costs": lambda w, said: to_the_euro(said - w.page.sales, loss_open(w.page)),
            "sales_leave": lambda w, said: to_the_euro(said + w.page.variable, w.page.sales),
            "loss_open": lambda w, said: to_the_euro(said, loss_open(w.page)),
            "loss_closed": lambda w, said: to_the_euro(said + w.page.saved, w.page.fixed),
            "costs_spared": lambda w, said: to_the_euro(said - w.page.saved, w.page.variable),
            "closing_pays": lambda w: w.page.fixed - w.page.saved < loss_open(w.page),
        },
        answers={
            "loss_with_heating": lambda p, heating: loss_open(p) + heating,
            "loss_with_seminar": lambda p, sales, costs: loss_open(p) - (sales - costs),
        },
    ),
    "town_trophy": Oracle(
        happened=holds_whatever_was_played,
        given={},
        told=lambda w: [added(w.page), w.page.wages / added(w.page)],
        causes={
            "value_added": lambda w, said: to_the_euro(said, added(w.page)),
            "staff_get_most": lambda w: w.page.wages / added(w.page) > 0.5,
            "left_to_share": lambda w, said: to_the_euro(said + w.page.wages, added(w.page)),
            "suppliers_share": lambda w, mark: w.page.bought > mark * w.page.sales,
            "water_saved": lambda w, mark: 1 - w.page.water[1] / w.page.water[0] > mark,
            "staff_leave": lambda w: w.page.leavers[0] / w.page.leavers[1] > 0.25,
        },
        answers={"added_after_saving": lambda p, saving: p.sales - (p.bought - saving)},
    ),
}
