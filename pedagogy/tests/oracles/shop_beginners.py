"""The shop's scripts for levels 1 and 2."""

from pedagogy.tests.oracles.oracle import Oracle


def margin(p):
    return p.tag - p.cost


def earned(prices, quantity):
    cost, tag = prices
    return quantity * tag - quantity * cost


def lot_bill(p):
    return p.offer[0] * p.offer[1]


def leftovers(p):
    return p.offer[0] - p.sales


def ready(p):
    return p.stock_gifts + p.order


def sale(p):
    return p.tag - p.cut * p.tag


def hoped_for(w, segment):
    """An employee's estimate: the forecast, unless the team has priced itself out of the market."""
    return max(w.plan.demand[segment], round(w.company["capacity"] / 100))


def spent(w):
    return w.last.moved("6")


ORACLES = {
    "first_accounts": Oracle(
        happened=lambda w: w.now("3") == 0,
        given={"cost": lambda w: w.cost("tableware"), "tag": lambda w: w.price("tableware")},
        told=lambda w: [
            w.page.volume * w.price("tableware"),
            w.page.volume * w.margin("tableware") - w.page.fixed,
            w.plan.fixed,
        ],
        causes={
            "shelf_earns": lambda w: w.page.volume * w.margin("tableware") > w.page.fixed,
            "revenue_above": lambda w, mark: w.page.volume * w.page.tag > mark,
            "purchases_below": lambda w, mark: w.page.volume * w.page.cost < mark,
            "margin_above": lambda w, mark: w.margin("tableware") > mark,
            "idle_loss": lambda w, mark: w.page.fixed > mark,
            "sales_pay_fixed": lambda w, sales: sales > w.page.fixed / margin(w.page),
        },
        needs={
            "break_even": lambda w, came, served, needed, purse, bill: (
                came < needed <= served and bill <= purse
            ),
            "capacity": lambda w, came, served, needed, purse, bill: (
                needed <= served < came and bill <= purse
            ),
            "cash_budget": lambda w, came, served, needed, purse, bill: (
                needed <= came <= served and bill > purse
            ),
        },
        answers={
            "margin_on_sales": lambda p, pieces: pieces * p.tag - pieces * p.cost,
            "sales_to_pay": lambda p, rent: rent / margin(p),
        },
    ),
    "window_display": Oracle(
        happened=lambda w: len(w.past) == 1,
        given={},
        told=lambda w: [
            w.last.revenue,
            earned(w.page.lamp, w.page.lamps),
            earned(w.page.vase, w.page.vases),
        ],
        causes={
            "lamp_leaves_more": lambda w: earned(w.page.lamp, 1) > earned(w.page.vase, 1),
            "vases_sell_for_more": lambda w: (
                w.page.vases * w.page.vase[1] > w.page.lamps * w.page.lamp[1]
            ),
            "lamps_earn_more": lambda w: (
                earned(w.page.lamp, w.page.lamps) > earned(w.page.vase, w.page.vases)
            ),
            "vase_has_better_rate": lambda w: (
                w.page.vase[0] / w.page.vase[1] < w.page.lamp[0] / w.page.lamp[1]
            ),
            "lamps_cost_more": lambda w: (
                w.page.lamps * w.page.lamp[0] > w.page.vases * w.page.vase[0]
            ),
            "supplier_takes_half": lambda w: w.page.lamp[0] > earned(w.page.lamp, 1),
        },
        answers={
            "rate_at_new_tag": lambda p, tag: (tag - p.lamp[0]) / tag,
            "margin_after_cut": lambda p, tag: earned((p.vase[0], tag), p.vases),
        },
    ),
    "candle_lot": Oracle(
        happened=lambda w: leftovers(w.page) > 0 and w.page.offer[1] < w.page.dear,
        given={},
        told=lambda w: [leftovers(w.page), leftovers(w.page) * w.page.offer[1]],
        causes={
            "lot_costs_more": lambda w: lot_bill(w.page) > w.page.sales * w.page.dear,
            "many_are_left": lambda w, mark: leftovers(w.page) > mark,
            "saving_above": lambda w, mark: w.page.offer[1] + mark < w.page.dear,
            "summer_repays_lot": lambda w: w.page.sales * w.page.tag > lot_bill(w.page),
            "adds_little": lambda w, mark: w.page.tag < w.page.dear + mark,
            "lasts_two_summers": lambda w: leftovers(w.page) > w.page.sales,
        },
        needs={
            "capacity": lambda w, lot, room, bill, purse: lot > room and bill <= purse,
            "cash_budget": lambda w, lot, room, bill, purse: lot <= room and bill > purse,
            "weighted_criteria": lambda w, lot, room, bill, purse: lot <= room and bill <= purse,
        },
        answers={"value_of_leftovers": lambda p, gone: lot_bill(p) - gone * p.offer[1]},
    ),
    "christmas_shelf": Oracle(
        happened=lambda w: max(w.page.low, w.plan.demand["gift_buyers"]) < w.page.high,
        given={
            "stock_gifts": lambda w: w.stock("gifts"),
            "summer": lambda w: w.last.report.details["trace"]["sales"]["sold"]["gift_buyers"],
            "tag": lambda w: w.price("gifts"),
        },
        told=lambda w: [w.stock("gifts") + w.page.order],
        causes={
            "busy_empties_shelf": lambda w: w.page.high > ready(w.page),
            "quiet_leaves_many": lambda w, mark: ready(w.page) > w.page.low + mark,
            "few_to_sell": lambda w, mark: ready(w.page) < mark,
            "quiet_revenue": lambda w, mark: min(w.page.low, ready(w.page)) * w.page.tag > mark,
            "wide_swing": lambda w, mark: w.page.high > w.page.low + mark,
            "many_summers": lambda w, mark: w.page.high / w.page.summer > mark,
        },
        needs={
            "capacity": lambda w, came, served, pace, before, bill, purse: (
                came > served and pace >= before and bill <= purse
            ),
            "productivity": lambda w, came, served, pace, before, bill, purse: (
                came <= served and pace < before and bill <= purse
            ),
            "cash_budget": lambda w, came, served, pace, before, bill, purse: (
                came <= served and pace >= before and bill > purse
            ),
        },
        answers={
            "order_for_target": lambda p, spare: p.high - p.stock_gifts + spare,
            "revenue_missed": lambda p, held: p.high * p.tag - held * p.tag,
        },
    ),
    "red_labels": Oracle(
        happened=lambda w: w.stock("gifts") > 0.3 * w.plan.demand["gift_buyers"],
        given={
            "cost": lambda w: w.cost("gifts"),
            "tag": lambda w: w.price("gifts"),
            "plain": lambda w: hoped_for(w, "gift_buyers"),
        },
        told=lambda w: [w.stock("gifts"), w.page.plain * w.page.tag, w.page.eager * sale(w.page)],
        causes={
            "sale_price_below": lambda w, mark: sale(w.page) < mark,
            "takes_half_the_margin": lambda w: sale(w.page) - w.page.cost < margin(w.page) / 2,
            "revenue_rises": lambda w: w.page.eager * (1 - w.page.cut) > w.page.plain,
            "regulars_gain": lambda w, mark: w.page.plain * (w.page.tag - sale(w.page)) > mark,
            "few_more_sales": lambda w, mark: w.page.eager < w.page.plain + mark,
            "worth_on_the_books": lambda w, unsold, mark: unsold * w.cost("gifts") > mark,
        },
        needs={
            "capacity": lambda w, staff, bank, tags: bank < staff > tags,
            "cash_budget": lambda w, staff, bank, tags: staff < bank > tags,
            "psychological_price": lambda w, staff, bank, tags: staff < tags > bank,
        },
        answers={
            "margin_left": lambda p, cut: margin(p) - cut * p.tag,
            "takings": lambda p, gone: gone * sale(p),
        },
    ),
    "report_card": Oracle(
        happened=lambda w: w.last.income > 0,
        given={
            "revenue": lambda w: w.last.revenue,
            "spent": spent,
            "staff": lambda w: (w.last.moved("64"), w.last.opening["headcount"]),
            "customers": lambda w: (w.last.demand, w.last.unmet),
        },
        told=lambda w: [w.last.income],
        causes={
            "profit_above": lambda w, mark: w.last.income > mark,
            "loss_above": lambda w, mark: w.last.income < -mark,
            "served_many": lambda w, mark: w.last.served > mark,
            "sales_per_head": lambda w, mark: w.last.revenue > mark * w.page.staff[1],
            "staff_share": lambda w, mark: w.last.moved("64") < mark * spent(w),
            "others_share": lambda w, mark: spent(w) - w.last.moved("64") > mark,
            "keeps_a_share": lambda w, mark: w.last.income > mark * w.last.revenue,
        },
        needs={
            "productivity": lambda w, pace, new_pace, red, new_red, needed, new_needed: (
                new_pace < pace and new_red < red and new_needed < needed
            ),
            "cash_budget": lambda w, pace, new_pace, red, new_red, needed, new_needed: (
                new_pace > pace and new_red > red and new_needed < needed
            ),
            "break_even": lambda w, pace, new_pace, red, new_red, needed, new_needed: (
                new_pace > pace and new_red < red and new_needed > needed
            ),
        },
        answers={"sales_for_profit": lambda p, wanted: p.spent + wanted},
    ),
}
