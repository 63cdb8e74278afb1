"""For each thing that one of NOVA's situations says of a team, how a `Witness` would check it.

Each is under the key that the situation's rules give it. A cause whose truth is a constant, and
which is not here, states a principle of management and says nothing of the team."""

from arena.engine.market.customers import trend
from arena.engine.market.events import effects_of
from arena.engine.state import Occurrence
from pedagogy.tests.witness import STABLE, numbers_in

EQUITY = ("10", "11", "12", "6", "7")
CYCLE = ("3", "4")


def unit_margin(w):
    return w.shown("next_price") - w.shown("next_unit_cost")


def threshold(w):
    return w.shown("next_fixed_costs") / unit_margin(w)


def break_even_units(close):
    return close.fixed * close.sold / close.margin


def market(w, close):
    setup, number = w.game.rules.setup, close.played.position.round_number
    effects = effects_of(setup, [Occurrence(*each) for each in close.events], number)
    return sum(trend(setup, key, number, effects) for key in w.economy.segments)


def lacks_room(w):
    batch = max(1, float(f"{0.15 * w.shown('next_capacity'):.2g}"))
    return w.shown("next_demand") + batch > w.shown("next_capacity") + w.last.stock


def total_income(w):
    return sum(close.income for close in w.past)


def crossed(w):
    prices = (each.price for s in w.economy.segments.values() for each in s.thresholds)
    return max(price for price in prices if w.earlier.price < price <= w.last.price)


def incident_cost(w):
    return max(w.last.posted(f"event.{key}", "658") for key in w.economy.events)


def terms(w, segment):
    return w.economy.segments[segment].payment_days


def supplier_days(w):
    key = w.last.decision.get("supplier", "usual")
    return w.economy.suppliers[key].payment_days


def was_forced(w):
    return w.last.posted("forced_factoring", "512") or w.last.posted("rescue_credit", "512")


def is_on_course_for_a_crunch(w):
    """On the team's own forecast, at the price that the story names."""
    projected = w.turn.known
    story_revenue = numbers_in(w.question.story)[1]
    return (
        abs(story_revenue - w.last.revenue) <= 50
        and projected["next_net_income"] > 0
        and projected["next_net_cash"] < w.now("5")
    )


def suggested_plan_pays(w):
    return w.shown("next_sold") > threshold(w)


STORIES = {
    "first_price": suggested_plan_pays,
    "first_price.otherwise": lambda w: w.shown("next_sold") < 1.1 * threshold(w),
    "price_war": lambda w: min(w.last.rival_prices) < w.last.price,
    "price_war.otherwise": lambda w: min(w.last.rival_prices) > w.last.price - 100,
    "key_account": lacks_room,
    "key_account.otherwise": lambda w: not lacks_room(w),
    "cash_crunch": is_on_course_for_a_crunch,
    "cash_crunch.otherwise": lambda w: abs(numbers_in(w.question.story)[0] - w.now("5")) <= 50,
    "machine_offer": lambda w: w.last.unmet and w.last.launched > 0.94 * w.last.capacity,
    "machine_offer.otherwise": lambda w: numbers_in(w.question.story)[1] == w.last.sold,
    "handover": lambda w: total_income(w) > 0,
    "handover.otherwise": lambda w: total_income(w) <= 0,
    "bank_steps_in": lambda w: was_forced(w) > 0,
    "below_break_even": lambda w: 0 < w.last.margin < w.last.fixed,
    "dormant_stock": lambda w: w.last.stock > w.last.opening_stock and not w.last.unmet,
    "forecast_missed": lambda w: abs(w.last.demand / w.last.decision["expected_sales"] - 1) > 0.1,
    "idle_workshop": lambda w: w.last.launched < 0.7 * w.last.capacity,
    "incident": lambda w: abs(incident_cost(w) - w.shown("incident_loss")) <= 50,
    "new_debt": lambda w: w.last.moved("164") < 0,
    "profit_without_cash": lambda w: w.last.income > 0 > w.now("5"),
    "saturated_workshop": lambda w: w.last.unmet and w.last.launched > 0.97 * w.last.capacity,
    "selling_at_a_loss": lambda w: w.last.margin < 0,
    "stock_out": lambda w: w.last.unmet and w.last.launched < w.last.capacity,
    "thin_safety_margin": lambda w: 0 < w.last.operating < 0.15 * w.last.margin,
    "threshold_crossed": lambda w: crossed(w) > 0,
}

