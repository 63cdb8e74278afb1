"""How a `TradeWitness` would check each situation of the shop, the hotel and the consultancy.

A cause whose truth is a constant, and which is not here, states a principle of management."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from pedagogy.tests.witness import STABLE

CYCLE = ("3", "4")


class Oracle(NamedTuple):
    happened: Callable  # Whether the main story is the true one.
    given: Callable  # Every figure of the table, in order, each under a name.
    told: Callable  # The other figures that the story and the correction may quote.
    causes: dict
    # Each works from the page alone: the table, then its own figures.
    answers: dict


def rate(part, whole):
    return part / whole if whole else 0


def goods_cost(close):
    return close.moved(("607", "6037"))


def activity(close):
    return rate(close.launched, close.capacity)


def imposed(w):
    return -w.last.posted("forced_factoring", "41") + w.last.posted("rescue_credit", "512")


def graded(page, weight, second_weight, first, second, third, out_of):
    return weight * first + second_weight * second + (1 - weight - second_weight) * third


def rooms(w):
    return w.economy.workshop.capacity


def direct_demand(w):
    return w.plan.demand["business"] + w.plan.demand["holidaymakers"]


def asked(w):
    return sum(w.plan.demand.values())


def team_days(w):
    return w.company["headcount"] * w.person.days


def bulk(w):
    return w.economy.suppliers["bulk"]


def linen(w):
    return w.economy.products["linen"]


def gift_storage(w):
    return w.economy.products["gifts"].storage_cost


def fee(w):
    return w.economy.products["platform"].commission


def markup(w, product):
    return w.margin(product) / w.price(product)


LAST_ROUND = {
    "cash_positive": lambda w: w.cash > 0,
    "made_a_loss": lambda w: w.last.income < 0,
}

SHARED = {
    "overdraft_exceeded": Oracle(
        lambda w: imposed(w) > 0,
        lambda w: {
            "limit": w.last.bank["overdraft_limit"],
            "imposed": imposed(w),
            "income": w.last.income,
            "old_frng": -w.last.before(STABLE),
            "frng": -w.last.unaided.after(STABLE),
            "old_bfr": w.last.before(CYCLE),
            "bfr": w.last.unaided.after(CYCLE),
            "old_cash": w.last.before("5"),
            "unaided_cash": w.last.unaided.after("5"),
            "cash": w.cash,
        },
        lambda w: [-w.last.unaided.moved(STABLE), *map(w.last.unaided.moved, (CYCLE, "5"))],
        {
            "made_a_loss": lambda w: w.last.income < 0,
            "opened_overdrawn": lambda w: w.last.before("5") < 0,
            "bfr_grew": lambda w: w.last.unaided.moved(CYCLE) > 0,
        },
        {
            "closing_cash": lambda p, gain, relief: p.cash + gain + relief,
            "frng_needed": lambda p, rise: rise - p.cash,
        },
    ),
    "operating_loss": Oracle(
        lambda w: 0 < w.last.margin < w.last.fixed,
        lambda w: {
            "revenue": w.last.revenue,
            "variable": w.last.variable,
            "fixed": w.last.fixed,
            "result": w.last.operating,
        },
        lambda w: [
            -w.last.operating,
            0.01,
            (w.last.revenue - w.last.moved("6222")) / 100,
            w.last.margin / 100,
            w.last.fixed / 100,
        ],
        {
            "variable_costs_covered": lambda w: w.last.revenue > w.last.variable,
            "selling_nothing_helps": lambda w: -w.last.fixed > w.last.operating,
            "tenth_more_would_do": lambda w: 1.1 * w.last.margin > w.last.fixed,
            "missed_sales": lambda w: w.last.unmet > 0,
        },
        {
            "result_gain": lambda p, more, less: (
                (p.revenue - p.variable) * (1 + more) - p.fixed * (1 - less) - p.result
            ),
            "growth_to_break_even": lambda p, less: (
                p.fixed * (1 - less) / (p.revenue - p.variable) - 1
            ),
        },
    ),
    "forecast_gap": Oracle(
        lambda w: abs(w.last.demand / w.expected - 1) > 0.1,
        lambda w: {
            "expected": w.expected,
            "demand": w.last.demand,
            "sold": w.last.sold,
            "price": w.last.revenue / w.last.sold,
        },
        lambda w: [w.last.demand / w.expected - 1],
        {
            "forecast_too_low": lambda w: w.last.demand > w.expected,
            "forecast_too_high": lambda w: w.last.demand < w.expected,
            "served_everyone": lambda w: not w.last.unmet,
        },
        {
            "volume_variance": lambda p, planned: (p.sold - p.expected) * planned,
            "price_variance": lambda p, planned: (p.price - planned) * p.sold,
        },
    ),
}

SHOP = {
    "first_labels": Oracle(
        lambda w: w.plan.operating > 0,
        lambda w: {
            "cost": w.cost("tableware"),
            "price": w.price("tableware"),
            "rate": 1 - goods_cost(w.plan) / w.plan.revenue,
            "fixed": w.plan.fixed,
            "revenue": w.plan.revenue,
        },
        lambda w: [
            w.margin("tableware"),
            w.margin("tableware") / w.cost("tableware"),
            markup(w, "tableware"),
            w.plan.fixed * w.plan.revenue / w.plan.margin,
        ],
        {"markup_above_margin_rate": lambda w: w.margin("tableware") > 0},
        {
            "price_for_margin_rate": lambda p, cost, target: cost / (1 - target),
            "revenue_for_target": lambda p, mark, target: (p.fixed + target) / mark,
        },
    ),
    "three_shelves": Oracle(
        lambda w: min(w.last.rival_prices) < w.last.price,
        lambda w: {
            "cost": w.cost("tableware"),
            "price": w.price("tableware"),
            "linen_cost": w.cost("linen"),
            "linen_price": w.price("linen"),
            "gift_cost": w.cost("gifts"),
            "gift_price": w.price("gifts"),
        },
        lambda w: [
            min(w.last.rival_prices),
            w.last.price,
            0.1,
            w.margin("tableware"),
            after := 0.9 * w.price("tableware") - w.cost("tableware"),
            w.margin("tableware") / after - 1,
        ],
        {
            "cut_shrinks_margin": lambda w: (
                0.1 * w.price("tableware") > 0.1 * w.margin("tableware")
            ),
            "gifts_beat_linen": lambda w: markup(w, "gifts") > markup(w, "linen"),
        },
        {
            "volume_to_compensate": lambda p, cut: p.price * cut / (p.price * (1 - cut) - p.cost),
            "margin_rate_after_cut": lambda p, cut: 1 - p.linen_cost / (p.linen_price * (1 - cut)),
        },
    ),
    "bulk_offer": Oracle(
        lambda w: w.plan.demand["homemakers"] < bulk(w).minimum_order,
        lambda w: {
            "tariff": w.tariff("linen"),
            "rebate": 1 - bulk(w).cost,
            "lot": bulk(w).minimum_order,
            "usual_days": w.economy.suppliers["usual"].payment_days,
            "bulk_days": bulk(w).payment_days,
            "storage": linen(w).storage_cost,
            "demand": w.plan.demand["homemakers"],
        },
        lambda w: [
            w.tariff("linen") * (1 - bulk(w).cost),
            90 * bulk(w).minimum_order / max(1, w.plan.demand["homemakers"]),
        ],
        {
            "rebate_raises_margin_rate": lambda w: bulk(w).cost < w.economy.suppliers["usual"].cost,
            "minimum_above_demand": lambda w: bulk(w).minimum_order > w.plan.demand["homemakers"],
            "supplier_wants_paying_sooner": lambda w: (
                bulk(w).payment_days < w.economy.suppliers["usual"].payment_days
            ),
        },
        {
            "stock_left": lambda p, sold: (p.lot - sold) * p.tariff * (1 - p.rebate),
            "days_to_sell": lambda p, sold, days: p.lot / (sold / days),
        },
    ),
    "christmas_order": Oracle(
        lambda w: w.stock("gifts") < w.plan.demand["gift_buyers"],
        lambda w: {
            "demand": w.plan.demand["gift_buyers"],
            "stock": w.stock("gifts"),
            "cost": w.cost("gifts"),
            "price": w.price("gifts"),
            "storage": gift_storage(w),
        },
        lambda w: [w.margin("gifts")],
        {
            "lost_sale_costs_more": lambda w: w.margin("gifts") > gift_storage(w),
            "stock_covers_christmas": lambda w: w.stock("gifts") >= w.plan.demand["gift_buyers"],
        },
        {
            "units_to_order": lambda p, spare: p.demand * (1 + spare) - p.stock,
            "expected_gain": lambda p, extra, odds: (
                odds * extra * (p.price - p.cost) - (1 - odds) * extra * p.storage
            ),
        },
    ),
    "january_sales": Oracle(
        lambda w: w.stock("gifts") > 0.3 * w.plan.demand["gift_buyers"],
        lambda w: {
            "stock": w.stock("gifts"),
            "demand": w.plan.demand["gift_buyers"],
            "cost": w.cost("gifts"),
            "price": w.price("gifts"),
            "storage": gift_storage(w),
        },
        lambda w: [],
        {
            "half_price_above_cost": lambda w: markup(w, "gifts") > 0.5,
            "stock_above_demand": lambda w: w.stock("gifts") > w.plan.demand["gift_buyers"],
        },
        {
            "marked_down_margin_rate": lambda p, cut: 1 - p.cost / (p.price * (1 - cut)),
            "largest_markdown": lambda p, kept: (p.price - p.cost - kept) / p.price,
        },
    ),
    "buyer_visit": Oracle(
        lambda w: w.earned > 0,
        lambda w: {
            "cost": goods_cost(w.last),
            "old_stock": w.last.before("3"),
            "stock": w.now("3"),
            "earned": w.earned,
            "cash": w.cash,
        },
        lambda w: [],
        LAST_ROUND | {"stock_fell": lambda w: w.last.moved("3") < 0},
        {"weighted_score": graded, "days_in_stock": lambda p, held, days: days / (p.cost / held)},
    ),
    "full_stockroom": Oracle(
        lambda w: w.last.moved("3") > 0 and w.now("3") > goods_cost(w.last) / 2,
        lambda w: {
            "old_stock": w.last.before("3"),
            "stock": w.now("3"),
            "cost": goods_cost(w.last),
            "owed": -w.now("40"),
            "cash": w.cash,
        },
        lambda w: [90 * w.now("3") / goods_cost(w.last)],
        {
            "bought_too_many": lambda w: w.last.moved("607") > goods_cost(w.last),
            "payables_fund_stock": lambda w: -w.now("40") >= w.now("3"),
            "no_stock_out": lambda w: not w.last.unmet,
            "storage_costs": lambda w: w.last.posted("storage", "6") > 0,
        },
        {
            "target_stock": lambda p, target, days: p.stock - p.cost * target / days,
            "purchases_to_cut_stock": lambda p, cut: p.cost + p.stock * (1 - cut) - p.stock,
        },
    ),
}

HOTEL = {
    "empty_rooms": Oracle(
        lambda w: w.plan.operating < 0,
        lambda w: {
            "rooms": rooms(w),
            "price": w.price("direct"),
            "cost": w.cost("direct"),
            "fixed": w.plan.fixed,
        },
        lambda w: [
            sum(w.plan.sold.values()),
            -w.plan.operating,
            w.margin("direct"),
            ceil(needed := w.plan.fixed / w.margin("direct")),
            needed / rooms(w),
        ],
        {"each_guest_adds_profit": lambda w: min(map(w.margin, w.economy.products)) > 0},
        {
            "break_even_occupancy": lambda p, price: p.fixed / (price - p.cost) / p.rooms,
            "revpar": lambda p, nights, price: price * (nights / p.rooms),
        },
    ),
    "platform_bill": Oracle(
        lambda w: w.last.moved("6222") > 0,
        lambda w: {
            "price": w.price("direct"),
            "web": w.price("platform"),
            "fee": fee(w),
            "cost": w.cost("platform"),
            "idle": w.last.capacity - w.last.sold,
        },
        lambda w: [
            -w.last.posted(("sales", "segment.browsers"), "70") / w.last.decision["price.platform"],
            w.last.moved("6222"),
            w.price("platform") * fee(w),
            w.margin("platform"),
            w.margin("direct"),
        ],
        {
            "platform_beats_empty_room": lambda w: w.margin("platform") > 0,
            "direct_pays_more": lambda w: fee(w) > w.economy.products["direct"].commission,
            "full_all_winter": lambda w: w.last.sold == w.last.capacity,
        },
        {
            "platform_margin": lambda p, nights, price: nights * (price - price * p.fee - p.cost),
            "matching_price": lambda p, price: price / (1 - p.fee),
        },
    ),
    "full_house": Oracle(
        lambda w: asked(w) > w.plan.capacity,
        lambda w: {
            "capacity": w.plan.capacity,
            "direct": direct_demand(w),
            "browsers": w.plan.demand["browsers"],
            "price": w.price("direct"),
            "web": w.price("platform"),
            "fee": fee(w),
            "cost": w.cost("direct"),
        },
        lambda w: [asked(w), w.margin("direct"), w.margin("platform")],
        {
            "demand_above_capacity": lambda w: asked(w) > w.plan.capacity,
            "direct_fills_hotel": lambda w: direct_demand(w) >= w.plan.capacity,
        },
        {
            "gain_from_direct": lambda p, nights, price: nights * price * p.fee,
            "largest_quota": lambda p, drop: p.capacity - p.direct * (1 - drop),
        },
    ),
    "autumn_rates": Oracle(
        lambda w: (
            rate(w.last.revenue, w.last.sold) > 1.1 * w.economy.products["direct"].suggested_price
        ),
        lambda w: {
            "rooms": rooms(w),
            "price": w.price("direct"),
            "demand": asked(w),
            "cost": w.cost("direct"),
        },
        lambda w: [rate(w.last.revenue, w.last.sold), w.last.revenue],
        {"rooms_left_free": lambda w: asked(w) < rooms(w)},
        {
            "new_revpar": lambda p, fill, price, cut, elasticity: (
                price * (1 - cut) * fill * (1 - elasticity * cut)
            ),
            "volume_to_compensate": lambda p, cut: cut / (p.price - cut - p.cost),
        },
    ),
    "winter_cash": Oracle(
        lambda w: w.cash > 0 > w.plan.unaided.moved("5"),
        lambda w: {
            "cash": w.cash,
            "revenue": w.plan.revenue,
            "variable": w.plan.variable,
            "fixed": w.plan.fixed,
            "later": w.plan.unaided.after("5"),
            "debt": -w.now("16"),
            "limit": w.last.bank["overdraft_limit"],
        },
        lambda w: [w.plan.income, *w.plan.rescue()],
        {
            "winter_makes_a_loss": lambda w: w.plan.income < 0,
            "cash_ends_negative": lambda w: w.plan.unaided.after("5") < 0,
        },
        {
            "closing_cash": lambda p, cashed, paid: p.cash + 3 * cashed - 3 * paid,
            "nights_to_pay_bill": lambda p, price, cost, bill: bill / (price - cost),
        },
    ),
    "buyer_visit": Oracle(
        lambda w: w.earned > 0,
        lambda w: {
            "billed": w.billed,
            "rooms": rooms(w),
            "fees": w.last.moved("6222"),
            "earned": w.earned,
            "cash": w.cash,
        },
        lambda w: [w.billed / len(w.past) / rooms(w)],
        LAST_ROUND,
        {
            "weighted_score": graded,
            "net_revpar": lambda p, share: (p.billed - share * p.billed) / 5 / p.rooms,
        },
    ),
}

CONSULTANCY = {
    "daily_rate": Oracle(
        lambda w: w.plan.operating > 0,
        lambda w: {
            "people": w.company["headcount"],
            "days": w.person.days,
            "price": w.price("days"),
            "cost": w.cost("days"),
            "fixed": w.plan.fixed,
        },
        lambda w: [
            w.person.cost / w.person.days,
            w.plan.operating,
            w.margin("days"),
            ceil(needed := w.plan.fixed / w.margin("days")),
            needed / team_days(w),
        ],
        {"full_diaries_fall_short": lambda w: team_days(w) * w.margin("days") < w.plan.fixed},
        {
            "break_even_load": lambda p, price: p.fixed / (price - p.cost) / (p.people * p.days),
            "break_even_rate": lambda p, load: p.cost + p.fixed / (p.people * p.days * load),
        },
    ),
    "unpaid_invoices": Oracle(
        lambda w: w.now("41") > 0 and w.last.moved("5") < min(0, w.last.income),
        lambda w: {
            "revenue": w.last.revenue,
            "income": w.last.income,
            "owed": w.now("41"),
            "old_frng": -w.last.before(STABLE),
            "frng": w.frng,
            "old_bfr": w.last.before(CYCLE),
            "bfr": w.bfr,
            "firms": w.term("small_firms"),
            "councils": w.term("councils"),
        },
        lambda w: [w.last.before("5"), w.cash, w.last.unaided.after("5")],
        {
            "receivables_grew": lambda w: w.last.moved("41") > 0,
            "made_a_loss": lambda w: w.last.income < 0,
        },
        {
            "customer_days": lambda p, billed, days, owed: owed / (billed / days),
            "cash_freed": lambda p, gain: p.revenue * gain / 90,
        },
    ),
    "hire_ahead": Oracle(
        lambda w: asked(w) > w.economy.workshop.strain_from * w.plan.capacity,
        lambda w: {
            "demand": asked(w),
            "capacity": w.plan.capacity,
            "first_days": w.person.first_days,
            "days": w.person.days,
            "pay": w.person.cost,
            "hiring": w.person.hiring,
            "price": w.price("days"),
            "cost": w.cost("days"),
        },
        lambda w: [],
        {
            "recruit_starts_slowly": lambda w: w.person.first_days < w.person.days,
            "demand_above_capacity": lambda w: asked(w) > w.plan.capacity,
            "recruit_bills_at_once": lambda w: (
                w.coming.had(hiring=3).capacity > w.coming.had(hiring=0).capacity
            ),
        },
        {
            "recruit_gain": lambda p, share: (
                share * (p.first_days + p.days) * (p.price - p.cost) - 2 * p.pay - p.hiring
            ),
            "people_needed": lambda p, gap: ceil(gap / p.first_days),
        },
    ),
    "cash_crunch": Oracle(
        lambda w: w.plan.income > 0 > w.plan.unaided.after("5"),
        lambda w: {
            "cash": w.cash,
            "owed": w.now("41"),
            "sold": sum(w.plan.sold.values()),
            "to_groups": w.plan.sold["large_groups"],
            "groups": w.term("large_groups"),
            "firms": w.term("small_firms"),
            "price": w.price("days"),
            "chosen": w.economy.finance.factoring_fee,
            "forced": w.economy.finance.forced_factoring_fee,
        },
        lambda w: [
            w.plan.income,
            w.plan.unaided.after("41"),
            w.plan.unaided.after("5"),
            *w.plan.rescue(),
            60,
        ],
        {
            "wages_before_fees": lambda w: w.term("large_groups") > 30,
            "forced_factoring_cheaper": lambda w: (
                w.economy.finance.forced_factoring_fee < w.economy.finance.factoring_fee
            ),
            "large_groups_pay_later": lambda w: w.term("large_groups") > w.term("small_firms"),
            "receivables_grow": lambda w: w.plan.unaided.moved("41") > 0,
        },
        {
            "still_owed": lambda p, volume, days: volume * p.price / days * min(days, p.groups),
            "factoring_saving": lambda p, ceded: ceded * p.forced - ceded * p.chosen,
        },
    ),
    "departure": Oracle(
        lambda w: w.company["strengths"]["morale"] < 0.97,
        lambda w: {
            "pay": w.person.cost,
            "days": w.person.days,
            "lost": 1 - w.person.first_days / w.person.days,
            "hiring": w.person.hiring,
            "price": w.price("days"),
            "cost": w.cost("days"),
        },
        lambda w: [
            100 * w.company["strengths"]["morale"],
            100,
            w.margin("days"),
            ceil(w.person.cost / w.margin("days")),
        ],
        {"team_overworked": lambda w: activity(w.last) > w.economy.workshop.strain_from},
        {
            "result_change": lambda p, refused: p.pay - refused * (p.price - p.cost),
            "replacement_cost": lambda p, price: p.hiring + p.days * p.lost * (price - p.cost),
        },
    ),
    "new_partner": Oracle(
        lambda w: w.earned > 0,
        lambda w: {
            "activity": activity(w.last),
            "revenue": w.last.revenue,
            "owed": w.now("41"),
            "earned": w.earned,
            "cash": w.cash,
        },
        lambda w: [w.company["headcount"]],
        LAST_ROUND | {"receivables_fell": lambda w: w.last.moved("41") < 0},
        {"weighted_score": graded, "receivables_at_term": lambda p, term: p.revenue * term / 90},
    ),
}

ORACLES = {"shop": SHOP | SHARED, "hotel": HOTEL | SHARED, "consultancy": CONSULTANCY | SHARED}
