"""A plan without what cannot apply: a product that is not on sale, a market that is not open."""

from collections.abc import Collection

from arena.engine.inputs.plan import Plan, ProductPlan
from arena.engine.inputs.setup import Setup
from arena.engine.market.outlets import open_markets
from arena.engine.state import Company


def on_sale(setup: Setup, company: Company) -> Collection[str]:
    return company.models if setup.economy.positioning else setup.economy.products


def feasible(setup: Setup, company: Company, plan: Plan) -> Plan:
    """Nothing is spent on them, so a team need not empty their fields."""
    if not plan.split:
        return plan
    products, markets = on_sale(setup, company), open_markets(setup, company)
    listed = [
        key
        for key, each in setup.listings.items()
        if each.product in products and each.market in markets and key in plan.split["price"]
    ]
    marketing = {key: plan.part("marketing", key) for key in markets}
    entries = plan.split.get("entry", {})
    estimates = {key: plan.part("expected_sales", key) for key in listed}
    expected = dict.fromkeys(products, 0)
    for key, units in estimates.items():
        expected[setup.listings[key].product] += units
    return plan._replace(
        products={
            key: ProductPlan(*each[:3], expected[key], *each[4:])
            if key in products
            else ProductPlan(each.price, 0, 0, 0, *each[4:])
            for key, each in plan.products.items()
        },
        marketing=sum(marketing.values()),
        split=plan.split
        | {
            "price": {key: plan.part("price", key) for key in listed},
            "expected_sales": estimates,
            "marketing": marketing,
            "entry": {key: 1 for key in entries if entries[key] and key not in company.markets},
        },
    )
