"""The lines of figures that they give."""

from arena.engine.finance.funding import loan_rate
from pedagogy.tests.oracles.detected import LINES
from pedagogy.tests.oracles.nova_given import GIVEN as SHARED


def incident_cost(w):
    return max(w.last.posted(f"event.{key}", "658") for key in w.economy.events)


GIVEN = (
    SHARED
    | LINES
    | {
        "capacity": lambda w: w.last.capacity,
        "depreciation": lambda w: w.last.moved("68"),
        "forced_factoring_fee": lambda w: w.economy.finance.forced_factoring_fee,
        "incident_loss": incident_cost,
        "loan_rate": lambda w: loan_rate(w.game.rules.setup, w.outlook.company, w.outlook.effects),
        "rounds_a_year": lambda w: 360 / w.days,
        "storage_cost": lambda w: w.economy.products["speaker"].storage_cost * w.days / 90,
        "prev_stock_value_and_stock_value": lambda w: (w.last.before("3"), w.now("3")),
        "prev_stock_units_and_stock_units": lambda w: (w.last.opening_stock, w.last.stock),
        "prev_demand_and_demand": lambda w: (w.earlier.demand, w.last.demand),
        "prev_rival_price_and_rival_price": lambda w: (w.earlier.rival_price, w.last.rival_price),
    }
)
