"""What the detected situations of NOVA and of the small businesses have in common."""

from pedagogy.tests.oracles.oracle import CYCLE
from pedagogy.tests.witness import STABLE


def over(figure):
    """A statement that this figure is above the one that it quotes."""
    return lambda w, mark: figure(w) > mark


def under(figure):
    return lambda w, mark: figure(w) < mark


def before_and_after(w, accounts, sign=1):
    return sign * w.last.before(accounts), sign * w.last.unaided.after(accounts)


def was_rescued(w):
    return any(w.last.rescue())


def cash_moves(w):
    books = w.last.unaided
    moves = [books.moved("5"), books.moved(CYCLE), -books.moved(STABLE)]
    return [*moves, books.after("5"), w.cash, w.last.income]


def told_of_the_rescue(w):
    return [*cash_moves(w), w.last.bank["overdraft_limit"], sum(w.last.rescue())]


def error(w):
    return abs(w.last.demand - w.expected)


LINES = {
    "overdraft_limit": lambda w: w.last.bank["overdraft_limit"],
    "net_income": lambda w: w.last.income,
    "net_cash": lambda w: w.cash,
    "prev_frng_and_unaided_frng": lambda w: before_and_after(w, STABLE, -1),
    "prev_bfr_and_unaided_bfr": lambda w: before_and_after(w, CYCLE),
    "prev_net_cash_and_unaided_net_cash": lambda w: before_and_after(w, "5"),
    "revenue": lambda w: w.last.revenue,
    "variable_costs": lambda w: w.last.variable,
    "fixed_costs": lambda w: w.last.fixed,
    "operating_result": lambda w: w.last.operating,
    "expected_sales": lambda w: w.expected,
    "demand": lambda w: w.last.demand,
    "served": lambda w: w.last.served,
    "sold": lambda w: w.last.sold,
    "unit_price": lambda w: w.last.revenue / w.last.sold,
    "unit_margin": lambda w: w.last.margin / w.last.sold,
    "days": lambda w: w.days,
}

CASH_CAUSES = {
    "opened_overdrawn": lambda w: w.last.before("5") < 0,
    "drain_over": over(lambda w: -w.last.unaided.moved("5")),
    "frng_fell": lambda w: w.last.unaided.moved(STABLE) > 0,
}
RESCUE_CAUSES = CASH_CAUSES | {
    "made_a_loss": lambda w: w.last.income < 0,
    "overshoot_over": lambda w, mark: (
        w.last.unaided.after("5") + w.last.bank["overdraft_limit"] + mark < 0
    ),
    "lift_under": under(lambda w: w.last.moved("5") - w.last.unaided.moved("5")),
    "leak_under": lambda w, mark: w.page.inflow + mark > w.page.outflow,
    "hole_over": lambda w, mark: w.cash + w.page.inflow - w.page.outflow < -mark,
    "bfr_grew": lambda w: w.last.unaided.moved(CYCLE) > 0,
    "effort_over": lambda w, mark: w.page.inflow * (1 + mark) < w.page.outflow,
}
RESCUE_ANSWERS = {
    "balance_if_postponed": lambda p, postponed: p.net_cash + p.inflow - (p.outflow - postponed),
}
STATEMENT_CAUSES = {
    "margin_over": over(lambda w: w.last.margin),
    "all_costs_under": under(lambda w: w.last.revenue - w.last.operating),
    "variable_weigh_more": lambda w: w.last.variable > w.last.fixed,
    "margin_share_over": over(lambda w: w.last.margin / w.last.revenue),
}


def forecast_causes(price):
    return {
        "forecast_too_low": lambda w: w.last.demand > w.expected,
        "miss_over": over(error),
        "miss_share_under": under(lambda w: abs(w.last.demand / w.expected - 1)),
        "hoped_over": over(lambda w: w.expected * price(w)),
        "miss_value_over": over(lambda w: error(w) * price(w)),
        "adjusted_over": lambda w, mark: w.last.demand > mark * w.page.season,
    }
