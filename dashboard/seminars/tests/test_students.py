"""One list and one code: who goes in which market, late or not at all."""

from collections import Counter

import pytest
from django.test import Client

from arena.games.identity.code_requests import seat_named
from arena.games.rounds.undoing import end_practice
from arena.games.seats.class_lists import import_pupils
from arena.games.seats.list_matching import Pupil
from arena.games.seats.seating import NameTakenError
from arena.models import Seat, Turn
from arena.tests.classroom import close_rounds, inputs_of, pupil_browser, staff_browser, url
from dashboard.privacy.records import PupilRecord, erase_record
from dashboard.reports.pupils import pupils_of
from dashboard.seminars.splitting import balance_teams, move_students, split_list, students_in
from dashboard.seminars.tests import hall
from pedagogy.models import Attempt
from pedagogy.situations.attempts import attempts_of

pytestmark = pytest.mark.django_db


def place_of(seat):
    seat = Seat.objects.get(pk=seat.pk)
    assert not seat.team or seat.team.game == seat.game
    return f"{seat.game.market_letter}{seat.team.number if seat.team else ''}"


def test_one_code_leads_each_student_to_their_own_market():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    assert second.join_code == first.code
    student, entry = Client(), first.school_class.entries.get(name="Hal Yon")
    door = student.get("/join", {"code": first.code})
    assert all(name in door.text for name in hall.NAMES)
    for _ in range(2):
        entered = student.post("/join", inputs_of(door) | {"entry": entry.pk})
        assert entered.url == url("play:access", second)
    assert place_of(seat := Seat.objects.get()) == "B2"
    assert "Hal Yon" not in Client().get("/join", {"code": second.code}).text
    assert seat_named(first, "yon hal") == seat
    with pytest.raises(NameTakenError):
        hall.arrive(seminar, "Hal Yon")


def test_each_line_of_the_list_is_in_one_market_only():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    import_pupils(first.school_class_id, [Pupil("Ida Zed"), Pupil("Jo Abel")])
    walk_in, listed_late = hall.arrive(seminar, "Kim Bao", "Ida Zed")
    assert (walk_in.game, listed_late.game) == (first, second)
    assert [x.name for x in pupils_of(first)] == [*hall.NAMES[:4], "Jo Abel", "Kim Bao"]
    assert [x.name for x in pupils_of(second)] == [*hall.NAMES[4:], "Ida Zed"]


def test_a_random_split_is_even_among_those_who_came():
    seminar = hall.new_seminar()
    seats = hall.arrive(seminar, *hall.NAMES[:4])
    split_list(seminar.first_market.pk, at_random=True)
    assert sorted(map(place_of, seats)) == ["A1", "A2", "B1", "B2"]
    everybody = students_in(seminar.first_market, [each.pk for each in hall.markets(seminar)])
    assert set(Counter(team for _, team in everybody).values()) == {2}


def test_balancing_after_practice_moves_few_who_keep_their_browser_and_their_work():
    seminar = hall.new_seminar(practice=True)
    first, second = hall.markets(seminar)
    seats = hall.arrive(seminar, *hall.NAMES[:4], "Eva Vidal")  # Teams of 2, 2, 1 and 0.
    bob, browser = seats[1], pupil_browser(seats[1])
    begun = attempts_of(first, bob, 1)
    close_rounds(first)
    assert [line.name for line, _ in balance_teams(first.pk)] == ["Bob Sy"]
    assert list(map(place_of, seats)) == ["A1", "B2", "A2", "A2", "B1"]
    assert list(Attempt.objects.filter(team__game=second, seat=bob).order_by("pk")) == begun
    for market in first, second:
        page = browser.get(url("play:results", market), follow=True)
        assert page.status_code == 200 and url("play:team", second) in page.text
    end_practice(first.pk)
    close_rounds(first)
    assert [each.team.game for each in bob.participations.all()] == [second]


def test_a_late_student_waits_and_may_go_anywhere_unlike_one_who_has_played():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    (ana,), teacher = hall.arrive(seminar, "Ana Roy"), staff_browser(first.teacher)
    close_rounds(first)
    bob, hal = hall.arrive(seminar, "Bob Sy", "Hal Yon")
    assert f'value="{bob.pk} {hal.pk}"' in teacher.get(url("seminars:live", seminar)).text
    teacher.post(url("seminars:admit", seminar), {"seats": hal.pk})
    assert [Seat.objects.get(pk=x.pk).status for x in (bob, hal)] == ["waiting", "active"]

    def move(seat):
        sent = {"students": f"liste-{seat.entry_id}", "team": second.teams.get(number=1).pk}
        return teacher.post(url("seminars:move", seminar), sent, follow=True).text

    move(bob)
    assert "déjà joué" in move(ana)
    assert "un par un" in teacher.post(url("seminars:split", seminar), follow=True).text
    assert list(map(place_of, (ana, bob, hal))) == ["A1", "B1", "B2"]
    assert not Seat.objects.filter(status="waiting").exists()


def test_erasure_follows_a_student_into_the_market_that_they_left():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    (ana,) = hall.arrive(seminar, "Ana Roy")
    Turn.objects.filter(team=ana.team).update(author=ana.name)
    team = second.teams.get(number=1)
    move_students(first.pk, [f"liste-{ana.entry_id}"], team.pk, [first.pk, second.pk])
    erase_record(PupilRecord([Seat.objects.get()]))
    assert set(Turn.objects.values_list("author", flat=True)) == {"", "Élève effacé"}
