"""The lines of figures that several of NOVA's situations give. A pair is « before → after »."""

from pedagogy.tests.oracles.oracle import CYCLE, EQUITY, supplier_days
from pedagogy.tests.witness import STABLE


def total_income(w):
    return sum(close.income for close in w.past)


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
    "next_price": lambda w: w.price("speaker"),
    "next_unit_cost": lambda w: w.cost("speaker"),
    "next_demand": lambda w: sum(w.plan.demand.values()),
    "next_fixed_costs": lambda w: w.plan.fixed,
}
