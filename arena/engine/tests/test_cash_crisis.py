from arena.engine.accounting import accounts
from arena.engine.finance.treasury import average_overdraft, in_recovery
from arena.engine.tests.paper_economy import paper, play

# The round pays out 104,000 € from 10,000 € in hand, whatever it sells.
UNSOLD = {"price": 20_000}


def euros(result, account):
    return result.closing.balances.get(account, 0) / 100


def test_an_overdraft_within_its_limit_is_left_alone():
    (result,) = play(paper(), {"marketing": 4_000_000, "production": 5000})
    assert euros(result, accounts.BANK) == 10_000 + 46_000 - 40_000 - 2000 * 20
    assert (result.trace.cash.forced_factoring, result.trace.cash.rescue_credit) == (0, 0)


def test_interest_runs_on_the_mean_overdraft():
    assert average_overdraft(-100, -300) == 200
    assert average_overdraft(100, -100) == 25
    assert average_overdraft(100, 0) == 0


def test_past_the_limit_the_bank_factors_just_enough_at_its_fee():
    (result,) = play(paper(shops={"payment_days": 90}), {})
    # 64,000 € too many, at a fee of a fifth.
    assert result.trace.cash.before_rescue == -9_400_000
    assert result.trace.cash.forced_factoring == 8_000_000
    assert result.movements[accounts.FACTORING_FEES] == 1_600_000
    assert (euros(result, accounts.BANK), euros(result, accounts.CUSTOMERS)) == (-30_000, 70_000)
    assert not in_recovery(result.closing.balances)


def test_with_nothing_to_factor_the_company_enters_recovery():
    (result,) = play(paper(), UNSOLD)
    assert euros(result, accounts.RESCUE_CREDIT) == -64_000
    assert in_recovery(result.closing.balances)


def test_recovery_forbids_machines_loans_and_dividends():
    wishes = {"machines": 1, "borrowing": 1_000_000, "dividend": 100_000}
    _, result = play(paper(), UNSOLD, wishes | {"equity": 6_000_000})  # The money is there.
    assert {"investment_refused", "loan_reduced", "dividend_reduced"} <= dict(result.notices).keys()
    assert result.closing.capacity == 5000
    assert euros(result, accounts.BANK_LOANS) == 0
    assert euros(result, accounts.RETAINED_EARNINGS) == -10_000


def test_a_company_trades_its_way_out_of_recovery():
    _, result = play(paper(), UNSOLD, {"production": 0})
    # It sells its stock, pays 44,000 € and a quarter's interest at 20 %, and repays 64,000 €.
    assert euros(result, accounts.BANK) == -30_000 + 150_000 - 44_000 - 3200 - 64_000
    assert not in_recovery(result.closing.balances)
