"""The shop's scripts for levels 3 to 6, its detected situation, and those of its beginners."""

from pedagogy.tests.oracles import shop_beginners
from pedagogy.tests.oracles.oracle import EQUITY, Oracle
from pedagogy.tests.oracles.shop_beginners import hoped_for
from pedagogy.tests.witness import numbers_in


def goods_cost(close):
    return close.moved(("607", "6037"))


def shelf(product):
    return lambda w: (w.cost(product), w.price(product))


def only(place, failing):
    """For needs that share a question: of the checks on its figures, this one alone fails."""

    def check(w):
        failed = failing(*numbers_in(w.question.model_question))
        return [n for n, fails in enumerate(failed) if fails] == [place]

    return check


def needs_among(failing, *models):
    return {model: only(place, failing) for place, model in enumerate(models)}


def net(p):
    return p.label / (1 + p.vat_rate)


def threshold(p, cost_rise=0, price_cut=0):
    takings, goods = 100 * (1 - price_cut), 100 * (1 - p.rate) * (1 + cost_rise)
    return p.next_fixed_costs * takings / (takings - goods)


def told_of_the_labels(w):
    p = w.page
    rise = numbers_in(w.case.posed.solution.correction)[-2]  # Drawn, and given no line.
    margin = net(p) - p.cost
    return [net(p), margin / p.cost, margin / net(p), threshold(p), rise, threshold(p, rise)]


def flaws_of_the_fair(tickets, takings, rate, daily, fees, deposit, purse):
    return fees / rate > takings, tickets / 10 > daily, purse - fees < deposit


def shelf_margin(p, place, change):
    """Of tableware (0) or linen (1), after this change of price."""
    cost, tag = (p.tableware, p.linen)[place]
    return p.volumes[place] * (1 + p.elasticities[place] * change) * (tag * (1 + change) - cost)


def volume_needed(prices, cut):
    cost, tag = prices
    return tag * cut / (tag - tag * cut - cost)


def rate_after(prices, cut):
    cost, tag = prices
    return (tag - tag * cut - cost) / (tag - tag * cut)


def heaviest_doubt(sales, margin, share, exposed, risk, harm):
    stakes = sales * margin, share * exposed, risk * harm
    return [each > 0.9 * max(stakes) for each in stakes]


def bulk(w):
    return w.economy.suppliers["bulk"]


def paid(p):
    return p.linen[0] * (1 - p.offer[1])


def unsold(p, day=90):
    return p.offer[0] - p.volume * day / 90


def added_to_bfr(w, day):
    unpaid = bulk(w).minimum_order if day < bulk(w).payment_days else 0
    return (unsold(w.page, day) - unpaid) * paid(w.page)


def obstacles(boxes, price, room, taken, purse, others):
    blocked = room - taken < boxes, boxes * price + others > purse
    return *blocked, not any(blocked)


def christmas(p, place):
    """The takings, less the cost of all that was on the shelf, if demand is low (0) or high (1)."""
    (cost, tag), ready = p.gifts, p.stock_gifts + p.order
    sold = min(ready, p.demands[place])
    return sold * tag + (ready - sold) * p.salvage - ready * cost


def spare(p, place):
    return p.stock_gifts + p.order - p.demands[place]


def sale(p):
    return p.gifts[1] * (1 - p.cut)


def limits_passed(lag, months, pace, actual, planned, left, monthly, tickets, hours):
    return 1 - actual / planned > lag, left / monthly > months, tickets / hours < pace


def employed(w):
    return -w.now((*EQUITY, "16"))


def mean_stock(w):
    return (w.last.before("3") + w.last.moved("607") + w.now("3")) / 2


def hers(w, line, per):
    return getattr(w.page, line)[1] / getattr(w.page, per)[1]


def outgrown(sales, *means):
    return [each > sales for each in means]


