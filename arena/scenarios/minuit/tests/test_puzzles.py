from fractions import Fraction
from random import Random

import pytest

from arena.scenarios.minuit.rules import artists, bank, books, days, work, zip
from arena.scenarios.minuit.rules.state import Artist, Venue
from arena.scenarios.minuit.tests import solvers
from arena.scenarios.minuit.tests.stagehands import (
    LATE,
    NEW,
    NOW,
    TABLES,
    agency,
    at,
    refused,
    run_hours,
    set_cash,
)

SNAKE = [0, 1, 2, 5, 4, 3, 6, 7, 8]


def test_the_coaching_tiers():
    assert [(t.size, t.numbers, t.seconds, t.share * 100) for t in TABLES.zip.tiers] == [
        (5, 6, 45, 10),
        (6, 10, 60, 25),
        (8, 20, 80, 50),
    ]


def test_xp_is_floored_then_raised_by_each_bonus():
    # ⌊135 × 25 %⌋ = 33, and 33 × 1.2 × 1.1 = 43.56.
    assert zip.xp_reward(135, Fraction(1, 4), Fraction(1, 5), Fraction(1, 10)) == 44


def test_the_artists_own_bonus_and_anyones_strategist_count():
    owner = agency()
    pupil, other = owner.artists[:2]
    pupil.level, pupil.abilities, other.abilities = 16, ["diligent"], ["strategist"]
    assert zip.xp_for(TABLES, owner, pupil, 2) == 132  # Half of 200, × 1.2 × 1.1.


@pytest.mark.parametrize("level", [5, 45])
def test_the_third_tier_gives_half_a_level_at_any_level(level):
    xp = zip.xp_for(TABLES, agency(), Artist(1, "", "ruse", 3, level), 2)
    assert 2 * xp == artists.xp_required(TABLES, level)


@pytest.mark.parametrize("tier", TABLES.zip.tiers)
def test_every_generated_path_puzzle_has_a_solution(tier):
    for seed in range(10):
        numbers = zip.generate(Random(seed), tier.size, tier.numbers)
        assert len(set(numbers)) == tier.numbers
        zip.check(tier.size, numbers, zip.full_path(Random(seed), tier.size))


def test_it_is_the_numbers_that_leave_few_paths():
    def paths(count):
        grids = (zip.generate(Random(seed), 4, count) for seed in range(10))
        return sum(len(list(solvers.zip_paths(4, numbers))) for numbers in grids)

    assert paths(2) > paths(4) > paths(8) >= 10


def test_any_valid_path_wins():
    zip.check(3, [0, 4, 8], SNAKE)
    zip.check(3, [0, 4, 8], [0, 3, 6, 7, 4, 1, 2, 5, 8])


@pytest.mark.parametrize(
    ("numbers", "path", "reason"),
    [
        ([0, 8], SNAKE[:-1], "chaque case"),
        ([0, 8], [*SNAKE, 7], "chaque case"),
        ([0, 8], list(range(9)), "voisine"),
        ([0, 3, 5, 8], SNAKE, "dans l’ordre"),
    ],
)
def test_a_wrong_path_is_refused_with_its_reason(numbers, path, reason):
    with refused(reason):
        zip.check(3, numbers, path)


def coached(now=NOW):
    owner = agency()
    zip.start(now, owner, 1, 0)
    puzzle = owner.zips["lea"]
    return owner, puzzle.serial, next(solvers.zip_paths(5, puzzle.numbers))


def test_a_path_pays_once():
    owner, serial, path = coached()
    zip.solve(at(seconds=1045), owner, serial, path)
    with refused("déjà été jouée"):
        zip.solve(at(seconds=1045), owner, serial, path)
    assert owner.artists[0].xp == artists.xp_required(TABLES, owner.artists[0].level) // 10


def test_a_late_path_is_refused_unless_the_pupil_has_extra_time():
    owner, serial, path = coached()
    with refused("trop tard"):
        zip.solve(at(seconds=1048), owner, serial, path)
    owner, serial, path = coached(at(extra_time=33))
    zip.solve(at(seconds=1059), owner, serial, path)
    assert owner.artists[0].xp


