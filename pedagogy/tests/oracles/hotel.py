"""The hotel's own situations."""

from math import ceil

from pedagogy.tests.oracles.oracle import (
    LAST_ROUND,
    Oracle,
    graded,
    rate,
)


def rooms(w):
    return w.economy.workshop.capacity


def direct_demand(w):
    return w.plan.demand["business"] + w.plan.demand["holidaymakers"]


def asked(w):
    return sum(w.plan.demand.values())


def fee(w):
    return w.economy.products["platform"].commission


ORACLES = {
    "empty_rooms": Oracle(
        happened=lambda w: w.plan.operating < 0,
        given={
            "premises": lambda w: rooms(w),
            "tag": lambda w: w.price("direct"),
            "cost": lambda w: w.cost("direct"),
            "next_fixed_costs": lambda w: w.plan.fixed,
        },
        told=lambda w: [
            sum(w.plan.sold.values()),
            -w.plan.operating,
            w.margin("direct"),
            ceil(needed := w.plan.fixed / w.margin("direct")),
            needed / rooms(w),
        ],
        causes={"each_guest_adds_profit": lambda w: min(map(w.margin, w.economy.products)) > 0},
        answers={
            "break_even_occupancy": lambda p, price: (
                p.next_fixed_costs / (price - p.cost) / p.premises
            ),
            "revpar": lambda p, nights, price: price * (nights / p.premises),
        },
    ),
    "platform_bill": Oracle(
        happened=lambda w: w.last.moved("6222") > 0,
        given={
            "tag_and_web": lambda w: (w.price("direct"), w.price("platform")),
            "fee": lambda w: fee(w),
            "cost": lambda w: w.cost("platform"),
            "idle": lambda w: w.last.capacity - w.last.sold,
        },
        told=lambda w: [
            -w.last.posted(("sales", "segment.browsers"), "70") / w.last.decision["price.platform"],
            w.last.moved("6222"),
            w.price("platform") * fee(w),
            w.margin("platform"),
            w.margin("direct"),
        ],
        causes={
            "platform_beats_empty_room": lambda w: w.margin("platform") > 0,
            "direct_pays_more": lambda w: fee(w) > w.economy.products["direct"].commission,
            "full_all_winter": lambda w: w.last.sold == w.last.capacity,
        },
        answers={
            "platform_margin": lambda p, nights, price: nights * (price - price * p.fee - p.cost),
            "matching_price": lambda p, price: price / (1 - p.fee),
        },
    ),
    "full_house": Oracle(
        happened=lambda w: asked(w) > w.plan.capacity,
        given={
            "next_capacity": lambda w: w.plan.capacity,
            "own_and_next_demand_browsers": lambda w: (direct_demand(w), w.plan.demand["browsers"]),
            "tag_and_web": lambda w: (w.price("direct"), w.price("platform")),
            "fee_and_cost": lambda w: (fee(w), w.cost("direct")),
        },
        told=lambda w: [asked(w), w.margin("direct"), w.margin("platform")],
        causes={
            "demand_above_capacity": lambda w: asked(w) > w.plan.capacity,
            "direct_fills_hotel": lambda w: direct_demand(w) >= w.plan.capacity,
        },
        answers={
            "gain_from_direct": lambda p, nights, price: nights * price * p.fee_and_cost[0],
            "largest_quota": lambda p, drop: (
                p.next_capacity - p.own_and_next_demand_browsers[0] * (1 - drop)
            ),
        },
    ),
    "autumn_rates": Oracle(
        happened=lambda w: (
            rate(w.last.revenue, w.last.sold) > 1.1 * w.economy.products["direct"].suggested_price
        ),
        given={
            "premises": lambda w: rooms(w),
            "tag": lambda w: w.price("direct"),
            "next_demand": lambda w: asked(w),
            "cost": lambda w: w.cost("direct"),
        },
        told=lambda w: [rate(w.last.revenue, w.last.sold), w.last.revenue],
        causes={"rooms_left_free": lambda w: asked(w) < rooms(w)},
        answers={
            "new_revpar": lambda p, fill, price, cut, elasticity: (
                price * (1 - cut) * fill * (1 - elasticity * cut)
            ),
            "volume_to_compensate": lambda p, cut: cut / (p.tag - cut - p.cost),
        },
    ),
    "winter_cash": Oracle(
        happened=lambda w: w.cash > 0 > w.plan.unaided.moved("5"),
        given={
            "net_cash": lambda w: w.cash,
            "next_revenue": lambda w: w.plan.revenue,
            "next_variable_costs": lambda w: w.plan.variable,
            "next_fixed_costs": lambda w: w.plan.fixed,
            "next_net_cash": lambda w: w.plan.unaided.after("5"),
            "debt": lambda w: -w.now("16"),
            "overdraft_limit": lambda w: w.last.bank["overdraft_limit"],
        },
        told=lambda w: [w.plan.income, *w.plan.rescue()],
        causes={
            "winter_makes_a_loss": lambda w: w.plan.income < 0,
            "cash_ends_negative": lambda w: w.plan.unaided.after("5") < 0,
        },
        answers={
            "closing_cash": lambda p, cashed, paid: p.net_cash + 3 * cashed - 3 * paid,
            "nights_to_pay_bill": lambda p, price, cost, bill: bill / (price - cost),
        },
    ),
    "buyer_visit": Oracle(
        happened=lambda w: w.earned > 0,
        given={
            "total_revenue": lambda w: w.billed,
            "premises": lambda w: rooms(w),
            "commissions": lambda w: w.last.moved("6222"),
            "total_net_income": lambda w: w.earned,
            "net_cash": lambda w: w.cash,
        },
        told=lambda w: [w.billed / len(w.past) / rooms(w)],
        causes=LAST_ROUND,
        answers={
            "weighted_score": graded,
            "net_revpar": lambda p, share: (
                (p.total_revenue - share * p.total_revenue) / 5 / p.premises
            ),
        },
    ),
}
