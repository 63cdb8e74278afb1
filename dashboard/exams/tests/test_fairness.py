from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from arena.engine.worlds import typical_world
from arena.scenarios.calibration.games import OWN
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.registry import enabled_scenarios
from dashboard.exams import fairness, judging
from dashboard.exams.judging import Judgement
from dashboard.exams.worlds import exam_parameters, exam_world


@pytest.fixture(scope="module")
def nova():
    return EconomyRules(enabled_scenarios()["nova"].parameters(), Options(level=3))


@pytest.mark.parametrize(
    ("own", "mark"),
    [
        ([50] * 4, 7),
        ([80] * 4, 16),
        ([50, 50, 50, 75], 10),  # Four tenths of 25 is a third of the way from 50 to 80.
        ([100] * 4, 20),
        ([10] * 4, 0),
        ([80] * 3, 12),
        ([], 0),
    ],
)
def test_a_mark_lies_on_the_line_between_the_two_benchmarks(own, mark):
    assert Judgement(own, [50] * len(own), [80] * len(own)).mark == pytest.approx(mark)


def test_benchmarks_that_are_close_do_not_magnify_a_trifle():
    assert Judgement([54] * 4, [50] * 4, [51] * 4).mark == pytest.approx(7 + 9 * 4 / 12)


def test_worlds_differ_in_their_prices_and_stay_near_their_family_s_middle(nova):
    worlds = [exam_world(nova.reference, "premium", seed) for seed in range(30)]
    middle = typical_world(nova.reference, "premium")
    assert len({world.model_dump_json() for world in worlds}) == 30
    levels = [world.figure("price_level") for world in worlds]
    assert max(levels) - min(levels) > 0.3
    # The family's range for the peak is 0.14 wide.
    assert max(abs(world.figure("peak") - middle.figure("peak")) for world in worlds) < 0.031


def test_an_exam_s_studies_are_exact_where_a_class_s_are_not():
    usual = enabled_scenarios()["nova"].parameters()
    setups = [EconomyRules(each, Options(6)).setup for each in (usual, exam_parameters(usual))]
    assert [each.difficulty.study_noise for each in setups] == [0.1, 0]


def test_the_luck_of_a_round_does_not_reach_its_score(nova):
    rules = nova.in_world(exam_world(nova.reference, "volume", 1))
    lucky, unlucky = (judging.moves_of(rules, suggested, seed, 2) for seed in (1, 2))
    assert lucky[1][0] != unlucky[1][0]
    scores = [judging.expected_scores(rules, moves[:1], OWN) for moves in (lucky, unlucky)]
    assert scores[0] == scores[1]


def test_the_world_moves_a_mark_by_under_a_point_and_weak_play_by_many(monkeypatch):
    """The command's own run, on few worlds and with a player who needs no practice."""
    monkeypatch.setattr(judging, "DRAWS", 2)
    monkeypatch.setattr(fairness, "adaptive_player", lambda *_: bot("balanced_2", is_strong=True))
    printed = StringIO()
    call_command("simulate_exam", "nova", exams=2, worlds=3, first_seed=100, stdout=printed)
    rows = {name: cells for name, *cells in map(str.split, printed.getvalue().splitlines())}
    assert float(rows["adaptive"][-1]) < 1
    assert float(rows["adaptive"][0]) > 13 and float(rows["repeating"][0]) < 7


def test_the_command_fails_when_the_world_marks(monkeypatch):
    uneven = fairness.Spread([[10, 13], [16, 16]])
    assert uneven.steady_share == 0.5
    monkeypatch.setattr(fairness, "adaptive_player", lambda *_: suggested)
    monkeypatch.setattr(fairness, "sit_exams", lambda *_: {"adaptive": uneven})
    with pytest.raises(CommandError, match="depends too much"):
        call_command("simulate_exam", "nova", stdout=StringIO())
