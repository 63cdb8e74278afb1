"""The exam as a teacher sets it, follows it and answers for it."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from arena.extensions import MARK_PARTS
from arena.games.opening import GameDesign, open_seminar
from arena.games.rounds.deadlines import close_due_rounds
from arena.games.rounds.undoing import erase_game, reopen_round
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.games.seats.seating import rename_pupil
from arena.games.teaching import duplicate_game
from arena.models import Game, Learner, Round, Seat, Turn
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    staff_browser,
    url,
)
from common.jobs.tests.waiting import finish_jobs
from common.refusals import RefusedError
from dashboard.exams import setting
from dashboard.exams.models import Exam, Sitting
from dashboard.exams.sittings import end_sitting
from dashboard.exams.tests.room import let_pass, opened_exam, play, start
from dashboard.privacy.records import PupilRecord, erase_record
from dashboard.privacy.retention import purge_expired


def scores(game):
    return next(part for part in MARK_PARTS if part.key == "exam").scores(game)


def act(room, seat, action, **fields):
    address = url("exam:candidate", room.game, seat.pk)
    form = inputs_of(room.teacher.get(address)) | fields | {"action": action}
    return room.teacher.post(address, form, follow=True)


def hand_in(sitting):
    end_sitting(sitting.game_id, Sitting.Ending.HANDED_IN)
    finish_jobs()
    sitting.refresh_from_db()


def test_an_absentee_gets_zero_unless_excused_or_given_another_date(room):
    game, sam = room.game, room.sam
    for action in ("close", "open"):  # Nobody has started, so nobody is absent.
        room.teacher.post(url("exam:teacher", game), {"action": action})
        assert scores(game) == {}
    play(lea := start(room.lea))
    room.teacher.post(url("exam:teacher", game), {"action": "close"})
    assert scores(game) == {sam.pk: 0}
    for action, expected in (("excuse", {}), ("unrule", {sam.pk: 0}), ("admit", {})):
        act(room, sam, action)
        assert scores(game) == expected

    with pytest.raises(RefusedError):
        setting.release_corrections(game.pk)
    act(room, room.lea, "collect")
    room.teacher.post(url("exam:release", game))
    make_up = start(sam, seed=8)
    assert make_up.game.is_sealed and not Game.objects.get(pk=lea.game_id).is_sealed
    hand_in(make_up)
    assert not make_up.game.is_sealed
    assert scores(game) == {room.lea.pk: 0.88, sam.pk: 0}  # Half of a quarter of 7.
    assert "data-refusal" in act(room, room.lea, "add_time", minutes="5").text
    assert not Sitting.objects.filter(ended_at=None).exists()
    assert all(entry.text for entry in game.log.all())


def test_added_time_hands_a_paper_back_as_it_was(room):
    play(lea := start(room.lea))
    hand_in(start(room.sam, seed=8))
    let_pass(90)
    close_due_rounds()
    finish_jobs()
    room.teacher.post(url("exam:teacher", room.game), {"action": "add_time", "minutes": 10})
    lea.refresh_from_db()
    assert timedelta(minutes=5) < lea.ends_at - timezone.now() <= timedelta(minutes=10)
    assert scores(room.game) == {room.sam.pk: 0}  # He had finished, and gets none.
    assert room.browser.get(url("play:decide", lea.game)).context["turn"].number == 2
    before = lea.ends_at
    act(room, room.lea, "add_time", minutes="5")
    play(lea)
    assert lea.ends_at - before == timedelta(minutes=5)
    hand_in(lea)
    assert lea.decisions_mark == 3.5


def test_a_paper_is_erased_once_and_begun_again_in_another_world(room):
    first = start(room.lea)
    setting.close_exam(room.game.pk)
    act(room, room.lea, "erase")
    assert Game.objects.count() == 1 and Learner.objects.count() == 2
    second = start(room.lea, seed=9)
    assert second.game.world != first.game.world
    act(room, room.lea, "erase", paper=first.game.slug)  # From a page left open.
    assert Sitting.objects.get() == second


def test_settings_are_in_local_time_and_settle_with_the_first_start(room):
    address = url("exam:settings", room.game)
    Game.objects.update(time_zone="Indian/Reunion")
    day = (timezone.now() - timedelta(days=2)).date()
    form = {f"question_{n}": "value_added" for n in range(1, 5)}
    form |= {"minutes": "90", "decisions_share": "75", "opens_at": f"{day}T10:00"}
    refused = room.teacher.post(address, form | {"closes_at": f"{day}T09:00"})
    assert refused.context["form"].errors
    room.teacher.post(address, form)
    play(sitting := start(room.lea))
    room.teacher.post(address, form | {"minutes": "20", "decisions_share": "100"})
    exam = Exam.objects.get()
    assert (exam.minutes, exam.decisions_share, exam.opens_at.hour) == (90, 100, 6)
    assert sitting.secret_exercises["1"]["key"] == "value_added"
    room.teacher.post(url("teacher:activities", room.game), {"activity": "exam", "off": ""})
    assert setting.has_exam(Game.objects.get(pk=room.game.pk))


def test_the_class_s_own_rounds_and_copies_leave_the_exam_alone(room):
    play(sitting := start(room.lea))
    close_rounds(room.game)
    reopen_round(room.game.pk, 1)
    assert Game.objects.get(pk=sitting.game_id).open_round == 2
    copy = setting.exam_of(duplicate_game(room.game, room.game.teacher))
    assert copy != room.exam and not copy.is_open
    assert not setting.is_offered(new_game(scenario="minuit"))


@pytest.mark.django_db
def test_a_seminar_has_one_exam_and_a_colleague_sees_their_own_market():
    teacher, colleague = new_teacher(), new_teacher("M. Roy")
    seminar = open_seminar(GameDesign("M1", "nova", teams=1, seed="2a"), teacher, markets=2)
    first, second = seminar.markets.order_by("market_number")
    seats = {seat.game_id: seat for seat in (new_seat(first, "Léa"), new_seat(first, "Sam"))}
    second.co_teachers.add(colleague)
    exam = opened_exam(second)
    assert {start(seat, seat.pk).exam for seat in seats.values()} == {exam}
    for who, count in ((teacher, 2), (colleague, 1)):
        page = staff_browser(who).get(url("exam:teacher", second))
        assert page.text.count('data-state="writing"') == count
    other = url("exam:candidate", second, seats[first.pk].pk)
    assert staff_browser(colleague).get(other).status_code == 404
    erase_game(second.pk)
    assert not Game.objects.exists() and not Learner.objects.exists()


def test_the_room_names_listed_students_who_have_no_seat(db):
    game = new_game(class_name="L3", seed="2a")
    import_pupils(game.school_class_id, [Pupil("Léa Martin"), Pupil("Sam Roy")])
    new_seat(game, "Léa Martin")
    opened_exam(game)
    page = staff_browser(game.teacher).get(url("exam:teacher", game))
    assert [each.name for each in page.context["never_came"]] == ["Sam Roy"]


def test_queries_do_not_grow_with_students(room):
    def count():
        with CaptureQueriesContext(connection) as queries:
            room.teacher.get(url("exam:teacher", room.game))
            room.browser.get(url("exam:home", room.game))
            scores(room.game)
        return len(queries)

    start(room.sam)
    count()
    few = count()
    for number in range(4):
        start(new_seat(room.game, f"Élève {number}"), number)
    assert count() == few


def test_the_export_holds_the_paper_and_no_answer_or_early_mark(room):
    play(sitting := start(room.lea))
    room.browser.post(url("exam:question", sitting.game, 1), {"blank_0": "4321"})
    hand_in(sitting)

    def export():
        return json.loads(room.browser.get(reverse("privacy:own") + "?export").getvalue())

    before = json.dumps(export())
    assert "4321" in before and '"played"' in before
    assert "tolerance" not in before and "decisions_mark" not in before
    setting.release_corrections(room.game.pk)
    assert "decisions_mark" in json.dumps(export())


def test_a_paper_goes_with_its_student_and_not_before(room):
    play(sitting := start(room.lea))
    start(room.sam, seed=8)
    assert room.browser.get(reverse("privacy:own")).context["solo"] == []
    long_ago = timezone.now() - timedelta(days=200)
    Game.objects.update(created_at=long_ago)
    Seat.objects.update(created_at=long_ago)
    Round.objects.exclude(closed_at=None).update(closed_at=long_ago)
    Turn.objects.exclude(submitted_at=None).update(submitted_at=long_ago)
    purge_expired()
    rename_pupil(room.game.pk, room.lea.pk, "Léa Martin")
    assert Turn.objects.filter(team__game=sitting.game, author="Léa Martin").count() == 1

    erase_record(PupilRecord([Seat.objects.get(pk=room.lea.pk)]))
    assert set(Seat.objects.values_list("name", flat=True)) == {"Sam"}
    assert Game.objects.count() == Learner.objects.count() == 2
    connection.check_constraints()
