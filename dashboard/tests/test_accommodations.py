"""Free hints, a second try and extra time, from the teacher's form to the pupil's mark."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from arena.games.rounds.closing import close_round
from arena.games.rounds.deadlines import close_due_rounds, plan_deadlines
from arena.games.rounds.drafts import TooLateError, submit_decision
from arena.games.rounds.undoing import reopen_round
from arena.games.seats.accommodations import accommodate
from arena.games.seats.seating import note_attendance
from arena.models import Seat
from arena.tests import classroom
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, staff_browser, url
from common.refusals import RefusedError
from competition.championship.registration import seats_of
from competition.championship.tests import contest
from competition.scoring import round_scores
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.reports.marks import MarkBook
from pedagogy.grades.grading import team_mastery
from pedagogy.models import Attempt
from pedagogy.situations.answering import hints_left, open_hint, submit_answer
from pedagogy.tests.pupils import answer_well, open_attempts, right_answer

pytestmark = pytest.mark.django_db


@pytest.fixture
def wait(monkeypatch):
    """The clock stands still, until `wait(minutes)`."""
    clock = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: clock[0])
    return lambda minutes: clock.insert(0, clock[0] + timedelta(minutes=minutes))


def lesson(given, **design):
    """Léa is given something, and her teammate Sam is not. Both have come."""
    game = classroom.new_game(teams=1, level=1, **design)
    lea, sam = (classroom.new_seat(game, name) for name in ("Léa", "Sam"))
    staff_browser(game.teacher).post(url("teacher:accommodate", game, lea.pk), given)
    for seat in (lea, sam):
        seat.refresh_from_db()
        note_attendance(seat)
    return game, lea, sam


def send(browser, page, attempt, **changes):
    answer = right_answer(attempt)._asdict() | changes
    answer["figure"] = str(answer["figure"]).replace(".", ",")
    return browser.post(page.request["PATH_INFO"], inputs_of(page) | answer, follow=True)


def open_hints(seat, levels):
    [attempt] = open_attempts(seat)
    for level in levels:
        open_hint(seat, 1, attempt.key, level)


def test_free_hints_cost_neither_score_nor_quota():
    game, lea, sam = lesson({"extra_time": 0, "has_free_hints": "on"}, hint_quota=2)
    open_hints(lea, [1])
    assert hints_left(game, sam.team) == 2
    open_hints(sam, [1, 2])
    open_hints(lea, [2, 3])  # The team has none left.
    answer_well(lea), answer_well(sam)
    close_rounds(game)
    assert [seat.grades.get().total for seat in (lea, sam)] == [1, 0.9]


def test_hints_that_were_free_stay_free_once_that_is_taken_back():
    game, lea, _ = lesson({"extra_time": 0, "has_free_hints": "on"})
    open_hints(lea, [1, 2])
    accommodate(game.pk, lea.pk)
    open_hints(lea, [3])
    assert answer_well(lea)[0].score.total == 0.9  # 20 % for three, less 10 % for two.


def test_a_second_try_names_the_part_to_review_and_replaces_the_first():
    game, lea, _ = lesson({"extra_time": 0, "has_second_try": "on"})
    browser, [attempt] = pupil_browser(lea), open_attempts(lea)
    form = browser.get(url("situation", game))
    send(browser, form, attempt, figure=-7.5)
    told = send(browser, form, attempt, figure=-7.5)  # A double click uses no second try.
    assert told.text.count("data-part=") == 1 and 'data-part="figure"' in told.text
    assert attempt.posed.solution.working not in told.text and 'id="retry"' in told.text
    again = browser.get(url("situation", game, cas=attempt.key, essai=2))
    assert inputs_of(again)["figure"] == "\u22127,5"
    assert 'id="retry"' not in send(browser, again, attempt).text
    with pytest.raises(RefusedError, match="deux essais"):
        submit_answer(lea, 1, attempt.key, right_answer(attempt)._replace(figure=1))
    close_rounds(game)
    assert lea.grades.get().total == 1
    trail = staff_browser(game.teacher).get(
        url("reports:trail", game, MarkBook(game).marks[0].reference)
    )
    assert "Premier essai, remplacé : 70 %" in classroom.text_of(trail)


def test_a_first_try_counts_and_none_follows_the_correction():
    game, lea, _ = lesson({"extra_time": 0, "has_second_try": "on"})
    [attempt] = open_attempts(lea)
    submit_answer(lea, 1, attempt.key, right_answer(attempt)._replace(figure=None))
    close_rounds(game)
    assert lea.grades.get().total == 0.7
    pupil_browser(lea).get(url("debrief", game))
    reopen_round(game.pk, 1)
    with pytest.raises(RefusedError):
        answer_well(lea)


def test_a_teams_one_answer_gets_nothing_and_shows_nothing():
    given = {"extra_time": 33, "has_free_hints": "on", "has_second_try": "on"}
    game, lea, _ = lesson(given, answers_by_team=True)
    open_hints(lea, [1])
    browser, [attempt] = pupil_browser(lea), open_attempts(lea)
    page = send(browser, browser.get(url("situation", game)), attempt, figure=-7.5)
    assert "data-part" not in page.text
    assert 'id="accommodations"' not in browser.get(url("situation", game)).text
    close_rounds(game)
    assert lea.grades.get().total == 0.665 and not Seat.objects.get(pk=lea.pk).overtime


def test_a_pupil_finishes_after_the_close_and_no_rank_moves(wait):
    game, lea, sam = lesson({"extra_time": 33})
    browser, [attempt], teacher = (
        pupil_browser(lea),
        open_attempts(lea),
        staff_browser(game.teacher),
    )
    form = browser.get(url("situation", game))
    open_hints(sam, [1, 2])
    answer_well(sam)
    assert 'id="overtime"' in teacher.post(url("teacher:close", game, 1), follow=True).text
    game.refresh_from_db()
    published = round_scores(game)
    assert game.open_round == 2 and team_mastery(game, 1) == {"1": 90}  # Sam's alone.
    assert "stays=1" in form.text
    assert browser.get(url("play:pulse", game, round=1, stays=1))["HX-Trigger"] == '{"stale": {}}'
    assert 'id="correction-' in pupil_browser(sam).get(url("debrief", game)).text
    assert 'id="correction-' not in browser.get(url("debrief", game)).text

    wait(9)
    assert 'data-seconds-left="60"' in browser.get(url("situation", game)).text
    assert 'id="correction-' in send(browser, form, attempt).text
    assert MarkBook(game).marks[0].situations == 20
    assert round_scores(game) == published and team_mastery(game, 1) == {"1": 90}
    assert not Seat.objects.get(pk=lea.pk).attended(2)


@pytest.mark.parametrize("end", ["time runs out", "gives up", "taken back"])
def test_no_answer_is_taken_once_overtime_has_ended(wait, end):
    game, lea, _ = lesson({"extra_time": 33})
    browser, [attempt] = pupil_browser(lea), open_attempts(lea)
    close_rounds(game)
    if end == "time runs out":
        wait(10)
    elif end == "gives up":
        browser.post(url("end_overtime", game, 1))
    else:
        accommodate(game.pk, lea.pk)
    with pytest.raises(RefusedError, match="trop tard"):
        submit_answer(lea, 1, attempt.key, right_answer(attempt))
    assert 'id="correction-' in browser.get(url("debrief", game)).text


def test_overtime_outlasts_the_game_and_starts_afresh_after_a_reopening(wait):
    game, lea, _ = lesson({"extra_time": 50}, rounds=4)
    close_rounds(game)
    wait(14)
    reopen_round(game.pk, 1)
    close_rounds(game, 4)
    wait(14)
    page = pupil_browser(lea).get(url("situation", game))
    assert game.is_finished and inputs_of(page)["round"] == "1"


def test_classmates_and_the_projector_see_no_difference():
    game, lea, sam = lesson({"extra_time": 0})
    close_rounds(game)
    pupil, teacher = pupil_browser(sam), staff_browser(game.teacher)
    pages = [(pupil, name) for name in ("play:team", "situation", "play:access", "play:results")]
    pages += [(teacher, f"teacher:{name}") for name in ("projector", "game", "pupils", "settings")]

    def seen():
        return [classroom.text_of(browser.get(url(name, game))) for browser, name in pages]

    seen()
    before = seen()
    accommodate(game.pk, lea.pk, extra_time=33, has_free_hints=True, has_second_try=True)
    assert seen() == before and not game.log.exists()
    assert 'id="accommodations"' in pupil_browser(lea).get(url("play:access", game)).text


def test_an_exam_allows_extra_time_only_and_its_results_wait(wait):
    game, lea, sam = lesson({"extra_time": 33, "has_free_hints": "on"}, mode="competition")
    assert (lea.extra_time, lea.has_free_hints) == (33, False)
    with pytest.raises(RefusedError):
        accommodate(game.pk, lea.pk, has_second_try=True)
    start = timezone.now()
    dates = {1: start + timedelta(minutes=20), 2: start + timedelta(minutes=40)}
    plan_deadlines(game.pk, dates | {3: start + timedelta(days=7)}, "Europe/Paris")
    wait(20)
    close_due_rounds()
    wait(9)
    close_due_rounds()
    with pytest.raises(RefusedError, match="trop tard"):
        answer_well(sam)
    with pytest.raises(TooLateError):
        submit_decision(lea, classroom.stamp_of(lea), {})
    answer_well(lea)
    wait(1)
    close_due_rounds()
    game.refresh_from_db()
    assert team_mastery(game, 1) == {"1": 50}
    assert game.deadline == start + timedelta(minutes=50)  # Round 2 keeps its 20 minutes.
    assert game.schedule["3"] == (start + timedelta(days=7)).isoformat()
    assert [entry.phrase[0] for entry in game.log.all()] == ["deadline_met"]


def test_closing_an_exam_again_adds_no_time_and_publishes_once_the_pupil_has_answered(wait):
    game, lea, _ = lesson({"extra_time": 33}, mode="competition")
    ends = timezone.now() + timedelta(minutes=10)
    for _ in range(2):
        close_round(game.pk, 1)
        wait(2)
    game.refresh_from_db()
    assert (game.open_round, game.held_until) == (1, ends)
    answer_well(lea)
    close_rounds(game)
    assert (game.open_round, game.held_until) == (2, None)


def test_the_organiser_grants_it_and_every_group_waits(wait):
    cup = contest.new_championship(6, situations=True, group_size=3, qualifiers=1)
    member, organiser = cup.captains[0], staff_browser(cup.organiser)
    organiser.post(
        reverse("championship:extra_time", args=[cup.slug, member.pk]), {"extra_time": 33}
    )
    contest.launch_next(cup)
    note_attendance(seats_of(member).get())
    for _ in range(2):
        organiser.post(reverse("championship:close", args=[cup.slug, 1, 1]))
        assert [game.open_round for game in cup.games()] == [1, 1]
        wait(5)
    close_due_rounds()
    assert [game.open_round for game in cup.games()] == [2, 2]


def test_they_are_exported_and_erased_with_the_pupil():
    _, lea, _ = lesson({"extra_time": 33, "has_second_try": "on"})
    [attempt] = open_attempts(lea)
    submit_answer(lea, 1, attempt.key, right_answer(attempt)._replace(causes=[0], figure=None))
    answer_well(lea)
    tables = export_record(PupilRecord([lea]))
    assert tables["arena.seat"][0]["extra_time"] == 33 and tables["arena.seat"][0]["has_second_try"]
    assert tables["pedagogy.attempt"][0]["first_try"]["causes"] == [
        attempt.posed.question.causes[0]
    ]
    erase_record(PupilRecord([lea]))
    assert not Seat.objects.filter(extra_time__gt=0) and not Attempt.objects.exists()
