"""A marked paper, as its student and their teachers read it."""

from typing import Any

from dashboard.exams import judging
from dashboard.exams.marking import request_marking
from dashboard.exams.models import Sitting
from dashboard.exams.questions import credits_of, exercises_of, reply_to
from dashboard.exams.worlds import ROUNDS
from pedagogy.exercises.words.review import review_of
from pedagogy.exercises.words.titles import TITLES


def correction_of(sitting: Sitting) -> dict[str, Any]:
    if not (stored := sitting.judgement):
        return {"job": request_marking(sitting.game)}
    judgement = judging.Judgement(stored["own"], stored["suggested"], stored["expert"])
    worth, credits = judging.TOP_MARK / ROUNDS, credits_of(sitting)
    return {
        "job": None,
        "rounds": list(zip(*judgement, strict=True)),
        "means": [judging.over_rounds(each) for each in judgement if each],
        "has_least_gap": judgement.own and judgement.gap == judging.LEAST_GAP,
        "worth": worth,
        "questions": [
            (number, TITLES[each.key], worth * credits[number], review_of(each, reply))
            for number, each in exercises_of(sitting).items()
            for reply in [reply_to(sitting, number)]
        ],
    }


# The figures that the method's wording quotes.
METHOD = {
    "draws": judging.DRAWS,
    "suggested": judging.SUGGESTED_MARK,
    "expert": judging.EXPERT_MARK,
    "least_gap": judging.LEAST_GAP,
}
