"""NOVA Groupe's scripts for rounds 5 to 8."""

from pedagogy.tests.oracles.group_claims import (
    TERMS,
    always,
    centre,
    claims,
    delivered_cost,
    dollar,
    made_for,
    on_page,
    told,
)
from pedagogy.tests.oracles.nova_claims import rough
from pedagogy.tests.oracles.oracle import Oracle


def components_are_dear(w):
    return w.outlook.effects["materials_cost"] > 1


def pop_margin(p, rise):
    return (
        p.pop_price - p.other_costs - p.next_usual_materials - round(p.next_usual_materials * rise)
    )


def squeeze(p):
    return pop_margin(p, 0) - pop_margin(p, p.rise)


def passed_on(p):
    return (p.volume - p.lost * p.volume) * pop_margin(p, 0)


def standard(p):
    return p.made * p.norm * p.component_price


def price_gap(p):
    return p.used * p.paid - p.used * p.component_price


def usage_gap(p):
    return p.used * p.component_price - standard(p)


def pop_leaves(p):
    return p.volume * p.pop_margin - p.own_costs


def workshop_cost(p, hours):
    return p.fixed + hours * p.hourly_cost_assembly


def normal_hour(p):
    return workshop_cost(p, p.normal) / p.normal


def real_hour(p):
    return workshop_cost(p, p.worked) / p.worked


def idle(p):
    return p.worked * (real_hour(p) - normal_hour(p))


def hour_at_assembly(w):
    steps, listed = w.outlook.company.shops["assembly"].automation, w.economy.workshops["assembly"]
    return listed.hourly_cost * (1 - w.economy.plant.automation_saving) ** steps


def book(p):
    return p.volume * p.cost


def cleared(p):
    return p.volume * p.resale - p.volume * p.carriage_france_direct


def exported(p):
    return p.shelf_price - p.cut * p.shelf_price - p.next_cost_go - p.carriage_germany_retail


def contract(p):
    return p.volume * exported(p) - p.own_costs


def if_full(p):
    return p.volume * (exported(p) - p.go_margin) - p.own_costs


def in_euros(p, rate, cover=0):
    """The contract's margin."""
    return p.dollars * (cover * p.forward + (1 - cover) * rate) - p.costs


def expected_rate(p):
    return p.high - p.odds * (p.high - p.low)


def added(p):
    return p.sales - p.bought


def cash_change(p):
    """By the direct method: all that comes in, less all that goes out."""
    return p.income + p.wear + p.borrowed + p.more_payables - p.invested - p.repaid - p.more_assets


def bfr_change(p):
    return p.more_assets - p.more_payables


def frng_change(p):
    return cash_change(p) + bfr_change(p)