CAUSES = {
    "first_price": {
        "loss_without_sales": lambda w: w.coming.had(production=0).income < 0,
        "stopping_ends_costs": lambda w: not w.coming.had(production=0).moved("6"),
        "each_sale_contributes": lambda w: unit_margin(w) > 0,
        "margin_assures_profit": lambda w: w.coming.had(production=10).income > 0,
        "lower_price_needs_more_sales": lambda w: unit_margin(w) > 0,
        "full_workshop_falls_short": lambda w: threshold(w) > w.shown("next_capacity"),
        "capacity_reaches_break_even": lambda w: threshold(w) <= w.shown("next_capacity"),
        "marketing_raises_break_even": lambda w: (
            w.coming.had(marketing=w.coming.decision["marketing"] + 10**5).moved("623")
            > w.coming.moved("623")
        ),
    },
    "price_war": {
        "dearer_than_rivals": lambda w: w.last.price > w.last.rival_price,
        "cheaper_than_rivals": lambda w: w.last.price < w.last.rival_price,
        "missed_sales": lambda w: w.last.unmet > 0,
        "served_everyone": lambda w: w.last.unmet == 0,
        "cut_shrinks_margin": lambda w: (
            w.shown("next_price") > 1.5 * (w.shown("next_price") - w.shown("next_unit_cost"))
        ),
        "equal_volume_compensates": lambda w: (
            1.05 * (0.95 * w.shown("next_price") - w.shown("next_unit_cost"))
            >= w.shown("next_price") - w.shown("next_unit_cost")
        ),
        "round_prices_matter": lambda w: any(s.thresholds for s in w.economy.segments.values()),
    },
    "key_account": {
        "fixed_costs_paid_anyway": lambda w: w.coming.moved(("613", "641")) > 0,
        "batch_displaces_customers": lacks_room,
        "batch_fits": lambda w: not lacks_room(w),
        "chain_pays_at_once": lambda w: terms(w, "key_account") == terms(w, "students"),
        "chain_needs_funding": lambda w: terms(w, "key_account") > supplier_days(w),
        "displaced_margin_is_a_cost": lambda w: unit_margin(w) > 0,
    },
    "cash_crunch": {
        "customer_pays_after_supplier": lambda w: terms(w, "key_account") > supplier_days(w),
        "receivables_grow": lambda w: terms(w, "key_account") > 0,
        "price_below_variable_cost": lambda w: (
            w.shown("next_price") * w.coming.launched < w.coming.moved(("601", "606"))
        ),
        "consumers_buy_on_credit": lambda w: (
            w.last.posted(("sales", "segment.students"), "411") > 0
        ),
        "repayment_exceeds_expense": lambda w: w.coming.debits("16") > 0,
        "opened_overdrawn": lambda w: w.now("5") < 0,
    },
    "machine_offer": {
        "materials_cut_margin": lambda w: (
            w.shown("next_materials") > w.shown("next_usual_materials")
        ),
        "demand_above_capacity": lambda w: w.shown("next_demand") > w.shown("next_capacity"),
        "capacity_suffices": lambda w: w.shown("next_demand") <= w.shown("next_capacity"),
        "cash_pays_machine": lambda w: w.now("5") >= w.economy.workshop.machine.cost,
    },
    "handover": {
        "equity_rose": lambda w: w.now(EQUITY) < w.past[0].before(EQUITY),
        "equity_fell": lambda w: w.now(EQUITY) > w.past[0].before(EQUITY),
        "demand_well_served": lambda w: sum(9 * c.demand - 10 * c.served for c in w.past) < 0,
        "debt_above_equity": lambda w: w.now("16") < w.now(EQUITY),
        "cash_positive": lambda w: w.now("5") > 0,
    },
    "bank_steps_in": {
        "made_a_loss": lambda w: w.last.operating < 0,
        "stock_grew": lambda w: w.last.moved("3") > 0,
        "receivables_grew": lambda w: w.last.moved("41") > w.last.posted("forced_factoring", "41"),
        "instalments_fell_due": lambda w: w.last.debits("164") > 0,
        "opened_overdrawn": lambda w: w.last.before("5") < 0,
        "paid_dividends": lambda w: w.last.debits("457") > 0,
        "consumers_paid_late": lambda w: w.last.posted(("sales", "segment.students"), "411") > 0,
    },
    "below_break_even": {
        "margin_below_fixed_costs": lambda w: w.last.margin < w.last.fixed,
        "price_below_variable_cost": lambda w: w.last.revenue < w.last.variable,
        "unmet_demand_would_do": lambda w: (
            w.last.margin * (w.last.sold + w.last.unmet) / w.last.sold > w.last.fixed
        ),
        "full_workshop_falls_short": lambda w: break_even_units(w.last) > w.last.capacity,
        "dearer_than_rivals": lambda w: (
            w.last.price > w.last.rival_price
            and w.last.had(price=round(w.last.rival_price)).demand > w.last.demand
        ),
        "fixed_costs_rose": lambda w: w.last.fixed > w.earlier.fixed,
        "fixed_costs_stayed": lambda w: (
            w.last.had(production=0).moved("641") == w.last.moved("641")
        ),
        "too_few_sales": lambda w: w.last.sold < break_even_units(w.last),
    },
    "dormant_stock": {
        "made_too_many": lambda w: w.last.produced > w.last.demand + w.last.special,
        "forecast_too_high": lambda w: w.last.decision["expected_sales"] > w.last.demand,
        "dearer_than_rivals": lambda w: w.last.price > w.last.rival_price,
        "stock_adds_bfr": lambda w: w.now("3") > 0,
        "unsold_are_expensed": lambda w: w.now("3") == 0,
        "storage_is_free": lambda w: (
            w.last.had(production=0, subcontracting=0).moved("613") == w.last.moved("613")
        ),
    },
    "forecast_missed": {
        "price_differed": lambda w: w.last.revenue != w.last.sold * w.last.price,
        "dearer_than_rivals": lambda w: w.last.price > w.last.rival_price,
        "stock_capped_sales": lambda w: w.last.unmet > 0 and not w.last.stock,
        "market_rose": lambda w: market(w, w.last) > market(w, w.earlier),
        "forecast_draws_customers": lambda w: (
            w.last.had(expected_sales=99_000).demand > w.last.demand
        ),
        "production_draws_customers": lambda w: (
            w.last.had(production=99_000).demand > w.last.demand
        ),
    },
    "idle_workshop": {
        "small_plan": lambda w: w.last.decision["production"] < 0.7 * w.last.capacity,
        "staff_fell_short": lambda w: w.last.launched < w.last.decision["production"],
        "wages_are_variable": lambda w: (
            w.last.had(production=99_000).moved("641") > w.last.moved("641")
        ),
        "unit_fixed_cost_rose": lambda w: (
            (full := w.last.had(production=99_000)).fixed / full.launched
            < w.last.fixed / w.last.launched
        ),
        "sold_from_stock": lambda w: w.last.sold > w.last.produced,
        "making_more_sells_more": lambda w: w.last.had(production=99_000).sold > w.last.sold,
        "hiring_was_needed": lambda w: w.last.decision["production"] > w.last.labour,
        "paid_idle_time": lambda w: w.last.launched < w.last.labour,
    },
    "incident": {
        "insurance_paid": lambda w: w.last.moved("7587") < 0,
        "incident_caused_loss": lambda w: (
            w.last.operating < 0 <= w.last.operating + incident_cost(w) + w.last.moved("7587")
        ),
        "wear_raised_risk": lambda w: w.last.opening["strengths"]["availability"] < 0.99,
    },
    "new_debt": {
        "loan_adds_frng": lambda w: (
            w.last.had(borrowing=0, machines=0).after(STABLE) > w.last.had(machines=0).after(STABLE)
        ),
        "loan_is_income": lambda w: w.last.had(borrowing=0).moved("70") != w.last.moved("70"),
        "return_above_interest": lambda w: (
            w.last.operating * 360 / w.days / -w.now((*EQUITY, "16")) > w.shown("loan_rate")
        ),
        "debt_above_equity": lambda w: w.now("16") < w.now(EQUITY),
    },
    "profit_without_cash": {
        "receivables_grew": lambda w: w.last.unaided.moved("41") > 0,
        "stock_grew": lambda w: w.last.moved("3") > 0,
        "bfr_grew": lambda w: w.last.unaided.moved(CYCLE) > 0,
        "bought_machines": lambda w: w.last.moved("21") > 0,
        "made_a_loss": lambda w: w.last.income < 0,
        "payables_fell": lambda w: w.last.moved("40") > 0,
        "frng_fell": lambda w: w.last.unaided.moved(STABLE) > 0,
        "loan_repaid": lambda w: w.last.debits("16") > 0,
    },
    "saturated_workshop": {
        "machines_limited": lambda w: w.last.machines < w.last.labour,
        "staff_limited": lambda w: w.last.labour < w.last.machines,
        "advertising_sells_more": lambda w: w.last.had(marketing=5 * 10**6).sold > w.last.sold,
        "higher_price_keeps_sales": lambda w: (
            w.last.had(price=w.last.price + 5).sold == w.last.sold
        ),
        "strain_raised_scrap": lambda w: (
            w.last.had(production=w.last.capacity // 2).supply["scrap_rate"]
            < w.last.supply["scrap_rate"]
        ),
        "wear_cut_capacity": lambda w: w.company["strengths"]["availability"] < 0.99,
        "bigger_plan_suffices": lambda w: not w.last.had(production=99_000).unmet,
    },
    "selling_at_a_loss": {
        "price_below_variable_cost": lambda w: w.last.revenue < w.last.variable,
        "no_contribution": lambda w: w.last.margin <= 0,
        "too_few_sales": lambda w: w.last.had(production=99_000).operating >= 0,
        "profit_without_fixed_costs": lambda w: w.last.margin > 0,
        "loss_above_fixed_costs": lambda w: -w.last.operating > w.last.fixed,
        "refusals_would_help": lambda w: w.last.price * w.last.sold > w.last.variable,
    },
    "stock_out": {
        "made_too_few": lambda w: w.last.launched < w.last.demand,
        "workshop_full": lambda w: w.last.launched == w.last.capacity,
        "demand_above_forecast": lambda w: w.last.demand > w.last.decision["expected_sales"],
        "special_order_first": lambda w: w.last.special > 0,
        "scrap_explains_it": lambda w: w.last.scrapped >= w.last.unmet,
        "market_rose": lambda w: market(w, w.last) > market(w, w.earlier),
        "opening_stock_fell_short": lambda w: w.last.unmet > 0,
        "capacity_to_spare": lambda w: w.last.had(production=99_000).launched > w.last.launched,
        "supplier_refused": lambda w: w.last.launched < w.last.decision["production"],
    },
    "thin_safety_margin": {
        "fixed_costs_absorb_margin": lambda w: w.last.fixed > 0.8 * w.last.margin,
        "small_drop_makes_loss": lambda w: 0.95 * w.last.margin < w.last.fixed,
        "price_weighs_more": lambda w: w.last.variable > 0,
        "early_break_even": lambda w: w.last.fixed <= w.last.margin / 2,
        "cost_rise_wipes_profit": lambda w: w.last.revenue - 1.03 * w.last.variable <= w.last.fixed,
    },
    "threshold_crossed": {
        "reached_threshold": lambda w: crossed(w) > 0,
        "rivals_cut_prices": lambda w: w.last.rival_price < w.earlier.rival_price,
        "marketing_cut": lambda w: w.last.moved("623") < w.earlier.moved("623"),
        "loyal_customers_pay_more": lambda w: w.last.price > w.earlier.price,
        "rise_cut_appeal": lambda w: w.last.had(price=w.earlier.price).demand > w.last.demand,
        "just_below_sells_more": lambda w: w.last.had(price=crossed(w) - 10).demand > w.last.demand,
    },
}

# The figures beside a story, by key. A pair is « before → after ».
GIVEN = {
    "price": lambda w: w.last.price,
    "price_and_rival_price": lambda w: (w.last.price, w.last.rival_price),
    "prev_price_and_price": lambda w: (w.earlier.price, w.last.price),
    "rival_price": lambda w: w.last.rival_price,
    "unit_price": lambda w: w.last.revenue / w.last.sold,
    "unit_cost": lambda w: w.last.variable / w.last.sold,
    "unit_margin": lambda w: w.last.margin / w.last.sold,
    "total_demand": lambda w: sum(close.demand for close in w.past),
    "total_unmet": lambda w: sum(close.unmet for close in w.past),
    "expected_sales": lambda w: w.last.decision["expected_sales"],
    "sold": lambda w: w.last.sold,
    "demand_and_unmet": lambda w: w.last.served,
    "produced": lambda w: w.last.produced,
    "launched": lambda w: w.last.launched,
    "machine_limit": lambda w: w.last.machines,
    "labour_limit": lambda w: w.last.labour,
    "prev_headcount": lambda w: w.last.opening["headcount"],
    "scrapped": lambda w: w.last.scrapped,
    "prev_stock_units": lambda w: w.last.opening_stock,
    "stock_units": lambda w: w.last.stock,
    "total_revenue": lambda w: sum(close.revenue for close in w.past),
    "variable_costs": lambda w: w.last.variable,
    "operating_result": lambda w: w.last.operating,
    "net_income": lambda w: w.last.income,
    "total_net_income": total_income,
    "opening_equity": lambda w: -w.past[0].before(EQUITY),
    "equity": lambda w: -w.now(EQUITY),
    "opening_debt": lambda w: -w.past[0].before("16"),
    "debt": lambda w: -w.now("16"),
    "prev_payables_and_payables": lambda w: (-w.last.before("40"), -w.now("40")),
    "prev_receivables_and_unaided_receivables": lambda w: (
        w.last.before("41"),
        w.last.unaided.after("41"),
    ),
    "prev_frng_and_unaided_frng": lambda w: (-w.last.before(STABLE), -w.last.unaided.after(STABLE)),
    "prev_bfr_and_unaided_bfr": lambda w: (w.last.before(CYCLE), w.last.unaided.after(CYCLE)),
    "prev_net_cash_and_unaided_net_cash": lambda w: (w.last.before("5"), w.last.unaided.after("5")),
    "net_cash": lambda w: w.now("5"),
    "frng": lambda w: -w.now(STABLE),
    "bfr": lambda w: w.now(CYCLE),
    "forced_factoring": lambda w: -w.last.posted("forced_factoring", "41"),
    "rescue_credit": lambda w: w.last.posted("rescue_credit", "512"),
    "next_supplier_days": supplier_days,
}
