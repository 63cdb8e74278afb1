"""Cost accounting on the case of paper_plant.py. Amounts are written in euros."""

from random import Random

import pytest

from arena.engine.accounting.ledger import Books
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.engine.costing.filing import OFF_MARKET, Filing
from arena.engine.costing.financing import financing
from arena.engine.costing.full_cost import (
    ADMINISTRATION,
    DISTRIBUTION,
    UPKEEP,
    full_cost,
    primary_total,
)
from arena.engine.costing.margins import (
    contribution_by_hour,
    margins_by,
    operating_result,
    sales_of,
)
from arena.engine.costing.stocks import impairment
from arena.engine.costing.variances import standards_of, variances
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.planning.forecast import forecast
from arena.engine.tests.paper_plant import ASKED, EXPECTED, OPENING, SETUP, record_of, year
from arena.engine.tests.random_games import Turn, play, setup_of
from arena.scenarios.economy import economy_of
from arena.scenarios.nova_group.manifest import parameters

PLAYED = year(ASKED, ["dollar_falls"])
RECORD, BUDGET = record_of(PLAYED), record_of(year(EXPECTED))
AXES = {"product": "products", "market": "markets", "channel": "channels"}


def euros(amounts):
    if isinstance(amounts, dict):
        return {key: amount / 100 for key, amount in amounts.items() if amount}
    return [amount / 100 for amount in amounts]


def booked(result, key):
    return FIGURES[key].amount(Accounts(result.movements, result.closing.balances))


def costs(record):
    return full_cost(list(SETUP.economy.products), record.plant, record.invoices, record.filing)


def margins(record, axis):
    sales = sales_of(record.plant, record.invoices)
    return margins_by(axis, getattr(SETUP.economy, AXES[axis]), sales, record.filing)


def variances_of(record, budget=BUDGET):
    return variances(standards_of(SETUP, OPENING, budget.plant), budget, record)


def test_indirect_charges_go_to_five_centres():
    cost = costs(RECORD)
    centres = (UPKEEP, "electronics", "assembly", DISTRIBUTION, ADMINISTRATION)
    assert euros(primary_total(cost.primary, key) for key in centres) == [
        40_000,
        1500 * 30 + 30_000 + 10_000 + 20_000,
        4000 * 20 + 30_000 + 10_000 + 20_000,
        22_680 + 6000 + 4000 + 8000,
        60_000 + 20_000 + 35_500,
    ]
    assert euros(cost.secondary) == {UPKEEP: -40_000, "electronics": 20_000, "assembly": 20_000}


def test_stock_bears_fixed_costs_at_normal_activity_and_idle_capacity_stays_out():
    cost = costs(RECORD)
    # An hour costs 30 + 80,000 / 2,000 = 70 €, and 20 + 80,000 / 4,000 = 40 €.
    assert euros(each.production_cost for each in cost.products.values()) == [
        110_000 + 10_000 + 1000 * 70 + 2000 * 40,  # 8,000 good units at 33.75 €.
        55_000 + 5000 + 500 * 70 + 2000 * 40,  # 2,000 at 87.50 €.
    ]
    assert cost.idle / 100 == 80_000 * (1 - 1500 / 2000)
    assert PLAYED.closing.balances["355"] / 100 == 1000 * 33.75 + 1400 * 87.5


def test_full_costs_lead_to_the_ledgers_result():
    cost = costs(RECORD)
    # Distribution is 10 % of revenue, and administration 40 % of the cost of sales.
    assert euros(each.result for each in cost.products.values()) == [
        325_800 - (7000 * 33.75 + 26_000 + 2000 + 32_580 + 94_500),
        81_000 - (600 * 87.5 + 1200 + 2000 + 8100 + 21_000),
    ]
    result = -65_530 - 3800 - 20_000 - 41_500
    assert euros([cost.operating_result, booked(PLAYED, "operating_result")]) == [result, result]


def test_with_no_sale_two_centres_are_left_over():
    cost = costs(record_of(year({})))
    assert cost.unallocated / 100 == 40_680 + 115_500


