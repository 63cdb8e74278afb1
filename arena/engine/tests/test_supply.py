import pytest

from arena.engine.accounting import accounts
from arena.engine.finance.funding import loan_rate
from arena.engine.tests.paper_economy import paper, play

FLAT_OUT = {"production": 30_000}
RSE = {"rse": 400_000}  # Half the utmost effort, of which 40 % shows in a round: 0.2.


def launched(result):
    return result.trace.supply.batches["speaker"].launched


@pytest.mark.parametrize(
    ("production", "headcount", "made"), [(3000, 6, 3000), (9000, 6, 5000), (9000, 4, 4000)]
)
def test_production_is_the_least_of_plan_machines_and_people(production, headcount, made):
    (result,) = play(paper(), {"production": production}, headcount=headcount)
    assert launched(result) == made


def test_subcontracting_adds_to_a_full_workshop_at_its_own_cost():
    (result,) = play(paper(), FLAT_OUT | {"subcontracting": 1000})
    batch = result.trace.supply.batches["speaker"]
    assert (batch.units, batch.cost) == (6000, (5000 * 20 + 1000 * 30) * 100)


def test_neglect_erodes_availability_and_upkeep_restores_it():
    neglect = FLAT_OUT | {"maintenance": 0}
    results = play(paper(), neglect, neglect, FLAT_OUT)
    assert [launched(each) for each in results] == [4000, 3500, 4250]


@pytest.mark.parametrize(("production", "rate"), [(4500, 0), (4750, 0.02), (5000, 0.04)])
def test_strain_raises_scrap(production, rate):
    (result,) = play(paper(workshop={"strain_scrap": 0.04}), {"production": production})
    assert result.trace.supply.scrap_rate == pytest.approx(rate)


def test_machines_and_recruits_work_from_the_next_round():
    growing = {"machines": 2, "hiring": 1, "equity": 20_000_000}
    # The upkeep grows with the machines: 4,000 € × 7 ÷ 5.
    results = play(paper(), FLAT_OUT | growing, FLAT_OUT | {"maintenance": 560_000})
    assert [launched(each) for each in results] == [5000, 7000]


def test_morale_rises_slowly_and_a_pay_cut_sinks_it_at_once():
    results = play(paper(), {"pay": 110}, {"pay": 95})
    # Half way to 1.2; then 0.9 for the level, less 0.15 for the cut.
    assert [each.closing.strengths.morale for each in results] == pytest.approx([1.1, 0.75])
    assert [each.trace.supply.labour_capacity for each in results] == [6300, 5250]


def test_a_closed_lever_is_ignored():
    (result,) = play(paper(level=1), FLAT_OUT | {"maintenance": 0, "subcontracting": 1000})
    assert result.trace.supply.batches["speaker"].units == 5000


def test_rse_changes_nothing_in_the_round_that_pays_for_it_and_everything_in_the_next():
    setup = paper(shops={"image": 0.5}, scrap=0.1)

    def effects(result):
        trace = result.trace
        return (
            trace.attraction["shops"].image,
            trace.supply.scrap_rate,
            result.closing.strengths.morale,
            trace.cash.overdraft_limit,
        )

    paying, after = play(setup, RSE, {})
    assert paying.movements[accounts.RSE_ACTIONS] == 400_000
    assert effects(paying) == pytest.approx((1, 0.1, 1, 3_000_000))
    assert effects(after) == pytest.approx((1.1, 0.09, 1.01, 3_300_000))
    assert loan_rate(setup, paying.closing, {}) == pytest.approx(0.048)
    assert after.closing.strengths.rse == pytest.approx(0.12)
