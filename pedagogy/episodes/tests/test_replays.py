import pytest

from pedagogy.episodes.replays import COMMON_DRAWS, Prospect, judge, luck_of, prospects, results
from pedagogy.episodes.tests.players import after, only, simulator

TOLERANCE = 5


def test_a_three_in_ten_risk_strikes_in_nine_of_the_thirty_draws():
    assert sum(luck(4, "any") < 0.3 for luck in COMMON_DRAWS) == 9
    assert len(COMMON_DRAWS) == 30


def test_sharing_rounds_between_draws_changes_no_result():
    played = simulator("fournisseur-rse")

    def policy(index, names):
        return played.episode.decisions[index].advised(names)

    together = results(played, played.opening, policy, COMMON_DRAWS)
    assert together == [results(played, played.opening, policy, [each])[0] for each in COMMON_DRAWS]
    assert len(set(together)) > 5


def test_a_one_in_five_breakdown_shows_in_the_mean_the_bad_case_and_the_lived_draw():
    key = "faire-ou-faire-faire"
    options = prospects(simulator(key), after(key, [None, None])[0], only(["press_fails"]))
    certain = options["full_cover"].mean + 25_000_00  # With neither contract nor breakdown.
    assert options["on_call"] == (certain - 7000_00, certain - 35_000_00, certain - 35_000_00)


def test_a_plays_own_luck_changes_neither_means_nor_merit():
    key = "guerre-des-prix"
    moment, _ = after(key, [None, None])
    won, lost = (prospects(simulator(key), moment, only(struck)) for struck in (["hotels_won"], []))
    assert [each[:2] for each in won.values()] == [each[:2] for each in lost.values()]
    tolerance = simulator(key).episode.tolerance
    assert judge(won, "bid_middle", tolerance) == ("deserved", 1)
    assert judge(lost, "bid_middle", tolerance) == ("unlucky", 1)
    safe = judge(lost, "bid_low", tolerance)
    assert safe.verdict == "lucky"
    assert judge(won, "bid_low", tolerance) == ("lesson", safe.merit)


@pytest.mark.parametrize(
    ("mean", "lived", "verdict", "merit"),
    [
        (96, 95, "deserved", 1),
        (96, 91, "deserved", 1),
        (96, 90, "unlucky", 1),
        (50, 95, "lucky", 0.3),
        (50, 94, "lesson", 0.3),
        (0, 0, "lesson", 0),
    ],
)
def test_the_four_verdicts(mean, lived, verdict, merit):
    options = {
        "best": Prospect(100, 0, 100),
        "worst": Prospect(0, 0, 0),
        "mine": Prospect(mean, 0, lived),
    }
    assert judge(options, "mine", TOLERANCE) == (verdict, merit)


def test_each_seed_is_a_luck_of_its_own():
    assert luck_of(1)(3, "boom") == luck_of(1)(3, "boom") != luck_of(2)(3, "boom")
