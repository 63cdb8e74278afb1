"""The shop's own situations."""

from pedagogy.tests.oracles.oracle import LAST_ROUND, Oracle, graded


def goods_cost(close):
    return close.moved(("607", "6037"))


def bulk(w):
    return w.economy.suppliers["bulk"]


def linen(w):
    return w.economy.products["linen"]


def gift_storage(w):
    return w.economy.products["gifts"].storage_cost


def markup(w, product):
    return w.margin(product) / w.price(product)


ORACLES = {
    "first_labels": Oracle(
        happened=lambda w: w.plan.operating > 0,
        given={
            "cost_and_tag": lambda w: (w.cost("tableware"), w.price("tableware")),
            "rate": lambda w: 1 - goods_cost(w.plan) / w.plan.revenue,
            "next_fixed_costs": lambda w: w.plan.fixed,
            "next_revenue": lambda w: w.plan.revenue,
        },
        told=lambda w: [
            w.margin("tableware"),
            w.margin("tableware") / w.cost("tableware"),
            markup(w, "tableware"),
            w.plan.fixed * w.plan.revenue / w.plan.margin,
        ],
        causes={"markup_above_margin_rate": lambda w: w.margin("tableware") > 0},
        answers={
            "price_for_margin_rate": lambda p, cost, target: cost / (1 - target),
            "revenue_for_target": lambda p, mark, target: (p.next_fixed_costs + target) / mark,
        },
    ),
    "three_shelves": Oracle(
        happened=lambda w: min(w.last.rival_prices) < w.last.price,
        given={
            "cost_and_tag": lambda w: (w.cost("tableware"), w.price("tableware")),
            "next_cost_linen_and_next_price_linen": lambda w: (w.cost("linen"), w.price("linen")),
            "next_cost_gifts_and_next_price_gifts": lambda w: (w.cost("gifts"), w.price("gifts")),
        },
        told=lambda w: [
            min(w.last.rival_prices),
            w.last.price,
            0.1,
            w.margin("tableware"),
            after := 0.9 * w.price("tableware") - w.cost("tableware"),
            w.margin("tableware") / after - 1,
        ],
        causes={
            "cut_shrinks_margin": lambda w: (
                0.1 * w.price("tableware") > 0.1 * w.margin("tableware")
            ),
            "gifts_beat_linen": lambda w: markup(w, "gifts") > markup(w, "linen"),
        },
        answers={
            "volume_to_compensate": lambda p, cut: (
                p.cost_and_tag[1] * cut / (p.cost_and_tag[1] * (1 - cut) - p.cost_and_tag[0])
            ),
            "margin_rate_after_cut": lambda p, cut: (
                1
                - p.next_cost_linen_and_next_price_linen[0]
                / (p.next_cost_linen_and_next_price_linen[1] * (1 - cut))
            ),
        },
    ),
    "bulk_offer": Oracle(
        happened=lambda w: w.plan.demand["homemakers"] < bulk(w).minimum_order,
        given={
            "list_cost": lambda w: w.tariff("linen"),
            "rebate_and_lot": lambda w: (1 - bulk(w).cost, bulk(w).minimum_order),
            "supplier_days_usual_and_supplier_days_bulk": lambda w: (
                w.economy.suppliers["usual"].payment_days,
                bulk(w).payment_days,
            ),
            "storage_linen": lambda w: linen(w).storage_cost,
            "need": lambda w: w.plan.demand["homemakers"],
        },
        told=lambda w: [
            w.tariff("linen") * (1 - bulk(w).cost),
            90 * bulk(w).minimum_order / max(1, w.plan.demand["homemakers"]),
        ],
        causes={
            "rebate_raises_margin_rate": lambda w: bulk(w).cost < w.economy.suppliers["usual"].cost,
            "minimum_above_demand": lambda w: bulk(w).minimum_order > w.plan.demand["homemakers"],
            "supplier_wants_paying_sooner": lambda w: (
                bulk(w).payment_days < w.economy.suppliers["usual"].payment_days
            ),
        },
        answers={
            "stock_left": lambda p, sold: (
                (p.rebate_and_lot[1] - sold) * p.list_cost * (1 - p.rebate_and_lot[0])
            ),
            "days_to_sell": lambda p, sold, days: p.rebate_and_lot[1] / (sold / days),
        },
    ),
    "christmas_order": Oracle(
        happened=lambda w: w.stock("gifts") < w.plan.demand["gift_buyers"],
        given={
            "peak": lambda w: w.plan.demand["gift_buyers"],
            "stock_gifts": lambda w: w.stock("gifts"),
            "next_cost_gifts_and_next_price_gifts": lambda w: (w.cost("gifts"), w.price("gifts")),
            "storage_gifts": lambda w: gift_storage(w),
        },
        told=lambda w: [w.margin("gifts")],
        causes={
            "lost_sale_costs_more": lambda w: w.margin("gifts") > gift_storage(w),
            "stock_covers_christmas": lambda w: w.stock("gifts") >= w.plan.demand["gift_buyers"],
        },
        answers={
            "units_to_order": lambda p, spare: p.peak * (1 + spare) - p.stock_gifts,
            "expected_gain": lambda p, extra, odds: (
                odds
                * extra
                * (
                    p.next_cost_gifts_and_next_price_gifts[1]
                    - p.next_cost_gifts_and_next_price_gifts[0]
                )
                - (1 - odds) * extra * p.storage_gifts
            ),
        },
    ),
    "january_sales": Oracle(
        happened=lambda w: w.stock("gifts") > 0.3 * w.plan.demand["gift_buyers"],
        given={
            "stock_gifts": lambda w: w.stock("gifts"),
            "next_demand_gift_buyers": lambda w: w.plan.demand["gift_buyers"],
            "cost_and_tag": lambda w: (w.cost("gifts"), w.price("gifts")),
            "storage_gifts": lambda w: gift_storage(w),
        },
        told=lambda w: [],
        causes={
            "half_price_above_cost": lambda w: markup(w, "gifts") > 0.5,
            "stock_above_demand": lambda w: w.stock("gifts") > w.plan.demand["gift_buyers"],
        },
        answers={
            "marked_down_margin_rate": lambda p, cut: (
                1 - p.cost_and_tag[0] / (p.cost_and_tag[1] * (1 - cut))
            ),
            "largest_markdown": lambda p, kept: (
                (p.cost_and_tag[1] - p.cost_and_tag[0] - kept) / p.cost_and_tag[1]
            ),
        },
    ),
    "buyer_visit": Oracle(
        happened=lambda w: w.earned > 0,
        given={
            "goods_cost": lambda w: goods_cost(w.last),
            "prev_stock_value_and_stock_value": lambda w: (w.last.before("3"), w.now("3")),
            "total_net_income": lambda w: w.earned,
            "net_cash": lambda w: w.cash,
        },
        told=lambda w: [],
        causes=LAST_ROUND | {"stock_fell": lambda w: w.last.moved("3") < 0},
        answers={
            "weighted_score": graded,
            "days_in_stock": lambda p, held, days: days / (p.goods_cost / held),
        },
    ),
    "full_stockroom": Oracle(
        happened=lambda w: w.last.moved("3") > 0 and w.now("3") > goods_cost(w.last) / 2,
        given={
            "prev_stock_value_and_stock_value": lambda w: (w.last.before("3"), w.now("3")),
            "goods_cost": lambda w: goods_cost(w.last),
            "payables": lambda w: -w.now("40"),
            "net_cash": lambda w: w.cash,
        },
        told=lambda w: [90 * w.now("3") / goods_cost(w.last)],
        causes={
            "bought_too_many": lambda w: w.last.moved("607") > goods_cost(w.last),
            "payables_fund_stock": lambda w: -w.now("40") >= w.now("3"),
            "no_stock_out": lambda w: not w.last.unmet,
            "storage_costs": lambda w: w.last.posted("storage", "6") > 0,
        },
        answers={
            "target_stock": lambda p, target, days: (
                p.prev_stock_value_and_stock_value[1] - p.goods_cost * target / days
            ),
            "purchases_to_cut_stock": lambda p, cut: (
                p.goods_cost
                + p.prev_stock_value_and_stock_value[1] * (1 - cut)
                - p.prev_stock_value_and_stock_value[1]
            ),
        },
    ),
}
