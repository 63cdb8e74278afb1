from decimal import Decimal

import pytest

from pedagogy.grades.mastery import Evidence, mastery
from pedagogy.grades.scoring import Answer, score
from pedagogy.situations.questions import CauseVerdict, ModelVerdict, Solution

SOLUTION = Solution(
    causes=[CauseVerdict(text="", why="", is_true=index < 2) for index in range(5)],
    models=[
        ModelVerdict(key=relevance, name="", why="", relevance=relevance)
        for relevance in ("best", "acceptable", "misleading", "irrelevant")
    ],
    figure=60.8,
    tolerance=0.1,
    figure_text="",
    working="",
    correction="",
)


@pytest.mark.parametrize(
    ("answer", "total"),
    [
        (Answer([0, 1], None, None), 0.4),
        (Answer([0, 0, 99], None, None), 0.2),
        (Answer([0, 1, 2], None, None), 0.4 * 2 / 3),
        (Answer([2, 3], "best", None), 0.3),
        (Answer([], "acceptable", None), 0.18),
        (Answer([], "misleading", None), 0.06),
        (Answer([], "irrelevant", None), 0),
        (Answer([], "not offered", Decimal("60.90")), 0.3),
        (Answer([], None, Decimal("60.91")), 0),
        (Answer([], None, float("nan")), 0),
    ],
)
def test_an_answer_is_weighed_40_30_30(answer, total):
    assert score(SOLUTION, answer).total == pytest.approx(total, abs=1e-4)


def test_hints_cost_a_share_of_the_score():
    perfect = Answer([0, 1], "best", 60.8)
    totals = [score(SOLUTION, perfect, hints).total for hints in range(6)]
    assert totals == [1, 0.95, 0.9, 0.8, 0.65, 0.45]
    with pytest.raises(ValueError, match="6 hints"):
        score(SOLUTION, perfect, 6)


def bfr(*answers):
    return mastery(Evidence(["bfr"], *answer) for answer in answers).concepts["bfr"]


def test_no_evidence_is_not_zero():
    profile = mastery([Evidence(["bfr"], 0, 0)])
    assert (profile.concepts["bfr"], profile.axes["finance"]) == (0, 0)
    assert (profile.concepts["frng"], profile.axes["risk"]) == (None, None)
    assert len(profile.axes) == 7


def test_recent_and_unaided_answers_weigh_more():
    assert bfr((0, 0), (1, 0)) > 50 > bfr((1, 0), (0, 0))
    assert bfr((1, 0), (0.4, 5)) > bfr((1, 0), (0.4, 0))


def test_an_axis_is_the_mean_of_the_concepts_met():
    answers = [Evidence(["bfr"], 0.5, 0), Evidence(["frng", "retired concept"], 1, 0)]
    assert mastery(answers).axes["finance"] == 75


def test_a_weak_prerequisite_is_reviewed_first():
    answers = [Evidence(["net_cash"], 0.1, 0), Evidence(["bfr"], 0.3, 0), Evidence(["rse"], 1, 0)]
    assert mastery(answers).to_review == ["bfr"]
