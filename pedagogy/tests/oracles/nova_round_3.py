"""NOVA's scripts for round 3."""

from pedagogy.tests.oracles.nova_claims import LINES, margin, only_flaw, rough, says
from pedagogy.tests.oracles.oracle import Oracle


def machines(w):
    return w.game.rules.setup.flow(w.company["capacity"])


def room(w):
    """A company with no staff left reasons on its machines."""
    return w.plan.capacity or machines(w)


def demand(w):
    return sum(w.plan.demand.values())


GIVEN = LINES | {
    "room": room,
    "regulars": lambda w: rough(demand(w) - w.plan.demand["key_account"]),
    "usual": lambda w: min(demand(w), room(w)),
    "net_price": LINES["next_price"],
    "net_cost": LINES["next_unit_cost"],
    "vat_rate": lambda w: w.economy.tax.vat_rate,
    "storage_cost": lambda w: w.game.rules.setup.flow(w.economy.products["speaker"].storage_cost),
}


def full_cost(p, volume):
    return (volume * p.next_unit_cost + p.next_fixed_costs) / volume


def made(p):
    return min(p.order + p.regulars, p.next_capacity)


def gain_of_lot(p):
    kept = min(p.usual, p.room - p.lot)
    return p.lot * (p.offer - p.next_unit_cost) + (kept - p.usual) * margin(p)


def net_offer(p):
    return p.gross_offer / (1 + p.vat_rate)


def gain_after_vat(p):
    sales = p.lot * (net_offer(p) - p.ousted * p.net_price)
    return sales - p.lot * (1 - p.ousted) * p.net_cost


def vat_due(p):
    return p.lot * (p.gross_offer - net_offer(p) - p.vat_rate * p.net_cost)


def told_of_the_lot(w):
    p, days = w.page, w.term("key_account")
    if w.level <= 2:
        return [days, p.order + p.regulars]
    if w.level <= 4:
        return [days, full_cost(p, p.usual), gain_of_lot(p)]
    return [days, net_offer(p), gain_after_vat(p), vat_due(p)]


def obstacle_is(model):
    def check(w, lot, bid, spare, funds, least):
        cost, vat = w.cost("speaker"), w.economy.tax.vat_rate
        obstacles = {"capacity": lot > spare, "relevant_costs": cost < bid < least}
        obstacles["cash_budget"] = lot * cost > funds
        # Counting the VAT to be laid out must not change the answer.
        assert obstacles["cash_budget"] == (lot * (cost + vat * bid) > funds)
        return [key for key, is_met in obstacles.items() if is_met] == [model]

    return check


def most(p):
    return min(p.assembly, p.testing, p.packing)


def told_of_the_benches(w):
    assert most(w.page) == w.plan.capacity
    return [w.plan.capacity, w.page.orders - w.plan.capacity]


def flaw_is(model):
    return lambda w, goal, capacity, buyers, threshold: (
        (capacity, threshold) == (w.plan.capacity, rough(w.plan.fixed / LINES["margin"](w)))
        and only_flaw(goal, capacity, buyers, threshold) == model
    )


def with_help(p, boost):
    slowest, *others = sorted([p.assembly, p.testing, p.packing])
    return min(slowest + boost, *others)


def told_of_the_stock(w):
    p = w.page
    costs = [full_cost(p, p.base), full_cost(p, p.room)]
    return [w.term("key_account"), p.room - p.base, p.peak - p.room, *costs]


def billed(p):
    return p.volume * p.net_price * (1 - p.rebate)


def owed(p):
    return billed(p) * (1 + p.vat_rate)


def contract(p):
    return billed(p) - p.volume * p.net_cost - p.listing


def margin_cut(p):
    return 1 - (contract(p) + p.listing) / (p.volume * (p.net_price - p.net_cost))


def interest(p, days):
    return owed(p) * p.funding * days / 360


def told_of_the_terms(w):
    p = w.page
    return [margin_cut(p), contract(p), owed(p), owed(p) - billed(p), interest(p, p.delay)]


def chain_is_coming(w):
    return w.economy.segments["key_account"].season[2] > 0


