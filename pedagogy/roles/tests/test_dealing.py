import pytest

from pedagogy.roles.dealing import deal, rotated
from pedagogy.roles.desks import DESKS


@pytest.mark.parametrize("size", range(1, 13))
def test_every_desk_is_held_and_every_member_has_a_fair_hand(size):
    hands = deal(range(size), {}).values()
    assert {desk for hand in hands for desk in hand} == DESKS.keys()
    assert max(map(len, hands)) - min(map(len, hands)) <= 1
    assert sum(map(len, hands)) == max(size, 5)


@pytest.mark.parametrize("size", [5, 6, 8])
def test_five_rotations_take_each_member_through_every_desk(size):
    mains = {member: hand[0] for member, hand in deal(range(size), {}).items()}
    tours = [mains := rotated(mains) for _ in range(5)]
    assert all({tour[member] for tour in tours} == DESKS.keys() for member in mains)
