"""The paper economy with two markets, two channels, two workshops and a map, in round figures."""

from dataclasses import replace

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.engine.tests.paper_economy import FIGURES, SHOPS
from arena.scenarios.economy import economy_of
from arena.scenarios.nova_group.manifest import parameters

# Rounds are quarters here, so that every figure is a round's. Each of three like companies with
# Pop at 50 is asked for a quarter of a market: 3,000 units at home, and 1,000 abroad.
PLAIN = {"price.pop.france": 5000, "price.pop.usa": 5000, "production.pop": 3000} | {
    "distribution.retail": 100_000,
    "distribution.direct": 100_000,
}
SEGMENT = {key: each for key, each in SHOPS.items() if key != "product"} | {"ideal": [20, 20]}
PRODUCT = {"position": [20, 20], "materials": 12, "supplies": 0, "storage_cost": 0} | {
    "suggested_price": 50,
    "subcontracting_cost": 30,
}
CENTRE = {"name": "", "hourly_cost": 20, "share": 0.25, "machine_hours": 200}
PARTS = {
    "segments": {
        "home": SEGMENT | {"market": "france"},
        "away": SEGMENT | {"market": "usa", "base": 4000},
    },
    "markets": {
        "france": {"name": "France", "habits": {"retail": 0.6, "direct": 0.4}}
        | {"payment_days": 45, "transport": 1},
        "usa": {"name": "USA", "habits": {"retail": 1}, "payment_days": 45, "transport": 4}
        | {"entry_cost": 20_000, "overheads": 2000}
        | {"currency": {"symbol": "$", "rate": 0.8, "hedge_fee": 0.01}},
    },
    "channels": {
        "retail": {"name": "Retail", "scale": 1000, "margin": 30, "on_credit": True},
        "direct": {"name": "Direct", "scale": 1000, "delivery": 2},
    },
    "workshops": {
        "electronics": CENTRE | {"hours": 500},
        "assembly": CENTRE | {"hours": 1200},
    },
    "plant": {"normal_load": 1, "component_price": 4, "holding_rate": 0, "safe_days": 60}
    | {"rush_share": 0, "rush_surcharge": 0.5, "lease_rate": 0, "salvage": 0.6}
    | {"automation_cost": 30_000, "automation_saving": 0.25, "automation_upkeep": 500},
    "positioning": {"tolerance": 40, "progress": [0, 0], "per_point": [0, 0], "upkeep": 0}
    | {
        "axes": ["Power", "Portability"],
        "project_cost": 5000,
        "point_cost": 100,
        "launch_cost": 10_000,
        "quick_distance": 20,
    },
    "events": {
        "dollar_up": {"title": "", "news": "", "scope": "market"}
        | {"modifiers": {"exchange_rate": 1.1}},
        "dollar_down": {"title": "", "news": "", "scope": "market"}
        | {"modifiers": {"exchange_rate": 0.9}},
        "dear": {"title": "", "news": "", "scope": "market", "modifiers": {"materials_cost": 1.5}},
    },
    "insurance": {"none": {"name": "", "premium": 0, "cover": 0, "events": []}},
    **{key: {} for key in ("worlds", "economies", "dilemmas", "clues")},
}


def paper_group(level=6, *, vat=False, home=None, **sections):
    data = economy_of(parameters()) | PARTS
    for section, figures in FIGURES.items():
        data[section] = data[section] | figures
    data["opening"] |= {"cash": 1_000_000, "capital": 1_090_000, "equipment_months": 75}
    data["staff"] |= {"output": 5000}
    data["finance"] |= {"overdraft_rate": 0}
    for section, figures in sections.items():
        data[section] = data[section] | figures
    data["segments"] = data["segments"] | {"home": data["segments"]["home"] | (home or {})}
    minutes = {"pop": {"electronics": 6, "assembly": 12}, "go": {"electronics": 15, "assembly": 6}}
    data["products"] = {
        key: data["products"][key] | PRODUCT | {"minutes": each, "is_launched": key == "pop"}
        for key, each in minutes.items()
    }
    data["suppliers"] = {"usual": data["suppliers"]["usual"] | {"payment_days": 0}}
    data["levers"] = data["levers"] | {
        key: data["levers"][key] | {"neutral": neutral}
        for key, neutral in {"maintenance": 4000, "materials_cover": 0, "margin": 30}.items()
    }
    data["levels"] = [each | {"base_scrap": 0} for each in data["levels"]]
    data["bots"] = {"plain": data["bots"]["balanced"] | {"products": [], "markets": ["usa"]}}
    return Setup(Economy.model_validate(data), level, "quarter", vat)


def play_group(setup, *rounds, cards=None, alike=False, **opening):
    """The team's result in each round. Its two rivals play PLAIN, or as it does if `alike`."""
    names = ("team", "one", "two")
    company = replace(open_company(setup.economy)[0], **opening)
    state, results = State(World(), dict.fromkeys(names, company)), []
    for number, changes in enumerate(rounds, 1):
        own = PLAIN | changes
        decisions = dict.fromkeys(names, own if alike else PLAIN) | {"team": own}
        played = (cards or {}).get(number, ())
        state, outcome, _ = resolve(setup, state, decisions, 1, number, played)
        results.append(outcome["team"])
    return results


def euros(result, *accounts):
    return [result.movements.get(account, 0) / 100 for account in accounts]