ORACLES = {
    "key_account": Oracle(
        happened=chain_is_coming,
        given=GIVEN | {"lot": lambda w: rough(0.15 * machines(w)) if w.level > 4 else w.page.lot},
        told=told_of_the_lot,
        causes={
            "wanted": says(lambda p: p.order + p.regulars),
            "someone_goes_without": lambda w: made(w.page) - w.page.order < w.page.regulars,
            "left": says(lambda p: p.next_capacity - p.order),
            "staff_are_upset": lambda w, limit: made(w.page) > limit,
            "supplier_is_pleased": lambda w, hope: made(w.page) >= hope,
            "owners_are_pleased": lambda w, wish: w.page.order * w.page.next_price >= wish,
            "full_cost": says(lambda p: full_cost(p, p.usual)),
            "fixed_share": says(lambda p: p.next_fixed_costs / min(p.room, p.usual + p.lot)),
            "batch_displaces_customers": lambda w: w.page.lot > w.page.room - w.page.usual,
            "load": says(lambda p: (p.usual + p.lot) / p.room),
            "batch_pays": lambda w: gain_of_lot(w.page) > 0,
            "lot_costs": says(lambda p: p.lot * p.next_unit_cost),
            "lost_by_refusal": says(margin),
            "net_offer": says(net_offer),
            "lot_margin": says(lambda p: p.lot * (net_offer(p) - p.net_cost)),
            "vat_on_lot": says(lambda p: p.lot * (p.gross_offer - net_offer(p))),
            "vat_due": says(vat_due),
            "owed": says(lambda p: p.lot * p.gross_offer),
            "batch_pays_after_vat": lambda w: gain_after_vat(w.page) > 0,
            "margin_given_up": says(lambda p: p.lot * p.ousted * (p.net_price - p.net_cost)),
        },
        needs={key: obstacle_is(key) for key in ("capacity", "cash_budget", "relevant_costs")},
        answers={
            "turned_away": lambda p, order: p.regulars - (p.next_capacity - order),
            "room_at_a_fair_pace": lambda p, pace: pace * p.next_capacity,
            "result_change": lambda p, lot, price, share: (
                lot * (price - share * p.next_price - (1 - share) * p.next_unit_cost)
            ),
            "full_cost_at_load": lambda p, load: full_cost(p, load * p.room),
            "floor_price": lambda p, share: (
                (share * p.net_price + (1 - share) * p.net_cost) * (1 + p.vat_rate)
            ),
            "cash_laid_out": lambda p, size: (
                size * (p.net_cost * (1 + p.vat_rate) + vat_due(p) / p.lot)
            ),
        },
    ),
    "slowest_bench": Oracle(
        happened=chain_is_coming,
        given=GIVEN,
        told=told_of_the_benches,
        causes={
            "most": lambda w, said: said == w.plan.capacity,
            "missing": lambda w, said: said == w.page.orders - w.plan.capacity,
            "packers_are_swamped": lambda w: w.page.orders > w.page.packing,
            "testers_wait": lambda w: w.page.testing > w.page.assembly,
            "left": lambda w, chain, said: chain + said == w.plan.capacity,
            "owners_get_their_sales": lambda w, wish: min(w.page.orders, most(w.page)) >= wish,
        },
        needs={model: flaw_is(model) for model in ("capacity", "break_even", "elasticity")},
        answers={
            "capacity_with_help": with_help,
            "sales_lost": lambda p, each: each * (p.orders - most(p)),
        },
    ),
    "stock_ahead": Oracle(
        happened=lambda w: (
            w.economy.segments["key_account"].season[3]
            > 2 * w.economy.segments["key_account"].season[2]
        ),
        given=GIVEN | {"base": lambda w: min(w.page.base, demand(w))},
        told=told_of_the_stock,
        causes={
            "cost_now": says(lambda p: full_cost(p, p.base)),
            "cost_if_full": says(lambda p: full_cost(p, p.room)),
            "shortfall": says(lambda p: p.peak - p.room),
            "stock_is_enough": lambda w: w.page.base + w.page.peak <= 2 * w.page.room,
            "outlay": says(lambda p: (p.room - p.base) * (p.next_unit_cost + p.storage_cost)),
            "saved_sale": says(lambda p: margin(p) - p.storage_cost),
        },
        answers={"cost_with_some_stock": lambda p, ahead: full_cost(p, p.base + ahead)},
    ),
    "chain_terms": Oracle(
        happened=chain_is_coming,
        given=GIVEN,
        told=told_of_the_terms,
        causes={
            "margin_cut": says(margin_cut),
            "vat_billed": says(lambda p: owed(p) - billed(p)),
            "owed": says(owed),
            "waiting_cost": says(lambda p: interest(p, p.delay)),
            "sales_for_listing": says(lambda p: p.volume * p.listing / (contract(p) + p.listing)),
            "contract_beats_retail": lambda w, sales: (
                contract(w.page) > sales * (w.page.net_price - w.page.net_cost)
            ),
        },
        answers={
            "highest_rebate": lambda p, share: (
                p.rebate
                + (contract(p) / p.volume - share * (p.net_price - p.net_cost)) / p.net_price
            ),
            "left_after_funding": lambda p, days: contract(p) - interest(p, days),
        },
    ),
}
