import pytest

from pedagogy.situations.questions import Question
from pedagogy.web.answer_form import AnswerForm


@pytest.mark.parametrize(
    ("unit", "typed", "figure"),
    [
        ("jours", "12 Jours", 12),
        ("jours", "1 jour", 1),
        ("pains au chocolat", "1 pain au chocolat", 1),
        ("€", "1 200€", 1200),
        ("enceintes", "12 k", None),
        ("enceintes", "12 k enceintes", None),
        ("enceintes", "12 jours", None),
    ],
)
def test_a_figure_may_repeat_its_unit_and_no_other_word(unit, typed, figure):
    question = Question.model_construct(
        cause_question="", causes=(), model_question="", models=(), figure_unit=unit
    )
    form = AnswerForm(question, {"figure": typed})
    assert ("figure" in form.errors) == (figure is None)
    assert form.cleaned_data.get("figure") == figure