ORACLES = shop_beginners.ORACLES | {
    "first_labels": Oracle(
        happened=lambda w: w.plan.operating > 0,
        given={
            "cost": lambda w: w.cost("tableware"),
            "vat_rate": lambda w: w.economy.tax.vat_rate,
            "rate": lambda w: 1 - goods_cost(w.plan) / w.plan.revenue,
            "next_fixed_costs": lambda w: w.plan.fixed,
        },
        told=told_of_the_labels,
        causes={
            "rate_above": lambda w, mark: net(w.page) - w.page.cost > mark * net(w.page),
            "markup_below": lambda w, mark: net(w.page) < w.page.cost * (1 + mark),
            "vat_payable": lambda w, mark: (
                w.page.label - net(w.page) - w.page.cost * w.page.vat_rate > mark
            ),
            "threshold_above": lambda w, sales: (
                sales * w.plan.margin / w.plan.revenue < w.plan.fixed
            ),
            "survives_a_rise": lambda w, rise, sales: sales > threshold(w.page, rise),
            "target_needs_more": lambda w, wanted, sales: (
                sales * w.page.rate - w.plan.fixed < wanted
            ),
        },
        needs=needs_among(flaws_of_the_fair, "break_even", "capacity", "cash_budget"),
        answers={
            "label_for_rate": lambda p, cost, rate: cost * (1 + p.vat_rate) / (1 - rate),
            "threshold_after_discount": lambda p, cut: threshold(p, price_cut=cut),
        },
    ),
    "three_shelves": Oracle(
        happened=lambda w: min(w.last.rival_prices) < w.last.price,
        given={
            "tableware": shelf("tableware"),
            "linen": shelf("linen"),
            "volumes": lambda w: (hoped_for(w, "regulars"), hoped_for(w, "homemakers")),
        },
        told=lambda w: [
            min(w.last.rival_prices),
            w.last.price,
            *(shelf_margin(w.page, n, change) for n in (0, 1) for change in (0, -w.page.cut)),
        ],
        causes={
            "tableware_cut_pays": lambda w: (
                shelf_margin(w.page, 0, -w.page.cut) > shelf_margin(w.page, 0, 0)
            ),
            "linen_revenue_rises": lambda w: -w.page.elasticities[1] > 1 / (1 - w.page.cut),
            "rate_falls_below": lambda w, mark: rate_after(w.page.tableware, w.page.cut) < mark,
            "linen_needs_more": lambda w, mark: volume_needed(w.page.linen, w.page.cut) > mark,
            "both_leave_more": lambda w, mark: (
                sum(shelf_margin(w.page, n, -w.page.cut) for n in (0, 1)) > mark
            ),
            "raising_linen": lambda w, rise, mark: shelf_margin(w.page, 1, rise) > mark,
        },
        needs=needs_among(heaviest_doubt, "elasticity", "psychological_price", "decision_tree"),
        answers={
            "elasticity_needed": lambda p, cut: volume_needed(p.tableware, cut) / cut,
            "margin_with_other_cut": lambda p, cut: shelf_margin(p, 1, -cut),
        },
    ),
    "bulk_offer": Oracle(
        happened=lambda w: w.plan.demand["homemakers"] < bulk(w).minimum_order,
        given={
            "linen": lambda w: (w.tariff("linen"), w.price("linen")),
            "offer": lambda w: (bulk(w).minimum_order, 1 - bulk(w).cost),
            "term": lambda w: bulk(w).payment_days,
            "storage_linen": lambda w: w.economy.products["linen"].storage_cost,
        },
        told=lambda w: [
            w.plan.demand["homemakers"],
            bulk(w).minimum_order * (w.tariff("linen") - paid(w.page)),
            90 * bulk(w).minimum_order / w.page.volume,
            unsold(w.page) * paid(w.page),
        ],
        causes={
            "lasts_longer": lambda w, days: unsold(w.page, days) > 0,
            "leftover_above": lambda w, mark: unsold(w.page) * paid(w.page) > mark,
            "turns_slowly": lambda w, mark: w.page.volume < mark * unsold(w.page, 45),
            "weighs_on_bfr": lambda w, day, mark: added_to_bfr(w, day) > mark,
            "eases_bfr": lambda w, day, mark: added_to_bfr(w, day) < -mark,
            "gap_at_due_date": lambda w, mark: (
                w.page.offer[0] * paid(w.page) - mark
                > (w.page.offer[0] - unsold(w.page, w.page.term)) * w.page.linen[1]
            ),
            "net_gain_above": lambda w, mark: (
                w.page.offer[0] * (w.page.linen[0] - paid(w.page)) - mark
                > unsold(w.page) * w.page.storage_linen
            ),
        },
        needs=needs_among(obstacles, "capacity", "cash_budget", "relevant_costs"),
        answers={
            "cost_of_leftovers": lambda p, rate: unsold(p) * (p.storage_linen + paid(p) * rate / 4)
        },
    ),
    "christmas_order": Oracle(
        happened=lambda w: w.stock("gifts") < w.plan.demand["gift_buyers"],
        given={"gifts": shelf("gifts"), "stock_gifts": lambda w: w.stock("gifts")},
        told=lambda w: [
            w.plan.demand["gift_buyers"],
            w.margin("gifts"),
            loss := w.cost("gifts") - w.page.salvage,
            loss / (w.price("gifts") - w.page.salvage),
        ],
        causes={
            "one_more_pays": lambda w: (
                w.page.odds * w.price("gifts") + (1 - w.page.odds) * w.page.salvage
                > w.cost("gifts")
            ),
            "busy_misses_margin": lambda w, mark: -spare(w.page, 1) * w.margin("gifts") > mark,
            "quiet_wastes_little": lambda w, mark: (
                w.page.demands[0] * w.margin("gifts") - christmas(w.page, 0) < mark
            ),
            "expected_demand": lambda w, mark: (
                w.page.odds * (w.page.demands[1] - w.page.demands[0]) > mark - w.page.demands[0]
            ),
            "seasonal_index": lambda w, ordinary, mark: (
                w.page.demands[1] > mark * (0.75 * ordinary + 0.25 * w.page.demands[1])
            ),
            "expected_margin": lambda w, mark: (
                w.page.odds * christmas(w.page, 1) + (1 - w.page.odds) * christmas(w.page, 0) > mark
            ),
        },
        answers={
            "order_for_service": lambda p, share, kept: p.demands[1] * share - p.stock_gifts + kept,
            "odds_to_justify": lambda p, refund: (
                1 - (p.gifts[1] - p.gifts[0]) / (p.gifts[1] - refund)
            ),
        },
    ),
    "january_sales": Oracle(
        happened=lambda w: w.stock("gifts") > 0.3 * w.plan.demand["gift_buyers"],
        given={
            "gifts": shelf("gifts"),
            "stock_gifts": lambda w: w.stock("gifts"),
            "plain": lambda w: w.plan.demand["gift_buyers"],
            "storage_gifts": lambda w: w.economy.products["gifts"].storage_cost,
        },
        told=lambda w: [sale(w.page), *(rate_after(w.page.gifts, n) for n in (0, w.page.cut))],
        causes={
            "rate_stays_above": lambda w, mark: rate_after(w.page.gifts, w.page.cut) > mark,
            "second_goes_under_cost": lambda w, cut: sale(w.page) * (1 - cut) < w.cost("gifts"),
            "markdowns_compound": lambda w, cut, mark: w.page.cut + cut - w.page.cut * cut > mark,
            "clearing_beats_waiting": lambda w, quarters, odds: (
                sale(w.page) + quarters * w.page.storage_gifts > odds * w.price("gifts")
            ),
            "volume_needed": lambda w, mark: volume_needed(w.page.gifts, w.page.cut) > mark,
            "windfall_is_small": lambda w, share, mark: (
                share * w.page.plain * (w.price("gifts") - sale(w.page)) < mark
            ),
            "stock_lasts": lambda w, days: w.stock("gifts") > w.page.plain * days / 90,
        },
        needs=needs_among(limits_passed, "variances", "relevant_costs", "productivity"),
        answers={
            "markdown_for_rate": lambda p, rate: (rate_after(p.gifts, 0) - rate) / (1 - rate),
            "blended_rate": lambda p, part: (
                1 - p.gifts[0] / (part * sale(p) + (1 - part) * p.gifts[1])
            ),
        },
    ),
    "buyer_visit": Oracle(
        happened=lambda w: w.earned > 0,
        given={  # The second figure of each line is drawn.
            "sales": lambda w: (w.last.revenue, w.page.sales[1]),
            "results": lambda w: (w.last.operating, w.page.results[1]),
            "capitals": lambda w: (employed(w), w.page.capitals[1]),
            "goods": lambda w: (goods_cost(w.last), w.page.goods[1]),
            "stocks": lambda w: (mean_stock(w), w.page.stocks[1]),
        },
        told=lambda w: [
            w.earned,
            hers(w, "results", "sales"),
            hers(w, "sales", "capitals"),
            hers(w, "results", "capitals"),
        ],
        causes={
            "better_profit_margin": lambda w: (
                w.last.operating > hers(w, "results", "sales") * w.last.revenue
            ),
            "lower_return": lambda w: (
                w.last.operating < hers(w, "results", "capitals") * employed(w)
            ),
            "faster_stock": lambda w: (
                mean_stock(w) < hers(w, "stocks", "goods") * goods_cost(w.last)
            ),
            "her_yearly_return": lambda w, mark: hers(w, "results", "capitals") > mark / 4,
            "her_days_of_stock": lambda w, days: hers(w, "goods", "stocks") > 90 / days,
            "cash_freed": lambda w, days, mark: (
                (w.page.stocks[1] - mark) / w.page.goods[1] > days / 90
            ),
            "discount_bites": lambda w, cut, mark: cut > mark * hers(w, "results", "sales"),
            "speed_beats_margin": lambda w, more, thinner: more > thinner / (1 - thinner),
        },
        needs=needs_among(outgrown, "return", "frng_bfr", "productivity"),
        answers={"price_for_return": lambda p, rate: p.results[1] / (rate / 4)},
    ),
    "full_stockroom": Oracle(
        happened=lambda w: w.last.moved("3") > 0 and w.now("3") > goods_cost(w.last) / 2,
        given={
            "stocks": lambda w: (w.last.before("3"), w.now("3")),
            "goods_cost": lambda w: goods_cost(w.last),
            "payables": lambda w: -w.now("40"),
        },
        told=lambda w: [90 * w.now("3") / goods_cost(w.last)],
        causes={
            "stock_grew_more": lambda w, mark: w.last.moved("3") > mark,
            "bought_less": lambda w, mark: w.last.moved("607") < mark,
            "stock_lasts": lambda w, days: w.now("3") > goods_cost(w.last) * days / 90,
            "spoilage_costs": lambda w, share, mark: share * w.now("3") > mark,
            "smaller_stock_frees": lambda w, share, mark: share * w.now("3") < mark,
            "left_to_finance": lambda w, mark: w.now(("3", "40")) > mark,
        },
        answers={
            "stock_after_a_pause": lambda p, bought: p.stocks[1] - (p.goods_cost - bought),
            "target_stock": lambda p, days: p.stocks[1] - p.goods_cost * days / 90,
            "purchases_to_cut_stock": lambda p, cut: (
                p.goods_cost + p.stocks[1] * (1 - cut) - p.stocks[1]
            ),
        },
    ),
}