def test_the_bank_tiers():
    tiers = [(t.size, t.seconds, t.share * 100) for t in TABLES.bank.tiers]
    assert tiers == [(5, 45, 0), (6, 60, 1), (8, 90, 1)]


def test_clues_give_each_lines_blocks_in_order():
    assert bank.clues(3, {0, 2, 3, 4}) == ([[1, 1], [2], []], [[2], [1], [1]])


def crack(owner, now=NOW):
    series = owner.series["lea"]
    bank.solve(now, owner, series.serial, solvers.nonogram(series.rows, series.columns))
    return series


def at_the_bank(balance=200_000, **changes):
    owner = agency(**changes)
    set_cash(owner, balance)
    bank.enter(NOW, owner, 1)
    return owner


def go_on(owner):
    bank.choose(NOW, owner, crack(owner).serial, goes_on=True)


def test_a_whole_series_pays_two_per_cent_of_the_balance_frozen_at_entry():
    owner = at_the_bank()
    run_hours(owner, 5)
    work.collect(NOW, owner)
    before = books.cash(owner)
    go_on(owner)
    go_on(owner)
    series = crack(owner)
    assert before > 200_000 and books.cash(owner) - before == 4000
    assert owner.balances["758"] == -400_000
    with refused("déjà été jouée"):
        crack(owner)
    with refused("plus, à faire"):
        bank.choose(NOW, owner, series.serial, goes_on=False)


def test_stopping_keeps_the_pot_and_a_loss_forfeits_it():
    prudent, bold = at_the_bank(), at_the_bank()
    for owner in prudent, bold:
        go_on(owner)
    bank.choose(NOW, prudent, crack(prudent).serial, goes_on=False)
    go_on(bold)
    with refused("trop tard"):
        crack(bold, at(seconds=1103))
    days.end_overdue(at(seconds=1103), bold)
    assert (books.cash(prudent), books.cash(bold)) == (202_000, 200_000)
    assert (sum(prudent.heat), sum(bold.heat)) == (0, 6)


def test_any_grid_that_matches_the_clues_opens_the_vault():
    for diagonal in [0, 6, 12, 18, 24], [4, 8, 12, 16, 20]:
        owner = at_the_bank()
        series = owner.series["lea"]
        series.rows = series.columns = [[1]] * 5
        with refused("^Cette grille ne reproduit pas tous les indices.$"):  # It names no cell.
            bank.solve(NOW, owner, series.serial, diagonal[1:])
        bank.solve(NOW, owner, series.serial, diagonal)
        assert series.status == "choosing"


def test_entry_costs_ten_endurance():
    assert at_the_bank().artists[0].endurance == 90
    owner = agency()
    owner.artists[0].endurance = 9
    with refused("9 d’Endurance"):
        bank.enter(NOW, owner, 1)


def test_ruse_buys_a_second_for_five_points_and_ten_at_most():
    for stage, ruse, seconds in (NEW, 27, 5), (LATE, 145, 10):
        owner = agency(stage, trials=1)
        assert artists.stat(TABLES, owner.artists[2], "ruse") == ruse
        bank.enter(NOW, owner, 3)
        assert owner.series["lea"].deadline == 1000 + 45 + seconds


def test_three_series_in_any_24_hours():
    owner = agency()
    for hour in 2, 10, 20:
        bank.enter(at(hour), owner, 1)
        bank.give_up(NOW, owner, owner.series["lea"].serial)
    with refused("3 séries"):
        bank.enter(at(25), owner, 1)
    bank.enter(at(26), owner, 1)


@pytest.mark.parametrize(("has_casino", "heat"), [(True, [0, 30, 0, 6]), (False, [0, 36, 0, 0])])
def test_a_loss_heats_the_casinos_district_or_else_the_hottest(has_casino, heat):
    owner = at_the_bank(heat=[0, 30, 0, 0])
    if has_casino:
        owner.venues[7] = Venue("casino", 1, 0)
    bank.give_up(NOW, owner, owner.series["lea"].serial)
    assert owner.heat == heat


def test_a_pot_left_on_the_table_is_kept():
    owner = at_the_bank()
    go_on(owner)
    crack(owner)
    days.end_overdue(at(seconds=2000), owner)
    assert books.cash(owner) == 202_000
