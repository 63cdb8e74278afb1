import pytest

from arena.engine.accounting import accounts
from arena.engine.accounting.statements import TOTAL_EQUITY, Accounts
from arena.engine.finance.covenants import is_kept
from arena.engine.finance.loans import Covenant, take_loan
from arena.engine.tests.paper_economy import paper, play

UNSOLD = {"price": 20_000, "production": 0}  # The round pays out 44,000 €.


def signed(least_cash):
    """60,000 € over five years at no interest: 3,000 € a quarter."""
    covenant = Covenant("cash", 100 * least_cash, fee=0.01, margin=0.12)
    return take_loan(6_000_000, 0, 60)._replace(covenant=covenant)


def euros(sums, account):
    return sums.get(account, 0) / 100


def test_a_signed_loan_is_received_once_and_a_kept_covenant_costs_nothing():
    first, second = play(paper(), {}, {}, signed_loan=signed(0))
    assert euros(first.closing.balances, accounts.BANK) == 10_000 + 46_000 + 60_000 - 3000
    assert euros(second.closing.balances, accounts.BANK_LOANS) == -54_000
    assert not first.notices and not second.notices


def test_a_breach_costs_a_fee_at_once_and_a_dearer_rate_from_the_next_round():
    # Cash closes at 113,000 €, then above 150,000 €.
    first, second, third = play(paper(), {}, {}, {}, signed_loan=signed(120_000))
    assert first.notices == [("covenant_broken", 5_700_000), ("covenant_fee", 57_000)]
    assert euros(first.movements, accounts.BANK_SERVICES) == 570
    assert euros(first.closing.balances, accounts.SUPPLIERS) == -570
    assert not second.notices and accounts.SUPPLIERS not in second.closing.balances
    # 1 % a month on 57,000 €, then on 56,253.18 € and 55,498.89 €.
    assert euros(second.movements, accounts.LOAN_INTEREST) == pytest.approx(1687.52, abs=0.02)
    assert not third.notices and third.closing.loans[0].annual_rate == 0.12


def test_two_breaches_in_a_row_call_the_loan_in():
    _, second, third = play(paper(), {}, {}, {}, signed_loan=signed(900_000))
    owed = -second.closing.balances[accounts.BANK_LOANS]
    assert ("covenant_broken_again", owed) in second.notices
    assert third.notices == [("loan_called", owed)]
    assert not third.closing.loans and accounts.BANK_LOANS not in third.closing.balances


def test_equity_is_judged_after_tax_as_the_balance_sheet_shows_it():
    taxed = paper(tax={"rate": 0.25})
    [kept] = play(taxed, {}, signed_loan=signed(0))
    assert kept.movements[accounts.INCOME_TAX] > 0
    equity = TOTAL_EQUITY.amount(Accounts({}, kept.closing.balances))
    loans = [signed(0)._replace(covenant=Covenant("equity", equity + x, 0.01, 0)) for x in (0, 1)]
    at_limit, past_it = (play(taxed, {}, signed_loan=loan)[0] for loan in loans)
    assert not at_limit.notices
    saved = kept.movements[accounts.INCOME_TAX] - past_it.movements[accounts.INCOME_TAX]
    assert saved == 57_000 / 4


def test_a_signed_loan_funds_the_round_s_spending():
    lavish = UNSOLD | {"marketing": 4_000_000, "quality": 3_000_000}
    assert play(paper(), lavish)[0].trace.cuts
    assert not play(paper(), lavish, signed_loan=signed(0))[0].trace.cuts


@pytest.mark.parametrize(
    ("pledge", "kept", "broken"), [("gearing", 50, 49), ("equity", 200, 201), ("cash", 30, 31)]
)
def test_a_covenant_holds_up_to_its_very_limit(pledge, kept, broken):
    balances = {accounts.CAPITAL: -200, accounts.BANK_LOANS: -100, accounts.BANK: 30}
    assert is_kept(Covenant(pledge, kept, 0, 0), balances)
    assert not is_kept(Covenant(pledge, broken, 0, 0), balances)
