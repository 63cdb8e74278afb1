"""A small economy in round figures, so that a test's result can be worked out on paper."""

from dataclasses import replace

from arena.engine.accounting.opening import open_company
from arena.engine.inputs.setup import Setup
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.engine.tests.random_games import economy_with

SHOPS = {
    "name": "Boutiques",
    "portrait": "",
    "product": "speaker",
    "base": 12_000,
    "growth": 0,
    "season": [1],
    "later_season": [1],
    "elasticity": -2,
    "reference": 50,
    "floor": 25,
    "fade_from": 100,
    "ceiling": 200,
    "marketing": 0,
    "quality": 0,
    "loyalty": 0,
    "image": 0,
}
# With these, each of three like companies at 50 € is asked for a quarter of 12,000 units.
FIGURES = {
    "market": {"intensity": 1, "outside_offer": 1, "noise": 0, "marketing_scale": 10_000}
    | {"distrust": 1, "stockout_penalty": 0.5},
    "workshop": {"capacity": 5000, "overheads": 10_000, "maintenance_need": 4000}
    | {"neglect_loss": 0.4, "wear_speed": 0.5, "wear_scrap": 0}
    | {"strain_from": 0.9, "strain_scrap": 0}
    | {"machine": {"cost": 20_000, "capacity": 1000, "life_months": 60}},
    "staff": {
        "headcount": 6,
        "output": 1000,
        "wage": 4000,
        "social_rate": 0.25,
        "pay_cut_morale": 1,
    }
    | {"pay_morale": 2, "morale_speed": 0.5, "morale_drop_speed": 1, "morale_productivity": 0.5},
    "quality": {"scale": 5000, "gain": 0.8, "speed": 0.5, "morale": 0},
    "rse": {"scale": 4000, "speed": 0.4, "scrap": 0.5, "morale": 0.1}
    | {"rate_discount": 0.01, "overdraft_bonus": 0.5},
    "finance": {"overdraft_limit": 30_000, "overdraft_rate": 0, "forced_factoring_fee": 0.2}
    | {"loan_rate": 0.05, "rescue_rate": 0.2},
    "opening": {"equipment": 100_000, "cash": 10_000, "capital": 100_000, "loan": 0}
    | {"legal_reserve": 0, "retained_earnings": 10_000},
}
# 3,000 sold at 50 € for 20 € each, less 44,000 € of fixed payments: cash rises by 46,000 €.
PLAIN = {"price": 5000, "production": 3000}


def paper(level=6, period="quarter", shops=None, others=None, events=None, scrap=0, **sections):
    def change(data):
        for section, figures in FIGURES.items():
            data[section] |= figures | sections.get(section, {})
        data["worlds"], data["economies"] = {}, sections.get("economies", {})
        data["dilemmas"] = sections.get("dilemmas", {})
        data["segments"] = {"shops": SHOPS | (shops or {})}
        data["segments"] |= {key: SHOPS | each for key, each in (others or {}).items()}
        data["products"]["speaker"] |= {"materials": 12, "supplies": 8, "storage_cost": 0}
        data["products"]["speaker"] |= {"subcontracting_cost": 30, "suggested_price": 50}
        data["suppliers"]["usual"] |= {"payment_days": 0}
        data["events"] = {
            key: {"title": key, "news": ""} | each for key, each in (events or {}).items()
        }
        for policy in data["insurance"].values():
            policy |= {"events": [], "cover": 0.9}
        data["insurance"]["machines"]["events"] = list({"breakdown"} & data["events"].keys())
        for each in data["levels"]:
            each |= {"base_scrap": scrap, "event_rate": 1}

    return Setup(economy_with(change), level, period)


def opening_state(setup, names, **changes):
    company = replace(open_company(setup.economy)[0], **changes)
    return State(World(), dict.fromkeys(names, company))


def play(setup, *rounds, rivals=2, seed=1, cards=(), **opening):
    """The team's result in each round. It plays PLAIN with that round's changes; rivals, PLAIN."""
    names = ["team", *(f"rival {number}" for number in range(rivals))]
    state, results = opening_state(setup, names, **opening), []
    for number, changes in enumerate(rounds, 1):
        decisions = dict.fromkeys(names, PLAIN) | {"team": PLAIN | changes}
        state, outcome, _ = resolve(
            setup, state, decisions, seed, number, cards if number == 1 else ()
        )
        results.append(outcome["team"])
    return results
