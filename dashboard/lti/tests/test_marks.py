import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from arena.games.seats.claims import link_seat, undo_claim
from arena.models import ClassEntry
from arena.tests import classroom
from common.jobs.tests.waiting import finish_jobs
from common.signals import each_minute
from dashboard.lti.marks import on_publishing, send_again
from dashboard.lti.models import Delivery, Link
from dashboard.lti.tests.moodle import AGS, INSTRUCTOR, LTI
from dashboard.lti.tests.test_students import seat_of
from dashboard.reports.models import Adjustment
from dashboard.reports.publishing import publish_marks, withdraw_marks


@pytest.fixture
def marked(moodle, link, game):
    """Léa played and has 14.5. Sam never came, and was given 0."""
    moodle.members = {"a": "Léa", "b": "Sam"}
    moodle.launch("a", "Léa", link=link)
    finish_jobs()
    classroom.close_rounds(game)
    Adjustment.objects.create(game=game, seat=game.seats.get(), override=Decimal("14.5"))
    Adjustment.objects.create(game=game, entry=game.school_class.entries.last(), override=0)
    return game


def publish(game):
    publish_marks(game.pk)
    finish_jobs()


def shown(game):
    page = classroom.staff_browser(game.teacher).get(classroom.url("lti:course", game))
    return re.findall(r'data-delivery="(\w+)"', page.text)


def wait_for_the_next_try():
    Delivery.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    each_minute.send(sender=None)
    finish_jobs()


def test_marks_go_once_published_and_a_correction_goes_alone(moodle, marked):
    assert moodle.marks == {}
    publish(marked)
    assert moodle.marks == {"a": (14.5, 20), "b": (0, 20)}
    Adjustment.objects.exclude(seat=None).update(override=16)
    publish(marked)
    assert moodle.marks == {"a": (16, 20), "b": (0, 20)}
    assert len(moodle.asked("/column/scores")) == 3
    assert shown(marked) == ["arrived", "arrived"]
    book = classroom.staff_browser(marked.teacher).get(classroom.url("reports:marks", marked))
    assert "2 sur 2" in classroom.text_of(book)
    withdraw_marks(marked.pk)
    finish_jobs()
    assert moodle.marks == {"a": None, "b": None}


def test_a_student_who_cannot_be_graded_stops_nobody_else(moodle, marked):
    del moodle.members["a"]
    publish(marked)
    wait_for_the_next_try()
    assert shown(marked) == ["ungradable", "arrived"]
    assert len(moodle.asked("/column/scores")) == 2
    moodle.members["a"] = "Léa"
    form = {"link": Link.objects.get().pk, "action": "marks"}
    classroom.staff_browser(marked.teacher).post(classroom.url("lti:course", marked), form)
    finish_jobs()
    assert shown(marked) == ["arrived", "arrived"]
    assert len(moodle.asked("/column/scores")) == 3


def test_an_outage_is_tried_again_later(moodle, marked):
    moodle.forced["/column/scores"] = 503, None
    publish(marked)
    each_minute.send(sender=None)
    finish_jobs()
    assert shown(marked) == ["outage", "outage"]
    assert len(moodle.asked("/column/scores")) == 1
    moodle.forced.clear()
    wait_for_the_next_try()
    assert moodle.marks == {"a": (14.5, 20), "b": (0, 20)}


def test_the_tries_end(moodle, marked):
    moodle.forced["/token"] = 400, None
    publish(marked)
    Delivery.objects.update(tries=7)
    wait_for_the_next_try()
    assert set(Delivery.objects.values_list("failure", "due_at")) == {("denied", None)}


def test_an_activity_with_no_column_gets_one_and_a_duplicate_has_its_own(moodle, marked, link):
    publish(marked)
    endpoint = {
        "scope": [AGS + "scope/score", AGS + "scope/lineitem"],
        "lineitems": f"{moodle.url}/columns",
    }
    moodle.stamps.clear()
    duplicate = {LTI + "resource_link": {"id": "4"}, AGS + "claim/endpoint": endpoint}
    moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link, **duplicate)
    finish_jobs()
    assert [column["scoreMaximum"] for column in moodle.columns] == [20]
    assert shown(marked) == ["arrived"] * 4


def test_a_pupil_whom_the_course_lacks_is_named_and_queries_do_not_grow(moodle, marked, link):
    browser = classroom.staff_browser(marked.teacher)

    def queries():
        publish(marked)
        with CaptureQueriesContext(connection) as made:
            page = browser.get(classroom.url("lti:course", marked))
        return len(made), page.text

    few, _ = queries()
    moodle.members |= {f"s{n}": f"Élève {n}" for n in range(20)}
    moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link)
    finish_jobs()
    marked.school_class.entries.create(name="Auditeur Libre", position=99)
    for line in marked.school_class.entries.all()[2:]:
        Adjustment.objects.create(game=marked, entry=line, override=10)
    many, page = queries()
    assert len(moodle.marks) == 22
    assert "<p data-strangers>Auditeur Libre</p>" in page
    assert many <= few


def test_a_seat_that_is_given_its_line_late_can_still_be_sent(moodle, link, game):
    moodle.members = {"a": "Léa Martin"}
    moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link)
    seat = classroom.new_seat(game, "Lélé")
    classroom.close_rounds(game)
    Adjustment.objects.create(game=game, seat=seat, override=12)
    publish(game)
    assert moodle.marks == {}
    link_seat(game.pk, seat.pk, ClassEntry.objects.get().pk)
    send_again(Link.objects.get())
    finish_jobs()
    assert moodle.marks == {"a": (12, 20)}


def test_a_second_seat_that_the_teacher_frees_gives_way_to_the_first(moodle, link, game):
    moodle.members = {"a": "Léa Martin"}
    first = classroom.new_seat(game, "Lélé")
    second = seat_of(moodle.launch("a", "Léa Martin", link=link))
    classroom.close_rounds(game)
    undo_claim(game.pk, second.pk)
    link_seat(game.pk, first.pk, second.entry_id)
    assert seat_of(moodle.launch("a", "Léa Martin", link=link)) == first
    for seat, mark in [(first, 12), (second, 3)]:
        Adjustment.objects.create(game=game, seat=seat, override=mark)
    publish(game)
    assert moodle.marks == {"a": (12, 20)}


def test_an_exams_activity_opens_the_exam_and_takes_its_mark_alone(moodle, game):
    moodle.members = {"a": "Léa"}
    link = moodle.link_to(game, "exam")
    page = moodle.launch("a", "Léa", link=link)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, classroom.url("exam:home", game))
    exam, ipg = {"key": "exam", "score": 9.3}, {"key": "ipg", "score": 17.0}
    mark = game.published_marks.create(
        seat=game.seats.get(), value=13, workings={"parts": []}, published_at=timezone.now()
    )
    for parts, sent in [([ipg], {}), ([ipg, exam], {"a": (9.3, 20)}), ([exam], {"a": (13, 20)})]:
        mark.workings = {"parts": parts}
        mark.save()
        on_publishing(game)
        finish_jobs()
        assert moodle.marks == sent
