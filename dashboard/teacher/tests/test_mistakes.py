import pytest

from arena.games.length import set_length
from arena.tests.classroom import (
    close_rounds,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from common.languages import speaking
from dashboard.reports.mistakes import commonest_mistakes
from dashboard.teacher.class_debrief import class_debrief
from pedagogy.grades.grading import mastery_of
from pedagogy.situations.answering import hints_left, open_hint, submit_answer
from pedagogy.situations.options import skip_situation
from pedagogy.tests.pupils import open_attempts, right_answer

pytestmark = pytest.mark.django_db


def class_of_25(**design):
    """Ten are asked for the break-even point, each on their own figures, and nine miss it."""
    game = new_game(**design)
    for index in range(25):
        seat = new_seat(game, f"Élève {index}")
        (attempt,) = open_attempts(seat)
        question = f"Quel est le seuil à {50 + index} € ?" if index < 10 else "Quelle marge ?"
        key = "break_even" if index < 10 else "margin"
        attempt.content = attempt.posed.model_dump(mode="json")  # As 0.1.0 stored it.
        attempt.content["question"] |= {"figure_question": question, "figure_key": key}
        attempt.save()
        answer = right_answer(attempt)
        submit_answer(seat, 1, attempt.key, answer._replace(figure=-1e6) if index < 9 else answer)
    close_rounds(game)
    return game


def letters(text):
    return "".join(filter(str.isalpha, text))


def read(game, name, *arguments):
    return text_of(staff_browser(game.teacher).get(url(name, game, *arguments)))


def test_a_mistake_is_counted_among_those_who_had_the_question_and_keeps_its_figures():
    game = class_of_25()
    assert "Quel est le seuil à 50 € ? 9 sur 10" in read(game, "reports:understanding")
    projected = read(game, "teacher:class_debrief", 1)
    assert "9 réponses sur 10 à cette question Quel est le seuil à … € ?" in projected

    game.seats.get(name="Élève 0").delete()
    assert "Quel est le seuil à 51 € ? 8 sur 9" in read(game, "reports:understanding")

    skip_situation(game.pk, "first_price", is_skipped=True)
    assert "seuil à" not in read(game, "reports:understanding")
    assert "seuil à" not in read(game, "teacher:class_debrief", 1)
    assert mastery_of(game.seats.all()).concepts["break_even"] is None


def test_mistakes_counted_for_one_teacher_are_read_in_a_colleagues_language():
    game = new_game(scenario="hotel")
    (attempt,) = open_attempts(seat := new_seat(game, "Léa"))
    submit_answer(seat, 1, attempt.key, right_answer(attempt)._replace(figure=-1e6))
    close_rounds(game)
    statements = set()
    for code in ("fr", "en"):
        with speaking(code):
            (mistake,) = commonest_mistakes(game, [attempt.key])
            assert mistake.trap.statement == attempt.posed.question.figure_question
            statements.add(mistake.trap.statement)
    assert len(statements) == 2


def test_a_situation_set_aside_gives_its_hints_back_and_leaves_the_final_debrief():
    game = new_game(hint_quota=2)
    (attempt,) = open_attempts(lea := new_seat(game, "Léa"))
    open_hint(lea, 1, attempt.key, 1)
    close_rounds(game)
    set_length(game.pk, 1)

    def what_is_left():
        game.refresh_from_db()
        page = pupil_browser(lea).get(url("final_debrief", game))
        return hints_left(game, lea.team), len(page.context["grades"])

    assert what_is_left() == (1, 1)
    skip_situation(game.pk, attempt.key, is_skipped=True)
    assert what_is_left() == (2, 0)


@pytest.mark.parametrize("mode", ["learning", "competition"])
def test_the_projector_quotes_a_made_up_companys_figures(mode):
    game = new_game(mode=mode)
    (attempt,) = open_attempts(seat := new_seat(game, "Léa"))
    question = attempt.posed.question.figure_question
    attempt.content = attempt.posed.model_dump(mode="json")
    attempt.content["question"]["figure_question"] = f"{question}987654"
    attempt.save()
    submit_answer(seat, 1, attempt.key, right_answer(attempt)._replace(figure=-1e6))
    close_rounds(game)
    trap = class_debrief(game, 1).mistake.trap
    assert trap.fault == "figure" and letters(trap.statement) == letters(question)
    projected = read(game, "teacher:class_debrief", 1)
    assert "…" not in trap.statement and "987654" not in projected
