"""The hotel's scripts."""

from math import ceil

from pedagogy.tests.oracles import hotel_beginners
from pedagogy.tests.oracles.hotel_beginners import (
    EXACT,
    fee,
    holds_whatever_was_played,
    rooms,
    sole_flaw,
    to_the_cent,
    to_the_euro,
)
from pedagogy.tests.oracles.oracle import Oracle

JUNE = 30


def revpar(p):
    fill, price = p.plan
    return fill * price


def mean_margin(p, share, rise=0):
    """Channel by channel."""
    price = p.plan[1] + rise
    return (1 - share) * (price - p.cost) + share * (price - price * p.fee - p.cost)


def winter_result(p, fill, rise=0):
    return fill * p.premises * mean_margin(p, p.share, rise) - p.next_fixed_costs


def even_fill(p, share):
    return p.next_fixed_costs / (p.premises * mean_margin(p, share))


def scheme_gain(p, moved, is_for_all=False):
    """What the hotel receives from these guests, after less before."""
    direct = sum(p.segments) if is_for_all else p.segments[0]
    return (direct + moved) * (p.tag - p.cut) - direct * p.tag - moved * p.tag * (1 - p.fee)


def gain_a_night(p):
    return scheme_gain(p, 1) - scheme_gain(p, 0)


def in_summer(line):
    mean, index = line
    return round(mean * index)


def summer_demand(p):
    return in_summer(p.direct) + in_summer(p.platforms)


def platform_nights(p, block):
    return min(in_summer(p.platforms), p.premises - block - in_summer(p.direct))


def displaced(p, block):
    return platform_nights(p, 0) - platform_nights(p, block)


def platform_margin(p):
    price, commission = p.web_and_fee
    return price - price * commission - p.cost


def block_gain(p, block, price):
    return block * (price - p.cost) - displaced(p, block) * platform_margin(p)


def nights_at(p, change):
    return p.premises * p.fill * (1 + p.reaction * change)


def revpar_at(p, change):
    return nights_at(p, change) * p.tag * (1 + change) / p.premises


def margin_at(p, change):
    return nights_at(p, change) * (p.tag * (1 + change) - p.cost)


def cut_margin(p):
    return p.tag - p.tag * p.cut - p.cost


def balances(p):
    """At the end of each month."""
    return [p.net_cash + sum(p.sales[:n]) - n * (p.charges + p.instalment) for n in (1, 2, 3)]


def winter_caf(p):
    return sum(month - p.charges for month in p.sales)


def after_interest(p):
    amount, interest = p.loan
    return p.earnings - amount * interest


def own_money(p):
    return p.invested - p.loan[0]


