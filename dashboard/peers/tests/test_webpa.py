import pytest

from dashboard.peers.options import PeerOptions
from dashboard.peers.webpa import Flag, TeamRatings

# Loughborough University's example. The fifth member did not answer.
EXAMPLE = ("44321", "35320", "44444", "35431")


def team(size, *rows):
    given = {rater: dict(enumerate(map(int, row))) for rater, row in enumerate(rows)}
    return TeamRatings(range(size), given)


def factors(ratings):
    return [ratings.factor(member) for member in ratings.members]


def test_the_published_example():
    found = factors(team(5, *EXAMPLE))
    assert found == pytest.approx([1.1300, 1.4785, 1.1188, 0.8553, 0.4174], abs=5e-5)
    half = PeerOptions(peer_weight=50, peer_floor=0, peer_ceiling=200)
    marks = [80 * half.multiplier(each) for each in found]
    assert marks == pytest.approx([85.20, 99.14, 84.75, 74.21, 56.70], abs=5e-3)
    bounded = PeerOptions(peer_weight=100, peer_floor=80, peer_ceiling=105)
    assert [round(bounded.multiplier(each), 2) for each in found] == [1.05, 1.05, 1.05, 0.86, 0.8]


def test_no_factor_would_let_a_pupil_find_one_teammates_rating():
    assert factors(team(3, "123", "321", "222")) == [None] * 3
    assert factors(team(4, "1234", "4321")) == [None] * 4
    assert factors(team(4, "1234", "4321", "0000")) == [None] * 4
    # The fifth came after all but one had answered.
    assert factors(team(5, "2222", "2222", "22220")) == [pytest.approx(3.25 / 3)] * 4 + [None]


@pytest.mark.parametrize(
    ("rows", "flags"),
    [
        (("4444", "3333", "5555", "2222"), []),
        (("4440", "3330", "5550", "2222"), []),
        (("5533", "5533", "4444", "4444"), [Flag("mutual_high", 0, 1)]),
        (("4144", "1444", "4444", "4444"), [Flag("mutual_low", 0, 1)]),
        (("4440", "4444", "4444", "4444"), [Flag("low", 0, 3)]),
        (("5222", "4444", "4444", "4444"), [Flag("self_high", 0, 0)]),
        (("2252", "4444", "4444", "4444"), [Flag("high", 0, 2)]),
    ],
)
def test_flags_show_who_departs_from_the_rest_of_the_team(rows, flags):
    assert team(4, *rows).flags == flags
