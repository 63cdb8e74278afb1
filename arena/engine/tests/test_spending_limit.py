"""With a FRNG of 10,000 € and an overdraft of 30,000 €, the company may commit 40,000 €."""

from arena.engine.planning.forecast import look_ahead
from arena.engine.state import World
from arena.engine.tests.paper_economy import PLAIN, opening_state, paper, play

UNSOLD = {"price": 20_000}


def funding(changes, after=(), **options):
    setup = paper(**options)
    company = play(setup, *after)[-1].closing if after else opening_state(setup, "a").companies["a"]
    found = look_ahead(setup, World(), company, len(after) + 1).funding(PLAIN | changes)
    return found.needed / 100, found.available / 100


def test_budgets_machines_and_upkeep_above_the_need_count_and_saleable_goods_do_not():
    spending = {"marketing": 900_000, "machines": 1, "maintenance": 500_000, "production": 5000}
    assert funding(spending) == (9000 + 20_000 + 1000, 40_000)


def test_a_loan_adds_what_the_bank_would_lend():
    assert funding({"borrowing": 5_000_000}) == (0, 90_000)
    assert funding({"borrowing": 40_000_000}) == (0, 40_000 + 1.5 * 110_000)


def test_a_round_of_profit_and_a_tenth_of_its_revenue_add_to_the_means():
    # Tax on 43,561 €, once 2,439 € are written off: 6,375 € at 15 %, then 265.25 € at 25 %.
    assert funding({}, after=[{}]) == (0, 40_000 + 46_000 - 6641 + 15_000)


def test_goods_count_when_sold_at_a_loss_or_beyond_two_rounds_of_demand():
    assert funding({"price": 1500}) == (3000 * 5, 40_000)
    # A third of 3,000, twice, is 2,000 units.
    assert funding({}, shops={"base": 3000}) == (1000 * 20, 40_000)


def test_the_bank_takes_back_a_machine_first_and_then_cuts_budgets_in_proportion():
    (result,) = play(paper(), {"machines": 1, "marketing": 6_000_000, "quality": 2_000_000})
    assert result.trace.cuts == {"machines": 0, "marketing": 3_000_000, "quality": 1_000_000}
    assert (result.plan.marketing, result.closing.capacity) == (3_000_000, 5000)
    assert dict(result.notices)["spending_cut"] == 6_000_000


def test_rescue_credit_funds_only_the_suggested_budgets_and_goods_that_can_be_sold():
    greedy = UNSOLD | {"marketing": 10_000_000, "production": 5000}
    *_, second, third = play(paper(), UNSOLD, greedy, greedy)
    # NOVA's suggested budgets make 9,000 €; two rounds of demand make 8,000 units.
    assert second.trace.cuts == {"marketing": 900_000}
    assert second.closing.stock["speaker"].units == 8000
    assert third.plan.marketing + 2000 * third.plan.products["speaker"].production <= 900_000
