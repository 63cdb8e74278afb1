"""One mark book, one scheme and one publishing."""

import csv

import pytest

from arena.tests.classroom import close_rounds, new_teacher, staff_browser, url
from dashboard.reports.models import Absence, PublishedMark, Scheme
from dashboard.seminars.splitting import move_students
from dashboard.seminars.tests import hall

pytestmark = pytest.mark.django_db


def exported(browser, market):
    file = browser.get(url("reports:french_csv", market)).content.decode("utf-8-sig")
    return list(csv.reader(file.splitlines(), delimiter=";"))[1:]


def test_the_mark_book_has_the_whole_list_once_and_a_colleague_their_share():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    ana, bob, hal, _ = hall.arrive(seminar, "Ana Roy", "Bob Sy", "Hal Yon", "Kim Bao")
    both = [first.pk, second.pk]
    move_students(first.pk, [f"liste-{ana.entry_id}"], second.teams.get(number=1).pk, both)
    close_rounds(first, 2)
    second.co_teachers.add(user := new_teacher("M. Roy"))
    owner, colleague = staff_browser(first.teacher), staff_browser(user)

    rows = exported(owner, second)
    assert [row[0] for row in rows] == [*hall.NAMES, "Kim Bao"]
    assert [row[1] for row in rows[:3]] == ["B · Altaïr", "A · Altaïr", ""]
    assert [row[0] for row in rows if row[2] == "Abs"] == list(hall.NAMES[2:7])
    assert [row[0] for row in exported(colleague, second)] == ["Ana Roy", *hall.NAMES[4:]]
    page = owner.get(url("reports:marks", first)).text
    assert url("reports:trail", second, f"liste-{hal.entry_id}") in page

    excused = f"liste-{bob.entry_id}:2 liste-{hal.entry_id}:2"
    colleague.post(url("reports:register", second), {"excused": excused})
    assert [each.seat for each in Absence.objects.all()] == [hal]
    owner.post(url("reports:register", second), {"excused": excused})
    assert {each.seat for each in Absence.objects.all()} == {bob, hal}

    owner.post(url("reports:marks", second), {"situations_share": "40"})
    assert list(Scheme.objects.values_list("situations_share", flat=True)) == [40, 40]
    owner.post(url("reports:publish", first))
    assert PublishedMark.objects.count() == 4
    owner.post(url("reports:trail", second, f"liste-{hal.entry_id}"), {"override": "19"})
    assert "(Hal Yon)" in owner.get(url("reports:marks", first)).text
