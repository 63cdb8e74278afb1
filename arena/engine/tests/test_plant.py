"""Two workshops, their store and their stock, on figures that can be checked on paper."""

from arena.engine.accounting.statements import FIGURES
from arena.engine.indicators.facts import accounts_of
from arena.engine.market.events import EventCard
from arena.engine.state import Model
from arena.engine.tests.paper_group import euros, paper_group, play_group

PAPER = paper_group()
RANGE = {key: Model(20, 20, 0, 1, each.minutes) for key, each in PAPER.economy.products.items()}


def figure(result, key):
    return FIGURES[key].amount(accounts_of(result)) / 100


def test_the_slowest_workshop_sets_the_output_of_a_mix():
    (result,) = play_group(PAPER, {"production.pop": 5000, "production.go": 2000}, models=RANGE)
    # Electronics would need 500 + 500 hours and has 500. Assembly has the 1,200 that it would need.
    assert [each.launched for each in result.trace.supply.batches.values()] == [2500, 1000]
    assert [each.load for each in result.trace.plant.centres.values()] == [1, 0.5]
    assert ("capacity_reached", 3500) in result.notices


def test_a_stock_bears_fixed_costs_but_not_those_of_idle_capacity():
    (result,) = play_group(PAPER, {"production.pop": 4000})
    # Each has a quarter of 30,000 € of pay and 10,000 € of overheads, and half of 4,000 € of
    # maintenance and 4,000 € of depreciation: 14,000 €.
    # They work 400 hours of 500, and 800 of 1,200.
    centres = result.trace.plant.centres.values()
    assert [each.idle_cost for each in centres] == [280_000, 466_667]
    # A quarter of what was made is left: 1,000 × (12 € + 0.3 hours at 20 €), and 20,533.33 € ÷ 4.
    assert euros(result, "7135", "713552", "355") == [-18_000, -5_133.33, 23_133.33]
    assert figure(result, "variable_costs") == 3000 * 18 + 5_400
    assert figure(result, "fixed_costs") == 48_000 + 2_000 - 5_133.33


def test_materials_leave_the_store_at_their_weighted_average_cost():
    cards = {2: [EventCard("dear")]}
    first, second = play_group(PAPER, {"materials_cover": 45}, {"materials_cover": 45}, cards=cards)
    # It uses 9,000 components at 4 €, and keeps half as many. It then buys 9,000 at 6 €.
    assert euros(first, "601", "6031", "31") == [54_000, -18_000, 18_000]
    assert second.trace.plant.store.used["pop"] == (9000, 4_800_000)
    assert second.closing.materials == (4500, 2_400_000)


def test_a_thin_store_buys_in_a_rush():
    (result,) = play_group(paper_group(plant={"rush_share": 0.4}), {"materials_cover": 30})
    # 0.4 × (1 − 30 ÷ 60)² of 9,000 components cost 2 € more.
    assert euros(result, "601") == [12_000 * 4 + 900 * 2]


def test_automation_trades_variable_costs_for_fixed_ones():
    first, second = play_group(PAPER, {"automation.assembly": 1}, {})
    # 600 hours cost 5 € less. 30,000 € are written off over 20 quarters, and upkeep is 500 €.
    assert euros(first, "2154") == [30_000]
    assert figure(first, "variable_costs") - figure(second, "variable_costs") == 3_000
    assert figure(second, "fixed_costs") - figure(first, "fixed_costs") == 1_500 + 500


def test_a_leased_machine_works_as_a_bought_one_and_stays_off_the_balance_sheet():
    setup = paper_group(plant={"lease_rate": 0.12})
    bought, leased = (
        play_group(setup, {"machines.electronics": 1, "lease": n}, {}) for n in (0, 1)
    )
    assert [each[1].trace.plant.centres["electronics"].installed for each in (bought, leased)] == [
        700,
        700,
    ]
    assert [euros(each, "2154", "6811", "6122") for each in bought] == [
        [20_000, 4_000, 0],
        [0, 5_000, 0],
    ]
    # 20,000 € over 60 months at 1 % a month is 444.89 € a month.
    assert [euros(each, "2154", "6811", "6122") for each in leased] == [
        [0, 4_000, 0],
        [0, 4_000, 1_334.67],
    ]