def test_obsolete_and_surplus_stock_lose_two_fifths_of_their_cost():
    goods = RECORD.plant.goods
    assert impairment(goods["pop"], 7000) == (1000, 0, 3_375_000, 2_025_000)
    assert impairment(goods["go"], 600) == (0, 1400 - 600, 7_000_000, 4_200_000)
    assert PLAYED.closing.balances["3955"] / 100 == -13_500 - 28_000


def test_the_next_year_clears_the_old_version_and_reverses_its_write_down():
    after = record_of(year({}, company=PLAYED.closing, number=2, **{"production.go": 0}))
    cleared = margins(after, "market")[OFF_MARKET]
    assert euros([cleared.revenue, cleared.cost]) == [20_250, 1000 * 23.75]
    assert euros(margins(after, "product")["pop"].specific) == {"reversal": -13_500}


@pytest.mark.parametrize(
    ("axis", "key", "revenue", "cost", "transport", "specific"),
    [
        # The variable cost of a good unit is 23.75 € for Pop and 57.50 € for Go.
        ("product", "pop", 325_800, 7000 * 23.75, 26_000, 2000 + 13_500),
        ("product", "go", 81_000, 600 * 57.5, 1200, 2000 + 28_000),
        ("market", "france", 261_000, 4000 * 23.75 + 600 * 57.5, 9200, 22_680),
        ("market", "usa", 1500 * (48 + 60) * 0.9, 3000 * 23.75, 18_000, 6000 + 4000),
        ("channel", "retail", 180_800, 3500 * 23.75 + 300 * 57.5, 9800, 4000),
        ("channel", "direct", 226_000, 3500 * 23.75 + 300 * 57.5, 17_400, 4000),
    ],
)
def test_contribution_and_specific_margin(axis, key, revenue, cost, transport, specific):
    found, contribution = margins(RECORD, axis)[key], revenue - cost - transport
    expected = [revenue, contribution, contribution - specific]
    assert euros([found.revenue, found.contribution, found.margin]) == expected


def test_contribution_by_hour_counts_the_hours_of_scrapped_units():
    earned = contribution_by_hour(RECORD.plant, "go", margins(RECORD, "product")["go"], 2000)
    assert euros(earned) == {"electronics": 75.5 * 2000 / 500, "assembly": 75.5 * 2000 / 2000}


def test_variances_lead_from_the_budget_to_the_ledgers_result():
    standards = standards_of(SETUP, OPENING, BUDGET.plant)
    assert euros(map(standards.cost, ("pop", "go"))) == [10 + 1 + 7 + 8, 20 + 2 + 14 + 32]
    found = variances_of(RECORD)
    # The budget: 4,000 × 19 + 2,000 × 28 + 2,000 × 67 = 266,000 €, or 33.25 € a unit.
    assert found.budgeted_result / 100 == 266_000 - (24_000 + 40_680 + 4000 + 115_500 + 27_000)
    assert euros(found.effects()) == {
        "price": -3000 * 54 / 10,  # The dollar fell by a tenth.
        "mix": 4000 * 19 + 3000 * 28 + 600 * 67 - 7600 * 33.25,
        "volume": (7600 - 8000) * 33.25,
        "component_price": -30_000 * (5.5 - 5),
        "component_quantity": -(30_000 - 24_000) * 5,
        "supplies": -(15_000 - 12_000),
        "activity": -(2000 - 1500) * 40,
        "efficiency": -(1500 - 1200) * 70 - (4000 - 3200) * 40,
        "stock": 1000 * (33.75 - 26) + 1400 * (87.5 - 68),
        "others": (24_000 - 27_200) + (27_000 - 41_500),
    }
    assert found.budgeted_result + sum(found.effects().values()) == -13_083_000


def test_a_rise_in_overheads_is_a_budget_variance():
    effects = euros(variances_of(record_of(year(EXPECTED, ["new_standard"]))).effects())
    assert effects["budget"] == -20_000 * (0.25 + 0.25)
    assert effects["activity"] == -20_000


def test_work_beyond_normal_activity_is_a_favourable_variance():
    busy = record_of(year(ASKED, **{"production.pop": 12_500}))
    assert variances_of(busy).centres["assembly"].activity / 100 == (4000 - 4500) * 20


def test_a_subcontracted_unit_is_set_against_the_standard_cost():
    bought = record_of(year(ASKED, **{"subcontracting.go": 100}))
    assert variances_of(bought).effects()["subcontracting"] / 100 == -100 * (75 - 68)


