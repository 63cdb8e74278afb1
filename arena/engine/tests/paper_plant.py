"""Two products, two workshops and two markets, in figures that a teacher can follow on paper.

For the year        Electronics  Assembly          For one unit     Pop      Go
Normal hours              2,000     4,000          Components         2       4   listed at 5 €
One hour's operator        30 €      20 €          Supplies         1 €     2 €
Fixed costs            80,000 €  80,000 €          Electronics    6 min  12 min
                                                   Assembly      12 min  48 min

A workshop's fixed costs are a quarter of 120,000 € of pay and of 40,000 € of overheads, and half of
40,000 € of depreciation and of 40,000 € of maintenance. Components cost 5.50 €, and a fifth of
what is launched is scrapped. Each channel sells half. Retailers keep 20 %. Transport costs 1 € in
France and 5 € in the USA, and 2 € more by direct sale. The dollar opens at 1 €.
"""

from dataclasses import replace

from arena.engine.accounting.opening import open_company
from arena.engine.company_round import conclude, prepare
from arena.engine.costing.filing import Filing
from arena.engine.costing.variances import Record
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.state import Occurrence
from arena.scenarios.economy import economy_of
from arena.scenarios.nova_group.manifest import parameters

_HALVES = {"retail": 0.5, "direct": 0.5}
_CHANNEL = {"scale": 1000}
FIGURES = {  # Flows are for a quarter.
    "workshop": {"overheads": 10_000, "maintenance_need": 1000, "strain_scrap": 0, "wear_scrap": 0},
    "workshops": {
        "electronics": {"hours": 625, "hourly_cost": 30, "share": 0.25},
        "assembly": {"hours": 1250, "hourly_cost": 20, "share": 0.25},
    },
    "plant": {"normal_load": 0.8, "component_price": 5, "rush_share": 0, "salvage": 0.6},
    "staff": {"headcount": 10, "wage": 2500, "social_rate": 0.2, "output": 10_000},
    "opening": {"equipment": 400_000, "equipment_months": 120, "cash": 600_000, "loan": 0}
    | {"capital": 1_000_000, "legal_reserve": 0, "retained_earnings": 0},
    "products": {
        "pop": {"materials": 10, "supplies": 1, "minutes": {"electronics": 6, "assembly": 12}}
        | {"storage_cost": 0},
        "go": {"materials": 20, "supplies": 2, "minutes": {"electronics": 12, "assembly": 48}}
        | {"storage_cost": 0, "subcontracting_cost": 75},
    },
    "positioning": {"upkeep": 500},
    "suppliers": {"usual": {"cost": 1.1, "scrap": 0}},
    "markets": {
        "france": {"habits": _HALVES, "transport": 1, "overheads": 0},
        "usa": {"habits": _HALVES, "transport": 5, "overheads": 1000, "currency": {"rate": 1}},
    },
    "channels": {
        "retail": _CHANNEL | {"margin": 20, "delivery": 0},
        "direct": _CHANNEL | {"delivery": 2},
    },
    "events": {
        "dollar_falls": {"modifiers": {"exchange_rate": 0.9}},
        "new_standard": {"modifiers": {"overheads": 1.5}},
    },
}
# Pop is withdrawn once the year is over.
DECISION = {
    "production.pop": 10_000,
    "production.go": 2500,
    "withdraw.pop": 1,
    "price.pop.france": 5000,
    "price.pop.usa": 6000,
    "price.go.france": 15_000,
    "marketing.france": 2_268_000,
    "marketing.usa": 600_000,
    "margin.retail": 20,
    "distribution.retail": 400_000,
    "distribution.direct": 400_000,
    "maintenance": 4_000_000,
    "quality": 3_550_000,
    "rse": 0,
    "materials_cover": 0,
    "supplier": "usual",
    "insurance": "none",
    "pay": 100,
}
EXPECTED = {"fr_families.pop": 4000, "us_nomads.pop": 2000, "fr_nomads.go": 2000}
ASKED = {"fr_families.pop": 4000, "us_nomads.pop": 3000, "fr_nomads.go": 600}


def _merged(data, changes):
    if not isinstance(changes, dict):
        return changes
    return data | {key: _merged(data.get(key, {}), value) for key, value in changes.items()}


def _setup():
    data = _merged(economy_of(parameters()), FIGURES)
    data |= {"worlds": {}, "economies": {}, "dilemmas": {}}
    # Scrap is rounded down, and a float of 0.2 falls just short of a fifth.
    data["levels"] = [level | {"base_scrap": 0.20001} for level in data["levels"]]
    return Setup(Economy.model_validate(data), 6, "year")


SETUP = _setup()
OPENING = replace(open_company(SETUP.economy)[0], markets={"usa": 0})


def year(demand, events=(), company=OPENING, number=1, **changes):
    struck = tuple(Occurrence(key, number, number) for key in events)
    offer = prepare(SETUP, company, read_plan(SETUP, DECISION | changes), struck, (), number)
    return conclude(SETUP, offer, demand, {}, number)


def record_of(result, economy=SETUP.economy):
    trace = result.trace
    return Record(
        trace.plant, trace.invoices, trace.supply.batches, Filing(result.entries, economy)
    )
