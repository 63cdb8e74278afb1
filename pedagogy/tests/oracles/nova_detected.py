"""The situations that NOVA detects in a team's results."""

from arena.engine.market.customers import trend
from arena.engine.market.events import effects_of
from arena.engine.state import Occurrence
from pedagogy.tests.oracles.nova_given import GIVEN
from pedagogy.tests.oracles.oracle import CYCLE, EQUITY, Oracle
from pedagogy.tests.witness import STABLE


def break_even_units(close):
    return close.fixed * close.sold / close.margin


def market(w, close):
    setup, number = w.game.rules.setup, close.played.position.round_number
    effects = effects_of(setup, [Occurrence(*each) for each in close.events], number)
    return sum(trend(setup, key, number, effects) for key in w.economy.segments)


def crossed(w):
    prices = (each.price for s in w.economy.segments.values() for each in s.thresholds)
    return max(price for price in prices if w.earlier.price < price <= w.last.price)


def incident_cost(w):
    return max(w.last.posted(f"event.{key}", "658") for key in w.economy.events)


def was_forced(w):
    return w.last.posted("forced_factoring", "512") or w.last.posted("rescue_credit", "512")


ORACLES = {
    "bank_steps_in": Oracle(
        happened=lambda w: was_forced(w) > 0,
        given=GIVEN,
        causes={
            "made_a_loss": lambda w: w.last.operating < 0,
            "stock_grew": lambda w: w.last.moved("3") > 0,
            "receivables_grew": lambda w: (
                w.last.moved("41") > w.last.posted("forced_factoring", "41")
            ),
            "instalments_fell_due": lambda w: w.last.debits("164") > 0,
            "opened_overdrawn": lambda w: w.last.before("5") < 0,
            "paid_dividends": lambda w: w.last.debits("457") > 0,
            "consumers_paid_late": lambda w: (
                w.last.posted(("sales", "segment.students"), "411") > 0
            ),
        },
    ),
    "below_break_even": Oracle(
        happened=lambda w: 0 < w.last.margin < w.last.fixed,
        given=GIVEN,
        causes={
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
    ),
    "dormant_stock": Oracle(
        happened=lambda w: w.last.stock > w.last.opening_stock and not w.last.unmet,
        given=GIVEN,
        causes={
            "made_too_many": lambda w: w.last.produced > w.last.demand + w.last.special,
            "forecast_too_high": lambda w: w.last.decision["expected_sales"] > w.last.demand,
            "dearer_than_rivals": lambda w: w.last.price > w.last.rival_price,
            "stock_adds_bfr": lambda w: w.now("3") > 0,
            "unsold_are_expensed": lambda w: w.now("3") == 0,
            "storage_is_free": lambda w: (
                w.last.had(production=0, subcontracting=0).moved("613") == w.last.moved("613")
            ),
        },
    ),
    "forecast_missed": Oracle(
        happened=lambda w: abs(w.last.demand / w.last.decision["expected_sales"] - 1) > 0.1,
        given=GIVEN,
        causes={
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
    ),
    "idle_workshop": Oracle(
        happened=lambda w: w.last.launched < 0.7 * w.last.capacity,
        given=GIVEN,
        causes={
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
    ),
    "incident": Oracle(
        happened=lambda w: abs(incident_cost(w) - w.shown("incident_loss")) <= 50,
        given=GIVEN,
        causes={
            "insurance_paid": lambda w: w.last.moved("7587") < 0,
            "incident_caused_loss": lambda w: (
                w.last.operating < 0 <= w.last.operating + incident_cost(w) + w.last.moved("7587")
            ),
            "wear_raised_risk": lambda w: w.last.opening["strengths"]["availability"] < 0.99,
        },
    ),
    "new_debt": Oracle(
        happened=lambda w: w.last.moved("164") < 0,
        given=GIVEN,
        causes={
            "loan_adds_frng": lambda w: (
                w.last.had(borrowing=0, machines=0).after(STABLE)
                > w.last.had(machines=0).after(STABLE)
            ),
            "loan_is_income": lambda w: w.last.had(borrowing=0).moved("70") != w.last.moved("70"),
            "return_above_interest": lambda w: (
                w.last.operating * 360 / w.days / -w.now((*EQUITY, "16")) > w.shown("loan_rate")
            ),
            "debt_above_equity": lambda w: w.now("16") < w.now(EQUITY),
        },
    ),
    "profit_without_cash": Oracle(
        happened=lambda w: w.last.income > 0 > w.now("5"),
        given=GIVEN,
        causes={
            "receivables_grew": lambda w: w.last.unaided.moved("41") > 0,
            "stock_grew": lambda w: w.last.moved("3") > 0,
            "bfr_grew": lambda w: w.last.unaided.moved(CYCLE) > 0,
            "bought_machines": lambda w: w.last.moved("21") > 0,
            "made_a_loss": lambda w: w.last.income < 0,
            "payables_fell": lambda w: w.last.moved("40") > 0,
            "frng_fell": lambda w: w.last.unaided.moved(STABLE) > 0,
            "loan_repaid": lambda w: w.last.debits("16") > 0,
        },
    ),
    "saturated_workshop": Oracle(
        happened=lambda w: w.last.unmet and w.last.launched > 0.97 * w.last.capacity,
        given=GIVEN,
        causes={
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
    ),
    "selling_at_a_loss": Oracle(
        happened=lambda w: w.last.margin < 0,
        given=GIVEN,
        causes={
            "price_below_variable_cost": lambda w: w.last.revenue < w.last.variable,
            "no_contribution": lambda w: w.last.margin <= 0,
            "too_few_sales": lambda w: w.last.had(production=99_000).operating >= 0,
            "profit_without_fixed_costs": lambda w: w.last.margin > 0,
            "loss_above_fixed_costs": lambda w: -w.last.operating > w.last.fixed,
            "refusals_would_help": lambda w: w.last.price * w.last.sold > w.last.variable,
        },
    ),
    "stock_out": Oracle(
        happened=lambda w: w.last.unmet and w.last.launched < w.last.capacity,
        given=GIVEN,
        causes={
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
    ),
    "thin_safety_margin": Oracle(
        happened=lambda w: 0 < w.last.operating < 0.15 * w.last.margin,
        given=GIVEN,
        causes={
            "fixed_costs_absorb_margin": lambda w: w.last.fixed > 0.8 * w.last.margin,
            "small_drop_makes_loss": lambda w: 0.95 * w.last.margin < w.last.fixed,
            "price_weighs_more": lambda w: w.last.variable > 0,
            "early_break_even": lambda w: w.last.fixed <= w.last.margin / 2,
            "cost_rise_wipes_profit": lambda w: (
                w.last.revenue - 1.03 * w.last.variable <= w.last.fixed
            ),
        },
    ),
    "threshold_crossed": Oracle(
        happened=lambda w: crossed(w) > 0,
        given=GIVEN,
        causes={
            "reached_threshold": lambda w: crossed(w) > 0,
            "rivals_cut_prices": lambda w: w.last.rival_price < w.earlier.rival_price,
            "marketing_cut": lambda w: w.last.moved("623") < w.earlier.moved("623"),
            "loyal_customers_pay_more": lambda w: w.last.price > w.earlier.price,
            "rise_cut_appeal": lambda w: w.last.had(price=w.earlier.price).demand > w.last.demand,
            "just_below_sells_more": lambda w: (
                w.last.had(price=crossed(w) - 10).demand > w.last.demand
            ),
        },
    ),
}
