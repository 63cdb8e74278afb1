import pytest

from arena.engine.indicators.yardstick import Yardstick
from competition.ipg import DIMENSIONS, final_scores, points, score_round, standings

RESULT = Yardstick("result", "Résultat", "economic", 1, 0, 100, "euros")
CASH = Yardstick("cash", "Trésorerie", "financial", 1, 0, 100, "euros")


def economic(**results):
    scores = score_round([RESULT], {key: {"result": value} for key, value in results.items()})
    return {key: score.dimensions["economic"] for key, score in scores.items()}


def round_of(**companies):
    measures = {key: {"result": result, "cash": cash} for key, (result, cash) in companies.items()}
    return score_round([RESULT, CASH], measures)


def ranks(table):
    return [(each.company, each.rank) for each in table]


def test_the_six_weights():
    assert [each.weight for each in DIMENSIONS] == [30, 20, 20, 15, 10, 5]


@pytest.mark.parametrize(("rate", "score"), [(0.2, 0), (0.1, 0), (0.04, 75), (0.02, 100), (0, 100)])
def test_a_measure_is_placed_between_its_bounds_even_when_less_is_better(rate, score):
    assert points(RESULT._replace(worst=0.1, best=0.02), {"result": rate}) == pytest.approx(score)


def test_only_the_measures_that_need_a_margin_lose_points_without_it():
    sticks = [RESULT, CASH._replace(needs_margin=True)]
    published = {"result": 80, "cash": 40}
    scores = score_round(sticks, {"thin": published | {"margin_earned": 0.25}, "old": published})
    assert scores["thin"].measures == {"result": 80, "cash": 10}
    assert scores["old"].measures == published


def test_measures_weigh_within_their_dimension():
    sticks = [RESULT._replace(weight=3), CASH._replace(dimension="economic")]
    score = score_round(sticks, {"a": {"result": 80, "cash": 40}})["a"]
    assert (score.measures, score.bounded["economic"]) == ({"result": 80, "cash": 40}, 70)


def test_a_dimension_is_half_its_score_and_half_the_rank_among_peers():
    # b and c each have one company below and one tied: 1.5 of 3.
    assert economic(a=80, b=60, c=60, d=20) == {"a": 90, "b": 55, "c": 55, "d": 10}


def test_a_token_lead_earns_a_token():
    scores = economic(a=50.01, b=50)
    assert 0 < scores["a"] - scores["b"] < 0.5


def test_bots_hold_the_people_s_mean_on_mastery_and_are_no_peers_there():
    scores = score_round([], {"a": {}, "b": {}, "bot": {}}, {"a": 90, "b": 30})
    assert [each.dimensions["mastery"] for each in scores.values()] == [95, 15, 55]
    assert scores["bot"].bounded["mastery"] == 60


def test_a_lone_person_neither_gains_nor_loses_against_bots_on_mastery():
    scores = score_round([], {"a": {}, "bot": {}}, {"a": 80})
    assert [each.dimensions["mastery"] for each in scores.values()] == [80, 80]


def test_round_t_weighs_t():
    rounds = [round_of(a=(100, 50), b=(0, 50)), round_of(a=(0, 50), b=(100, 50))]
    first, second = standings(rounds, {"a": 0, "b": 0})
    assert (first.company, second.company) == ("b", "a")
    assert first.dimensions["economic"] == pytest.approx(200 / 3)
    assert first.ipg == pytest.approx(0.3 * 200 / 3 + 0.7 * 50)


def test_ties_go_to_the_financial_dimension_then_to_cash_then_are_shared():
    even = {"economic": 1, "financial": 1}
    opposed = [round_of(a=(80, 20), b=(20, 80))]
    assert ranks(standings(opposed, {"a": 9, "b": 0}, even)) == [("b", 1), ("a", 2)]
    alike = [round_of(a=(50, 50), b=(50, 50), c=(50, 50), d=(50, 50))]
    cash = {"a": 0, "b": 5, "c": 5, "d": 9}
    assert ranks(standings(alike, cash)) == [("d", 1), ("b", 2), ("c", 2), ("a", 4)]


def test_no_round_gives_no_standings():
    assert standings([], {"a": 0}) == []


def test_final_scores():
    rounds = [([RESULT], {"a": {"result": 100}, "b": {"result": 0}})]
    assert final_scores(rounds) == pytest.approx({"a": 65, "b": 35})
