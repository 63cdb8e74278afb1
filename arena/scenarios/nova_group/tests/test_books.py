"""What holds to the cent after every round of NOVA Groupe, whatever a team decides."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from arena.engine.inputs.levers import recurring
from arena.engine.inputs.parameters import Economy
from arena.engine.inputs.setup import Setup
from arena.engine.planning.forecast import forecast
from arena.engine.tests.random_games import Turn, play
from arena.engine.tests.test_identities import check_ledger, check_statements, figures
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules, economy_of
from arena.scenarios.nova_group.manifest import MANIFEST, parameters
from arena.scenarios.offline import OfflineGame

ECONOMY = Economy.model_validate(economy_of(parameters()))


def wild_turns(setup, seed):
    """It enters every market at once, then moves a third of its levers at random."""
    whim = Random(seed)

    def value(control):
        if control.options:
            return whim.choice(list(control.options))
        low, high = control.minimum, control.maximum
        return whim.choice([low, high, whim.randint(low, high), whim.randint(low, low + high // 4)])

    yield Turn({"entry.germany": 1, "entry.usa": 1, "performance.studio": 60})
    for _ in range(MANIFEST.rounds - 1):
        moved = whim.sample(setup.open_controls, len(setup.open_controls) // 3)
        yield Turn({each.name: value(each) for each in moved}, whim.choice(list(ECONOMY.events)))


def check_record(opening, result):
    """The record that cost accounting reads is the ledger's, and so are the schedules."""
    moved, stands = Counter(result.movements), Counter(result.closing.balances)
    trace, closing, plant = result.trace, result.closing, result.trace.plant
    goods, centres = plant.goods.values(), plant.centres.values()
    assert sum(each.revenue for each in trace.invoices) == -moved["701"]
    assert sum(each.transport for each in trace.invoices) == moved["6242"]
    gains = [each.on_receivables + each.on_hedge for each in trace.exchange.values()]
    assert sum(gains) == -moved["756"] - moved["656"]
    assert sum(each.value for each in plant.store.used.values()) == moved["601"] + moved["6031"]
    assert plant.store.closing.value == closing.materials.value == stands["31"]
    assert sum(sum(each.hours.values()) * each.hourly_cost for each in centres) == moved["6211"]
    made = sum(moved[account] for account in ("601", "6031", "604", "606", "6211"))
    assert sum(each.made.variable for each in goods) == made
    assert sum(each.made.fixed for each in goods) == sum(sum(x.absorbed.values()) for x in centres)
    assert all(each.idle_cost >= 0 and each.load <= 1.001 for each in centres)
    assert sum(each.opening.value for each in goods) == opening.balances.get("355", 0)
    assert sum(each.closing.value for each in goods) == stands["355"]
    assert sum(each.write_down for each in goods) == -stands["3955"]
    for key, each in plant.goods.items():
        for had, new, sold, cleared, left in zip(*each[:5], strict=True):
            assert had + new == sold + cleared + left
        invoiced = sum(invoice.units for invoice in trace.invoices if invoice.product == key)
        assert invoiced == each.sold.units + each.cleared.units
    assert stands["411"] == sum(due.amount for due in closing.dues if due.account == "411")
    owned = [*closing.assets, *(asset for shop in closing.shops.values() for asset in shop.assets)]
    assert stands["2154"] + stands["28154"] == sum(asset.net_value for asset in owned)


@pytest.mark.parametrize(
    ("level", "period", "vat"), [(1, "year", False), (3, "quarter", True), (6, "year", True)]
)
def test_the_books_hold_for_any_decision(level, period, vat):
    setup = Setup(ECONOMY, level, period, vat)
    for seed in range(2 * level):
        for outlook, _, result in play(setup, wild_turns(setup, seed), seed):
            check_ledger(outlook, result)
            now = figures(result.movements, result.closing.balances)
            check_statements(figures({}, outlook.company.balances), now)
            check_record(outlook.company, result)


def test_a_right_estimate_forecasts_every_figure():
    calm = ECONOMY.model_copy(update={"events": {}, "dilemmas": {}})
    setup = Setup(calm, 6, "year", vat=True)
    stocked = {"production.studio": 8000}
    game = [Turn({"entry.usa": 1, "performance.studio": 60}), *[Turn(stocked)] * 3]
    for outlook, decision, real in play(setup, game):
        sold = setup.by_listing(real.trace.sales.sold)
        estimates = {f"expected_sales.{key}": sold.get(key, 0) for key in setup.listings}
        foreseen = forecast(outlook, decision | estimates)
        assert foreseen.trace.invoices == real.trace.invoices
        assert foreseen.closing.balances == real.closing.balances


def test_each_level_opens_more_and_one_off_acts_never_repeat():
    opened = [Setup(ECONOMY, level, "year").open_names for level in range(1, 7)]
    assert all(lower < higher for lower, higher in pairwise(opened))
    assert {name.split(".")[-1] for name in opened[0]} == {"france", "pop", "go"}
    acts = {"performance.pop": 40, "withdraw.go": 1, "entry.usa": 1, "machines.assembly": 1}
    again = recurring(Setup(ECONOMY, 6, "year").open_controls, acts)
    assert not any(again[name] for name in acts)


def test_the_order_of_companies_changes_nothing_and_rivals_see_no_project():
    rules = EconomyRules(parameters(), Options(6, "year"))
    bots = {key: key for key in ECONOMY.bots}
    one, other = OfflineGame(rules, bots, 3), OfflineGame(rules, reversed(bots), 3)
    for _ in range(3):
        decisions = rules.bot_decisions(one.position, bots)
        reports = one.play(decisions)
        assert reports == other.play(decisions)
        for key, report in reports.items():
            shown = {name[12:] for name in report.public if name.startswith("performance_")}
            assert shown == one.position.companies[key]["models"].keys()
            assert not [name for name in report.public if "cost_" in name or "load" in name]