def test_with_no_budgeted_sale_all_the_margin_is_volume():
    margin = variances_of(RECORD, record_of(year({}))).margin
    assert euros([margin.price, margin.mix, margin.volume]) == [0, 0, 406_800 - 182_000 - 40_800]


def test_the_tableau_de_financement():
    opening = {"2154": 500, "355": 100, "512": 50, "101": -300, "110": -100, "164": -200}
    opening |= {"401": -50}
    books = Books(opening)
    for debit, credit, amount in (
        *(("110", "512", 30), ("512", "101", 40), ("512", "164", 120), ("164", "512", 70)),
        *(("2154", "512", 400), ("657", "2154", 25), ("512", "757", 35)),
        *(("411", "701", 600), ("512", "411", 450), ("601", "401", 300), ("401", "512", 280)),
        *(("7135", "355", 20), ("6811", "28154", 90), ("68173", "3955", 15), ("695", "444", 45)),
    ):
        books.post(1, "OD", "", (debit, amount), (credit, -amount))
    closing = Accounts(books.movements, books.balances)
    found = financing(Accounts({}, opening), closing, Filing(books.entries))
    assert found.uses == {"dividends": 30, "acquisitions": 400, "capital_reduced": 0, "repaid": 70}
    caf = 600 - 300 - 20 - 45
    assert found.resources == {"caf": caf, "disposals": 35, "capital_raised": 40, "borrowed": 120}
    assert {key: amount for key, amount in found.operating.items() if amount} == {
        "stocks": 20,
        "receivables": -150,
        "payables": 20,
    }
    assert found.non_operating == {"other_creditors": 45}
    assert found.cash == {"cash_assets": 50, "cash_debts": 85}
    assert (found.frng_change, found.bfr_change, found.cash_change) == (-70, 65, -135)


def erratic_game(setup, seed, rounds=6):
    """A team that moves a few levers anywhere each round, and meets an event."""
    draws, turns = Random(seed), []
    for _ in range(rounds):
        changes = {"special_order": 1, "entry.germany": 1, "entry.usa": 1}
        for control in draws.sample(setup.open_controls, 14):
            span = (control.maximum - control.minimum) // draws.choice([1, 10, 100])
            value = control.minimum + draws.randint(0, span)
            changes[control.name] = draws.choice(list(control.options) or [value])
        turns.append(Turn(changes, draws.choice(list(setup.economy.events))))
    return play(setup, turns, seed)


def assert_financing_reconciles(outlook, result):
    before = Accounts({}, outlook.company.balances)
    after = Accounts(result.movements, result.closing.balances)
    found = financing(before, after, Filing(result.entries, outlook.setup.economy))
    assert [found.frng_change, found.bfr_change, found.cash_change] == [
        FIGURES[key].amount(after) - FIGURES[key].amount(before)
        for key in ("frng", "bfr", "net_cash")
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_analysis_reconciles_over_a_played_game(seed):
    economy = Economy.model_validate(economy_of(parameters()))
    for outlook, decision, result in erratic_game(Setup(economy, 6, "year", seed % 2 == 1), seed):
        record, profit = record_of(result, economy), booked(result, "operating_result")
        assert costs(record).operating_result == profit
        for axis in AXES:
            parts = margins(record, axis).values()
            assert sum(each.contribution for each in parts) == booked(result, "contribution")
            assert operating_result(axis, parts, record.filing) == profit
        budget = record_of(forecast(outlook, decision), economy)
        found = variances(
            standards_of(outlook.setup, outlook.company, budget.plant), budget, record
        )
        assert found.budgeted_result + sum(found.effects().values()) == profit
        goods = sum(card.closing.value - card.write_down for card in record.plant.goods.values())
        assert goods + record.plant.store.closing.value == booked(result, "stock_value")
        assert_financing_reconciles(outlook, result)


@pytest.mark.parametrize("period", ["quarter", "year"])
def test_the_tableau_de_financement_reconciles_with_no_workshop(period):
    for outlook, _, result in erratic_game(setup_of(6, period, vat=True), 1, rounds=7):
        assert_financing_reconciles(outlook, result)
