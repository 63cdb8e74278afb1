"""Exercises as the third question of a situation, and practice after the close."""

import re
from html import unescape

import pytest

from arena.games.rounds.undoing import reopen_round
from arena.games.seats.seating import note_attendance
from arena.models import Seat
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_seat,
    pupil_browser,
    staff_browser,
    url,
)
from pedagogy.exercises.marking import right_reply
from pedagogy.exercises.words.wording import key_of, method_of, statement_of
from pedagogy.grades.scoring import Answer
from pedagogy.models import Attempt, Grade
from pedagogy.situations import attempts, practice
from pedagogy.situations.answering import open_hint, submit_answer
from pedagogy.situations.attempts import attempts_of
from pedagogy.situations.practice import practice_on
from pedagogy.situations.second_try import PARTS
from pedagogy.tests.pupils import as_form, game_asking, open_attempts, right_answer

pytestmark = pytest.mark.django_db


def in_round_two(exercise=None, has_teammate=False, **design):
    game = game_asking(exercise, **design)
    seat = new_seat(game, "Léa")
    if has_teammate:
        new_seat(game, "Sam")
    close_rounds(game)
    return game, seat, pupil_browser(seat), open_attempts(seat)[0]


def send(browser, game, typed):
    page = browser.get(url("situation", game))
    return browser.post(url("situation", game), inputs_of(page) | typed, follow=True)


@pytest.mark.parametrize("key", ["sort_charges", "value_sharing", "note_profit", "chart_costs"])
def test_an_exercise_is_asked_without_its_key_then_marked_and_corrected(key):
    game, seat, browser, attempt = in_round_two(key)
    exercise = attempt.posed.solution.exercise
    page = browser.get(url("situation", game))
    assert statement_of(exercise).supposed in unescape(page.text)
    assert "figure" not in inputs_of(page)
    last = key_of(exercise).blanks[-1]
    assert last.answer not in page.text and last.working not in page.text

    done = send(browser, game, as_form(right_answer(attempt)))
    assert last.working not in done.text
    close_rounds(game)
    assert seat.grades.get(round_number=2, key=attempt.key).total == 1
    debrief = browser.get(url("debrief", game)).text
    assert last.working in debrief and url("practice", game) not in debrief


def test_one_total_in_three_earns_a_third_of_the_part():
    game, seat, browser, attempt = in_round_two("income_statement")
    send(browser, game, as_form(right_answer(attempt)) | {"blank_1": "12,5 €", "blank_2": ""})
    close_rounds(game)
    grade = seat.grades.get(round_number=2, key=attempt.key)
    assert grade.total == pytest.approx(0.4 + 0.3 + 0.3 / 3, abs=1e-4)


def test_a_word_in_a_blank_is_refused_and_the_rest_stays_through_that_and_a_hint():
    game, seat, browser, attempt = in_round_two("sort_charges")
    typed = as_form(right_answer(attempt)) | {"blank_0": "beaucoup"}
    for extra in ({}, {"hint": 1}):
        page = send(browser, game, typed | extra)
        assert inputs_of(page)["blank_1"] == typed["blank_1"]
        checked = re.findall(r'name="pick_\d" value="\d"[^>]* checked', page.text)
        assert len(checked) == len(attempt.posed.solution.exercise.picks)
        assert extra or 'id="blank_0-error"' in page.text
    assert not Attempt.objects.get(pk=attempt.pk).answered_at
    for level in range(2, 6):
        opened = open_hint(seat, 2, attempt.key, level)
    assert opened.posed.hints[4] == method_of(attempt.posed.solution.exercise)


def test_a_teammate_has_other_answers_and_round_one_keeps_its_calculation():
    game = game_asking("income_statement", teams=1)
    seats = [new_seat(game, name) for name in ("Léa", "Sam")]
    assert not open_attempts(seats[0])[0].posed.solution.exercise
    close_rounds(game)
    first, second = (open_attempts(seat)[0].posed.solution.exercise for seat in seats)
    assert first.rows == second.rows and right_reply(first) != right_reply(second)


def after_a_wrong_answer(exercise=None, classmate=None, **design):
    game, seat, browser, attempt = in_round_two(exercise, classmate is not None, teams=1, **design)
    submit_answer(seat, 2, attempt.key, Answer([], None, None))
    other = game.seats.exclude(pk=seat.pk).first()
    if classmate:
        Seat.objects.filter(pk=other.pk).update(**classmate)
        other.refresh_from_db()
        note_attendance(other)
    close_rounds(game)
    return game, browser, Attempt.objects.get(pk=attempt.pk), other


