from django.test import Client

from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.games.teaching import set_class
from arena.models import ClassEntry, Learner, Seat
from arena.tests import classroom
from arena.web.sign_in.identity import identity_of
from common.jobs.tests.waiting import finish_jobs
from dashboard.lti.models import Course, Member, Place
from dashboard.lti.tests.moodle import INSTRUCTOR
from dashboard.privacy.records import PupilRecord, erase_record, export_record
from dashboard.teacher.rosters.removing import remove_class
from dashboard.tests.test_access import everything_stored


def seat_of(page):
    return identity_of(page.wsgi_request).holder()


def read_the_course(moodle, link):
    moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link)
    finish_jobs()
    return list(ClassEntry.objects.values_list("name", "has_left"))


def with_a_list(game, *names):
    school_class = game.teacher.classes.create(name="L2")
    import_pupils(school_class.pk, [Pupil(name) for name in names])
    set_class(game.pk, school_class)


def test_each_student_has_one_seat_on_any_device_namesakes_too(moodle, link, game):
    first, namesake, again = (seat_of(moodle.launch(x, "Léa Martin", link=link)) for x in "aba")
    assert first == again != namesake
    assert (first.status, first.is_confirmed) == (Seat.Status.ACTIVE, True)
    remove_class(first.entry.school_class_id)
    assert seat_of(moodle.launch("b", "Léa Martin-Roy", link=link)) == namesake
    assert game.seats.count() == 2


def test_the_next_student_at_a_computer_replaces_the_last(moodle, link, client):
    moodle.launch("a", "Léa", link=link, browser=client)
    page = moodle.launch("b", "Sam", link=link, browser=client)
    assert seat_of(page).name == "Sam"
    assert Learner.objects.count() == 2


def test_a_courses_games_share_its_list_and_a_students_profile(moodle, link, game):
    other = classroom.new_game(game.teacher)
    seats = [seat_of(moodle.launch("a", "Léa", link=x)) for x in (link, moodle.link_to(other))]
    assert [seat.game for seat in seats] == [game, other]
    assert len({(seat.entry_id, seat.learner_id) for seat in seats}) == 1


def test_members_fill_the_list_once_and_leavers_keep_their_line(moodle, link, game):
    with_a_list(game, "MARTIN Léa", "ROY Sam", "Hors COURS")
    moodle.members = {"a": "Lea Martin", "b": "Sam Roy", "c": "Sam Roy", "d": "Noé Petit"}
    names = ["MARTIN Léa", "ROY Sam", "Hors COURS", "Noé Petit", "Sam Roy"]
    for _ in range(2):
        assert read_the_course(moodle, link) == [(name, False) for name in names]
    del moodle.members["d"]
    assert read_the_course(moodle, link) == [(name, name == "Noé Petit") for name in names]
    assert seat_of(moodle.launch("a", "Lea Martin", link=link)).entry.name == "MARTIN Léa"


def test_a_list_that_cannot_be_read_changes_nothing_and_says_why(moodle, link, game):
    moodle.members = {"a": "Léa"}
    read_the_course(moodle, link)
    endless = (200, {"members": []}, ("Link", f'<{moodle.url}/members>; rel="next"'))
    for answer, failure in [
        ((403, None), "denied"),
        ((200, []), "unreadable"),
        (endless, "unreadable"),
    ]:
        moodle.forced["/members"] = answer
        assert read_the_course(moodle, link) == [("Léa", False)]
        assert Course.objects.get().failure == failure
    page = classroom.staff_browser(game.teacher).get(classroom.url("lti:course", game))
    assert "illisible" in page.text


def test_a_seat_taken_by_code_is_found_but_does_not_open_its_profile(moodle, link, game):
    by_code = classroom.new_seat(game, "Martin Léa")
    page = moodle.launch("a", "Léa Martin", link=link)
    assert seat_of(page) == by_code
    assert identity_of(page.wsgi_request).learner() is None


def test_after_a_pause_a_student_is_sent_to_the_course_and_may_stay_signed_in(moodle, link, later):
    browser = Client()
    seat = seat_of(moodle.launch("a", "Léa", link=link, browser=browser))
    later(16)
    assert f'href="{moodle.url}"' in browser.get(seat.get_absolute_url(), follow=True).text
    page = moodle.launch("a", "Léa", link=link, browser=browser)
    browser.post(page.request["PATH_INFO"], {"personal": "on"})
    later(16)
    assert identity_of(browser.get(seat.get_absolute_url()).wsgi_request).is_personal


def test_only_the_name_and_the_identifier_are_kept_exported_and_erased(moodle, link):
    moodle.members = {"sub-of-lea": "Léa Martin"}
    seat = seat_of(moodle.launch("sub-of-lea", "Léa Martin", link=link))
    finish_jobs()
    assert "nowhere.example" not in str(everything_stored())
    record = PupilRecord([seat], lines=[seat.entry])
    exported = export_record(record)
    assert exported["lti.member"][0]["subject"] == exported["lti.place"][0]["subject"]
    erase_record(record)
    assert not (Member.objects.exists() or Place.objects.exists())
    assert "sub-of-lea" not in str(everything_stored())
    assert "Léa" not in str(everything_stored())
