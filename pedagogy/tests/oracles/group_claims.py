"""What the oracles of NOVA Groupe share."""

from arena.engine.operations.supply import unit_costs
from pedagogy.tests.oracles.nova_claims import says


def claims(**truths):
    """Statements that quote one figure, each with what the page says that it should be."""
    return {key: says(truth) for key, truth in truths.items()}


def on_page(**checks):
    """Statements that quote none."""
    return {key: lambda w, check=check: check(w.page) for key, check in checks.items()}


def told(*truths):
    return lambda w: [truth(w.page) for truth in truths]


def always(_):
    return True


def shelf_price(w, product):
    return w.envisaged[f"price.{product}.france"]


def made_for(w, product):
    """Materials, then the rest, as the decision page costs a unit."""
    outlook, supplier = w.outlook, w.envisaged.get("supplier", "usual")
    return unit_costs(outlook.setup, outlook.company, supplier, product, outlook.effects)


def carriage(w, market, channel):
    return w.economy.markets[market].transport + w.economy.channels[channel].delivery


def at_home(w, by_channel):
    habits = w.economy.markets["france"].habits
    return sum(by_channel(key) * part for key, part in habits.items()) / sum(habits.values())


def net_price(w, product):
    kept = at_home(w, lambda key: 1 - w.economy.channels[key].margin / 100)
    return round(shelf_price(w, product) * kept)


def delivered_cost(w, product):
    transport = at_home(w, lambda key: carriage(w, "france", key))
    return round(sum(made_for(w, product))) + round(transport)


def unit_margin(w, product):
    return net_price(w, product) - delivered_cost(w, product)


def minutes(w, product):
    model = w.outlook.company.models.get(product) or w.economy.products[product]
    return model.minutes["assembly"]


def centre(w, key):
    return w.game.rules.trace(w.last.report.details).plant.centres[key]


def hours(w, key):
    return sum(centre(w, key).hours.values())


def billed(close, *keys):
    """From the journal: the sales entries whose label names one of these."""
    sales = (each for each in close.entries if each.label[0] == "sales")
    named = (each for each in sales if set(keys) & set(each.label[1].split(".")))
    return -sum(amount for each in named for name, amount in each.lines if name.startswith("70"))


def delivered(close, *keys):
    invoices = close.rules.trace(close.report.details).invoices
    return sum(each.units for each in invoices if {each.product, each.channel} & set(keys))


def dollar(w, company):
    """In whole cents."""
    return round(
        100 * round(w.economy.markets["usa"].currency.rate * company.get("exchange", 1), 4)
    )


def loan_rate(w):
    """The list rate after the news, less what a good image earns."""
    rate = w.economy.finance.loan_rate * w.outlook.effects.get("interest_rates", 1)
    return rate - w.economy.rse.rate_discount * w.company["strengths"]["rse"]


TERMS = {
    "pop_price": lambda w: net_price(w, "pop"),
    "go_price": lambda w: net_price(w, "go"),
    "pop_cost": lambda w: delivered_cost(w, "pop"),
    "go_cost": lambda w: delivered_cost(w, "go"),
    "pop_margin": lambda w: unit_margin(w, "pop"),
    "go_margin": lambda w: unit_margin(w, "go"),
    "pop_minutes": lambda w: minutes(w, "pop"),
    "go_minutes": lambda w: minutes(w, "go"),
    "next_price_go": lambda w: shelf_price(w, "go"),
    "next_cost_go": lambda w: sum(made_for(w, "go")),
    "carriage_france_retail": lambda w: carriage(w, "france", "retail"),
    "carriage_france_direct": lambda w: carriage(w, "france", "direct"),
    "carriage_germany_retail": lambda w: carriage(w, "germany", "retail"),
    "days_france": lambda w: w.economy.markets["france"].payment_days,
    "component_price": lambda w: w.economy.plant.component_price,
    "loan_rate": loan_rate,
}