ORACLES = hotel_beginners.ORACLES | {
    "empty_rooms": Oracle(
        happened=holds_whatever_was_played,
        given=EXACT | {"next_fixed_costs": lambda w: w.plan.fixed},
        told=lambda w: [
            revpar(p := w.page),
            mean_margin(p, p.share),
            even_fill(p, p.share),
            winter_result(p, p.plan[0]),
        ],
        causes={
            "safety_margin": lambda w: w.page.plan[0] > even_fill(w.page, w.page.share),
            "revpar": lambda w, said: to_the_cent(said, revpar(w.page)),
            "mean_margin": lambda w, said: to_the_cent(said, mean_margin(w.page, w.page.share)),
            "threshold_is_above": lambda w, mark: winter_result(w.page, mark) < 0,
            "revpar_floor": lambda w, mark: winter_result(w.page, mark / w.page.plan[1]) > 0,
            "price_beats_fill": lambda w, rise: (
                winter_result(w.page, w.page.plan[0], rise)
                > winter_result(w.page, w.page.plan[0] + 0.05)
            ),
        },
        needs=sole_flaw(
            break_even=lambda p, aim, price, *_: aim < p.next_fixed_costs / (price - p.cost),
            capacity=lambda p, aim, price, nightly, days, _: aim / days > nightly,
            psychological_price=lambda p, aim, price, nightly, days, ceiling: price > ceiling,
        ),
        answers={
            "break_even_occupancy": even_fill,
            "break_even_revpar": lambda p, fill: (
                (p.next_fixed_costs + fill * p.premises * p.cost)
                / (p.premises * (1 - p.share + p.share * (1 - p.fee)))
            ),
        },
    ),
    "platform_bill": Oracle(
        happened=holds_whatever_was_played,
        given=EXACT,
        told=lambda w: [
            w.last.moved("6222"),
            w.price("direct") * fee(w),
            gain_a_night(p := w.page),
            *(nights * p.cut for nights in p.segments),
            ceil(-scheme_gain(p, 0) / gain_a_night(p) - 1e-6),
            scheme_gain(p, p.moved),
        ],
        causes={
            "discount_pays": lambda w: scheme_gain(w.page, w.page.moved) > 0,
            "pays_unfenced": lambda w: scheme_gain(w.page, w.page.moved, is_for_all=True) > 0,
            "platform_margin": lambda w, said: to_the_cent(
                said, w.margin("direct") - w.price("direct") * fee(w)
            ),
            "revenue_falls": lambda w, said: to_the_euro(
                said, w.page.moved * w.page.cut - scheme_gain(w.page, 0)
            ),
            "saving_is_above": lambda w, mark: w.page.moved * w.page.tag > mark / fee(w),
            "scheme_threshold": lambda w, mark: scheme_gain(w.page, mark) < 0,
        },
        needs=sole_flaw(
            marginal_analysis=lambda p, lot, price, kept, cost, *_: price < price * kept + cost,
            capacity=lambda p, lot, price, kept, cost, free, *_: lot / JUNE > free,
            cash_budget=lambda p, *quoted: quoted[-2] > quoted[-1],
        ),
        answers={
            "sales_to_win_back": lambda p, target: (target - scheme_gain(p, 0)) / gain_a_night(p)
        },
    ),
    "full_house": Oracle(
        happened=lambda w: displaced(w.page, w.page.block[0]) > 0,
        given=EXACT | {"web_and_fee": lambda w: (w.price("platform"), fee(w))},
        told=lambda w: [
            summer_demand(p := w.page),
            p.block[0] * (p.block[1] - p.cost),
            displaced(p, p.block[0]),
            w.margin("platform"),
            block_gain(p, *p.block),
        ],
        causes={
            "full_anyway": lambda w: summer_demand(w.page) > rooms(w),
            "block_pays": lambda w: block_gain(w.page, *w.page.block) > 0,
            "displaced_margin": lambda w, said: to_the_cent(said, w.margin("platform")),
            "quota_left": lambda w, said: said == platform_nights(w.page, w.page.block[0]),
            "displaces_more": lambda w, mark: displaced(w.page, w.page.block[0]) > mark,
            "floor_price": lambda w, price: block_gain(w.page, w.page.block[0], price) > 0,
        },
        needs=sole_flaw(
            capacity=lambda p, own, asked, sold, *_: asked > sold == JUNE * own,
            productivity=lambda p, own, asked, sold, takings, hours, _: hours > sold / 2,
            variances=lambda p, own, asked, sold, takings, hours, price: takings < sold * price,
        ),
        answers={
            "lowest_bid": lambda p, block, lunch: lunch - block_gain(p, block, 0) / block,
            "largest_quota": lambda p, drop: (
                platform_nights(p, p.block[0]) + drop * in_summer(p.direct)
            ),
        },
    ),
    "autumn_rates": Oracle(
        happened=holds_whatever_was_played,
        given=EXACT,
        told=lambda w: [
            w.last.revenue,
            nights_at(p := w.page, -p.cut) / rooms(w),
            *(figure(p, change) for figure in (revpar_at, margin_at) for change in (0, -p.cut)),
        ],
        causes={
            "revpar_rises": lambda w: revpar_at(w.page, -w.page.cut) > revpar_at(w.page, 0),
            "margin_rises": lambda w: margin_at(w.page, -w.page.cut) > margin_at(w.page, 0),
            "new_occupancy": lambda w, said: (
                abs(said - nights_at(w.page, -w.page.cut) / rooms(w)) < 0.001
            ),
            "revpar_is_under": lambda w, mark: revpar_at(w.page, -w.page.cut) < mark,
            "costs_rise": lambda w, mark: (
                nights_at(w.page, -w.page.cut) - nights_at(w.page, 0) > mark / w.page.cost
            ),
            "volume_needed": lambda w, mark: (1 + mark) * cut_margin(w.page) < w.margin("direct"),
        },
        answers={
            "revpar_after_rise": revpar_at,
            "fill_for_target": lambda p, more: (
                margin_at(p, 0) * (1 + more) / cut_margin(p) / p.premises
            ),
        },
    ),
    "winter_cash": Oracle(
        happened=holds_whatever_was_played,
        given={
            "net_cash": lambda w: w.cash,
            "instalment": lambda w: round(w.plan.unaided.moved("16") / 3, -4),
            "next_depreciation": lambda w: w.plan.moved("68"),
        },
        told=lambda w: [
            min(balances(p := w.page)),
            winter_caf(p),
            winter_caf(p) - p.next_depreciation,
            balances(p)[-1] - p.net_cash,
        ],
        causes={
            "low_in_february": lambda w: balances(w.page)[2] > balances(w.page)[1],
            "january_drain": lambda w, said: to_the_euro(
                w.page.net_cash - said, balances(w.page)[0]
            ),
            "winter_caf": lambda w, said: to_the_euro(said, winter_caf(w.page)),
            "winter_result": lambda w, said: to_the_euro(
                said + w.plan.moved("68"), winter_caf(w.page)
            ),
            "low_is_under": lambda w, mark: min(balances(w.page)) < mark,
            "winter_drains": lambda w, mark: balances(w.page)[-1] < w.page.net_cash - mark,
        },
        needs=sole_flaw(
            break_even=lambda p, sales, ratio, fixed, *_: sales < fixed / ratio,
            frng_bfr=lambda p, sales, ratio, fixed, frng, bfr, *_: frng < bfr,
            cash_budget=lambda p, *quoted: quoted[-2] > quoted[-1],
        ),
        answers={
            "closing_cash": lambda p, late: p.net_cash - (balances(p)[-1] - late * p.sales[2]),
            "spring_sales": lambda p, more: (
                p.net_cash + more - balances(p)[-1] + 3 * (p.charges + p.instalment)
            ),
        },
    ),
    "buyer_visit": Oracle(
        happened=lambda w: len(w.past) == 5,
        given={"nights": lambda w: rooms(w) * 360 / w.days},
        told=lambda w: [
            w.billed / len(w.past) / rooms(w),
            w.earned,
            revpar(p := w.page),
            revpar(p) * p.nights,
            p.earnings / (revpar(p) * p.nights),
            p.earnings / p.invested,
            after_interest(p) / own_money(p),
        ],
        causes={
            "revpar": lambda w, said: to_the_cent(said, revpar(w.page)),
            "margin_is_above": lambda w, mark: (
                w.page.earnings > mark * revpar(w.page) * w.page.nights
            ),
            "clears_hurdle": lambda w, mark: w.page.earnings > mark * w.page.invested,
            "leverage_helps": lambda w: (
                after_interest(w.page) / own_money(w.page) > w.page.earnings / w.page.invested
            ),
            "equity_is_under": lambda w, mark: after_interest(w.page) < mark * own_money(w.page),
            "slip_makes_a_loss": lambda w, slip: after_interest(w.page) - slip * w.page.nights < 0,
        },
        answers={
            "revpar_for_target": lambda p, target: (
                revpar(p) + (target * own_money(p) - after_interest(p)) / p.nights
            ),
            "return_after_gain": lambda p, gain: (
                (after_interest(p) + gain * p.nights) / own_money(p)
            ),
        },
    ),
}