@pytest.mark.parametrize(
    ("exercise", "part"), [*((None, part) for part in PARTS), ("note_profit", "figure")]
)
def test_practice_asks_anew_corrects_at_once_and_marks_nothing(exercise, part):
    game, browser, own, _ = after_a_wrong_answer(exercise)
    link = re.search(rf'{url("practice", game)}[^"]*', browser.get(url("debrief", game)).text)[0]
    assert 'id="practice"' in browser.get(unescape(link)).text
    marks = list(Grade.objects.values()), list(Attempt.objects.values())
    address, asked = url("practice", game, tour=2, cas=own.key, partie=part), [own.posed]
    for _ in range(2):
        page = browser.get(address)
        assert "data-earned" not in page.text
        _, drawn = practice_on(game, own, part, int(inputs_of(page)["essai"]))
        assert drawn.posed != asked[-1]
        assert (
            part != "figure" or drawn.posed.solution.figure_text != asked[-1].solution.figure_text
        )
        asked.append(drawn.posed)
        typed = inputs_of(page) | as_form(right_answer(drawn))
        corrected = browser.get(url("practice", game), typed)
        assert corrected.text.count('data-earned="1.0"') == 1
        onward = re.search(r'<a[^>]*id="next-step"[^>]*>', corrected.text)[0]
        address = url("practice", game) + unescape(re.search('href="(.*?)"', onward)[1])
    wrong = next(i for i, cause in enumerate(drawn.posed.solution.causes) if not cause.is_true)
    other = next(each.key for each in drawn.posed.solution.models if each.relevance != "best")
    slipped = typed | {"causes": [wrong], "model": other, "figure": "0", "blank_0": "0"}
    assert 'data-earned="0.' in browser.get(url("practice", game), slipped).text
    assert (list(Grade.objects.values()), list(Attempt.objects.values())) == marks


def test_practice_waits_for_a_classmates_extra_time_and_closes_with_a_reopened_round():
    game, browser, own, other = after_a_wrong_answer(classmate={"extra_time": 10})
    address = url("practice", game, tour=2, cas=own.key, partie="figure")
    waiting = browser.get(address).text
    assert 'id="must-wait"' in waiting and 'id="practice"' not in waiting
    pupil_browser(other).post(url("end_overtime", game, 2))
    assert 'id="practice"' in browser.get(address).text
    reopen_round(game.pk, 2)
    assert browser.get(address).url == url("debrief", game)


@pytest.mark.parametrize("part", PARTS)
def test_practice_skips_what_an_absent_teammate_is_asked_once_the_round_reopens(part, monkeypatch):
    game, _, own, absent = after_a_wrong_answer(classmate={})
    own.secret_seed = "own"
    draws = (practice_on(game, own, part, turn) for turn in range(1, 20))
    turn, first = next(
        (n, a) for n, a in draws if a.posed.question.given != own.posed.question.given
    )
    for module in (attempts, practice):  # By ill luck, the teammate's version is that very one.
        monkeypatch.setattr(module, "secret_seed_of", lambda *_: first.secret_seed)
    assert practice_on(game, own, part, turn)[1].content != first.content
    reopen_round(game.pk, 2)
    game.refresh_from_db()
    assert attempts_of(game, absent, 2)[0].content == first.content


def test_practice_is_closed_on_the_open_round_and_during_a_competition():
    game, _, browser, attempt = in_round_two(mode="competition")
    for _ in range(2):
        address = url("practice", game, tour=2, cas=attempt.key, partie="figure")
        assert browser.get(address).url == url("debrief", game)
        close_rounds(game)


def test_a_teacher_sees_the_exercise_in_the_preview_and_in_the_pupils_trail():
    game, seat, browser, attempt = in_round_two("income_statement")
    send(browser, game, as_form(right_answer(attempt)) | {"blank_2": "7"})
    close_rounds(game)
    teacher = staff_browser(game.teacher)
    assert 'id="exercise"' in teacher.get(url("teacher:situation", game, attempt.key)).text
    trail = teacher.get(url("reports:trail", game, f"place-{seat.pk}")).text
    assert "Résultat net\u00a0: 7\u00a0€" in trail and attempt.posed.solution.figure_text in trail
