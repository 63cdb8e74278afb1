import re
from fractions import Fraction
from io import BytesIO

import pytest
from pydantic import ValidationError
from pypdf import PdfReader
from simpleeval import simple_eval

from arena.games.rounds.deadlines import PRACTICE_MINUTES
from common.documents.pdf import write_pdf
from common.languages import LANGUAGES, speaking
from dashboard.programmes.catalogue import programmes
from dashboard.programmes.sequences import lessons_of
from dashboard.programmes.timing import Plan, timing
from dashboard.programmes.web.lessons import summary_of

SLOTS = {
    "seconde": 85,
    "premiere-stmg": 55,
    "terminale-stmg": 55,
    "bts-cg": 110,
    "bts-mco": 110,
    "bts-gpme": 110,
    "bts-mhr": 110,
    "but-gea": 110,
    "bts-cg-groupe": 165,
    "but-gea-groupe": 165,
    "dcg-groupe": 165,
}
EQUATION = re.compile(r"([-(\d][-+*/()\d. %]*) = (-?\d+(?:\.\d+)?)( ?%)?")


def every_lesson():
    return [lesson for programme in programmes().values() for lesson in lessons_of(programme)]


@pytest.mark.parametrize(("key", "slot"), SLOTS.items())
def test_each_lesson_fits_its_slot_and_has_pupils_deciding_by_minute_10(key, slot):
    lessons = lessons_of(programmes()[key])
    played = [number for lesson in lessons for number in lesson.rounds]
    assert played == [*range(1, 9 if key.endswith("groupe") else 7)]
    for lesson in lessons:
        starts = {}
        for (activity, _), (start, end, _) in zip(lesson.steps, lesson.plan.timed, strict=True):
            starts.setdefault(activity, start)
            assert activity != "practice" or end - start == PRACTICE_MINUTES
        assert end == slot
        assert min(starts.get(each, slot) for each in ("practice", "draft", "decision")) <= 10
        assert starts["situation"] < starts["decision"] < starts["summary"] < starts["exit"]
        assert lesson.text.worksheet or "worksheet" not in starts
        assert bool(lesson.text.accounts_task) == ("accounts" in starts)
        assert any(lesson.text.accounts_task in each.advice for *_, each in lesson.plan.timed)
        assert lesson.references


def test_a_plan_that_overruns_is_refused():
    written = timing().plans["hour"].model_dump()
    written["last"] += (("exit", 1),)
    with pytest.raises(ValidationError, match="56 minutes"):
        Plan.model_validate(written)


def as_arithmetic(text, language):
    text = text.replace("€", "").translate(str.maketrans("−×÷\u00a0", "-*/ ", "\u202f"))
    return re.sub(r"(?<=\d),(?=\d)", "." if language == "fr" else "", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_calculation_in_an_answer_is_right(language):
    with speaking(language):
        answers = [each.answer for lesson in every_lesson() for each in lesson.text.exit_questions]
    for answer in answers:
        equations = EQUATION.findall(as_arithmetic(answer, language))
        assert len(equations) == answer.count("="), answer
        for left, right, is_rate in equations:
            expected = Fraction(right) / (100 if is_rate else 1)
            assert simple_eval(left.replace("%", "/100")) == pytest.approx(expected), answer


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_summary_is_one_page_without_the_answers(language):
    with speaking(language):
        pages = {summary_of(lesson).page: lesson for lesson in every_lesson()}
    longest = max(pages, key=len)
    assert len(PdfReader(BytesIO(write_pdf(longest))).pages) == 1
    for page, lesson in pages.items():
        for each in lesson.text.exit_questions:
            assert each.question in page and each.answer not in page