ORACLES = {
    "dear_components": Oracle(
        happened=components_are_dear,
        given=TERMS
        | {
            "next_usual_materials": lambda w: (
                made_for(w, "pop")[0] / w.outlook.effects["materials_cost"]
            ),
            "other_costs": lambda w: delivered_cost(w, "pop") - round(made_for(w, "pop")[0]),
        },
        told=told(
            lambda p: pop_margin(p, 0),
            lambda p: pop_margin(p, p.rise),
            lambda p: p.volume * pop_margin(p, p.rise),
            passed_on,
        ),
        causes=claims(
            new_margin=lambda p: pop_margin(p, p.rise),
            margin_fall=lambda p: 1 - pop_margin(p, p.rise) / pop_margin(p, 0),
            total_loss=lambda p: p.volume * squeeze(p),
            price_rise=lambda p: squeeze(p) / p.pop_price,
            volume_needed=lambda p: p.volume * (1 + squeeze(p) / pop_margin(p, p.rise)),
        )
        | on_page(passing_on_pays=lambda p: passed_on(p) > p.volume * pop_margin(p, p.rise)),
        answers={
            "halfway": lambda p, more, lost: (pop_margin(p, p.rise) + more) * p.volume * (1 - lost)
        },
    ),
    "standard_costs": Oracle(
        happened=components_are_dear,
        given=TERMS,
        told=told(standard, price_gap, usage_gap, lambda p: price_gap(p) + usage_gap(p)),
        causes=claims(
            allowed_cost=standard,
            whole_gap=lambda p: price_gap(p) + usage_gap(p),
            price_gap=price_gap,
            usage_gap=usage_gap,
            volume_gap=lambda p: standard(p) * (1 - p.planned / p.made),
        )
        | on_page(price_weighs_more=lambda p: price_gap(p) > usage_gap(p)),
        answers={
            "other_supplier": lambda p, price, waste: (
                standard(p) * (price / p.component_price * (1 + waste) - 1)
            )
        },
    ),
    "drop_a_product": Oracle(
        happened=always,
        given=TERMS,
        told=told(pop_leaves, lambda p: pop_leaves(p) - p.share * p.common),
        causes=claims(
            own_margin=pop_leaves,
            full_result=lambda p: pop_leaves(p) - p.share * p.common,
            unit_fixed=lambda p: p.pop_margin - (pop_leaves(p) - p.share * p.common) / p.volume,
            threshold=lambda p: p.volume - pop_leaves(p) / p.pop_margin,
            burden=lambda p: p.common,
        )
        | on_page(stopping_pays=lambda p: pop_leaves(p) < 0),
        answers={
            "with_transfers": lambda p, kept, margin: kept * p.volume * margin - pop_leaves(p)
        },
    ),
    "slack_year": Oracle(
        happened=lambda w: w.page.worked < w.page.normal,
        given=TERMS
        | {
            "fixed": lambda w: rough(sum(centre(w, "assembly").fixed.values())),
            "normal": lambda w: rough(centre(w, "assembly").normal),
            "hourly_cost_assembly": hour_at_assembly,
        },
        told=told(real_hour, normal_hour, idle),
        causes=claims(
            absorbed=lambda p: p.fixed - idle(p),
            real_hour=real_hour,
            normal_hour=normal_hour,
            idle_charge=idle,
            in_stock=lambda p: normal_hour(p) / 60 * p.go_minutes,
        )
        | on_page(
            letting_pays=lambda p: (
                p.bid > workshop_cost(p, p.worked + 1) - workshop_cost(p, p.worked)
            )
        ),
        answers={
            "idle_after_plan": lambda p, cut, more: (
                (1 - cut) * (idle(p) - more * p.fixed / p.normal)
            )
        },
    ),
    "slow_stock": Oracle(
        happened=lambda w: cleared(w.page) < book(w.page),
        given=TERMS,
        told=told(book, cleared, lambda p: book(p) - cleared(p)),
        causes=claims(
            book=book,
            clearing=cleared,
            loss=lambda p: book(p) - cleared(p),
            loss_share=lambda p: 1 - cleared(p) / book(p),
            dealer_result=lambda p: p.volume * p.bid - book(p),
        )
        | on_page(dealer_is_better=lambda p: p.volume * p.bid > cleared(p)),
        answers={"partly_scrapped": lambda p, lost: book(p) - cleared(p) + lost * cleared(p)},
    ),
    "german_chain": Oracle(
        happened=lambda w: "entry.germany" in w.game.rules.setup.open_names,
        given=TERMS,
        told=told(exported, contract, if_full),
        causes=claims(
            billed=lambda p: p.volume * p.shelf_price * (1 - p.cut),
            export_margin=exported,
            own_margin=contract,
            threshold=lambda p: p.volume - contract(p) / exported(p),
            if_full=if_full,
        )
        | on_page(signing_pays=lambda p: contract(p) > 0),
        answers={
            "lowest_price": lambda p, target: (
                p.shelf_price + (target - contract(p)) / (p.volume * (1 - p.cut))
            )
        },
    ),
    "dollar_contract": Oracle(
        happened=lambda w: "hedge.usa" in w.game.rules.setup.open_names,
        given={"spot": lambda w: dollar(w, w.company)},
        told=told(lambda p: in_euros(p, p.spot), lambda p: in_euros(p, p.low), expected_rate),
        causes=claims(
            own_margin=lambda p: in_euros(p, p.spot),
            low_margin=lambda p: in_euros(p, p.low),
            hedge_gain=lambda p: in_euros(p, p.low, p.cover) - in_euros(p, p.low),
            regret=lambda p: in_euros(p, p.high) - in_euros(p, p.high, p.cover),
            bearable_fall=lambda p: 1 - p.costs / p.dollars / p.spot,
        )
        | on_page(forward_beats_hope=lambda p: p.forward > expected_rate(p)),
        answers={
            "cover_needed": lambda p, floor: (floor / p.dollars - p.low) / (p.forward - p.low)
        },
    ),
    "annual_reports": Oracle(
        happened=always,
        given={},
        told=told(added, lambda p: p.pay / added(p), lambda p: p.income / p.sales),
        causes=claims(
            growth=lambda p: (p.sales - p.earlier) / p.earlier,
            added=added,
            added_rate=lambda p: 1 - p.bought / p.sales,
            staff_share=lambda p: p.pay / added(p),
            net_rate=lambda p: p.income / p.sales,
        )
        | on_page(meets_the_mark=lambda p: p.income > p.wanted * p.sales),
        answers={
            "staff_share_next": lambda p, dearer, raised: (
                (p.pay + raised * p.pay) / (added(p) - dearer * p.bought)
            )
        },
    ),
    "buyers_plan": Oracle(
        happened=always,
        given={},
        told=told(frng_change, bfr_change, cash_change),
        causes=claims(
            funds=lambda p: p.income + p.wear,
            sources=lambda p: frng_change(p) + p.invested + p.repaid,
            frng_change=frng_change,
            bfr_change=bfr_change,
            self_financed=lambda p: 1 + (frng_change(p) - p.borrowed) / (p.invested + p.repaid),
        )
        | on_page(cash_rises=lambda p: cash_change(p) > 0),
        answers={"loan_needed": lambda p, target: p.borrowed + target - cash_change(p)},
    ),
}
