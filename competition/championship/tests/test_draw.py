from collections import Counter
from hashlib import sha256

import pytest

from competition.championship import bracket, draw
from competition.championship.bracket import Layout


def test_each_draw_seed_proves_itself_against_the_one_before():
    seeds = [draw.draw_seed("secret", stage) for stage in range(4)]
    assert len(set(seeds)) == 4
    assert [sha256(seed.encode()).hexdigest() for seed in seeds[1:]] == seeds[:-1]


def test_the_draw_of_the_manual():
    # By `printf 'abc:Lynx' | sha256sum`: Élan 17e, Zèbre 269, Ours 3a2, Puma 6d4, Lynx ec9.
    groups = draw.deal("abc", ["Lynx", "Ours", "Puma", "Zèbre", "Élan"], 2)
    assert groups == [["Élan", "Ours", "Lynx"], ["Zèbre", "Puma"]]


def test_the_order_of_registration_does_not_count():
    teams = [f"Équipe {number}" for number in range(20)]
    assert draw.deal("abc", teams, 3) == draw.deal("abc", reversed(teams), 3)


def test_a_team_is_as_likely_to_land_in_any_group():
    landings = Counter(
        next(at for at, group in enumerate(draw.deal(str(seed), "ABCDEFGH", 4)) if "A" in group)
        for seed in range(2000)
    )
    assert all(420 < landings[group] < 580 for group in range(4))  # 500 ± 4 standard deviations.


@pytest.mark.parametrize("size", range(3, 13))
def test_any_field_narrows_to_a_final_through_even_groups(size):
    for teams in (*range(2, 40), 256, 512):
        for qualifiers in {1, size // 2, size - 1}:
            *earlier, final = road = list(bracket.road(Layout(teams, size), qualifiers))
            assert final.teams <= size < min((each.teams for each in earlier), default=size + 1)
            assert final.teams >= 2 and len(road) <= draw.MAX_STAGES
        sizes = [len(group) for group in draw.deal("abc", map(str, range(teams)), road[0].groups)]
        assert sizes == road[0].sizes and sum(sizes) == teams
        assert max(sizes) - min(sizes) <= 1 and max(sizes) <= size


def test_a_full_tie_goes_to_the_first_drawn_and_a_withdrawal_frees_a_place():
    ranks = {"A": 3, "B": 1, "C": 3, "D": 2}
    assert bracket.order_of_merit(["C", "A", "B", "D"], ranks, {"D"}) == ["B", "C", "A"]
