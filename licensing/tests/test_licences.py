from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from threading import Barrier

import pytest
from django.db import connection

from arena.games.opening import GameDesign, open_game
from arena.games.teaching import accept_invitation, duplicate_game, invite_co_teacher
from arena.tests import classroom
from common.refusals import FieldRefusedError, RefusedError
from competition.championship.tests import contest
from licensing.invitations import accept_as_newcomer, accept_with_account
from licensing.licence_changes import Terms, amend_licence, record_licence, withdraw_licence
from licensing.licences import check_may_open_game, seats_used, standing_of
from licensing.models import User
from licensing.roles import Role
from licensing.staff import change_role, remove_member
from licensing.tests.school import PASSWORD, invited, licensed, new_member, new_school

pytestmark = pytest.mark.django_db


def may_open(teacher):
    try:
        check_may_open_game(teacher)
    except RefusedError:
        return False
    return True


def expire(licence):
    yesterday = licence.institution.today - timedelta(days=1)
    amend_licence(licence, Terms(licence.starts_on, yesterday), None)


@pytest.mark.parametrize(
    ("periods", "is_allowed"),
    [
        ([], True),
        ([(1, 300)], True),
        ([(0, 0)], True),
        ([(-30, -1)], False),
        ([(-30, -1), (1, 300)], False),
        ([(-30, -1), (0, 300)], True),
    ],
    ids=["none", "not started", "one day", "ended", "between two", "renewed"],
)
def test_only_an_expired_licence_stops_a_new_game(periods, is_allowed):
    school = new_school()
    teacher = new_member(school)
    for first, last in periods:
        licensed(school, first, last)
    assert may_open(teacher) is is_allowed


def test_a_first_licence_caps_nobody_before_it_starts():
    school = new_school()
    licensed(school, first=1, cap=1)
    assert all(may_open(new_member(school)) for _ in range(2))


@pytest.mark.parametrize(
    ("zone", "midnight"),
    [
        ("Europe/Paris", datetime(2027, 6, 30, 22, tzinfo=UTC)),  # UTC+2 in summer.
        ("Pacific/Noumea", datetime(2027, 6, 30, 13, tzinfo=UTC)),  # UTC+11.
        ("Pacific/Tahiti", datetime(2027, 7, 1, 10, tzinfo=UTC)),  # UTC−10.
    ],
)
def test_the_last_day_counts_until_the_institutions_own_midnight(monkeypatch, zone, midnight):
    school = new_school(time_zone=zone)
    teacher = new_member(school)
    record_licence(school.pk, Terms(date(2026, 9, 1), date(2027, 6, 30)), None)
    monkeypatch.setattr("django.utils.timezone.now", lambda: midnight - timedelta(seconds=1))
    assert may_open(teacher)
    monkeypatch.setattr("django.utils.timezone.now", lambda: midnight)
    with pytest.raises(RefusedError, match=r"a pris fin le 30\sjuin 2027"):
        check_may_open_game(teacher)


def test_a_running_game_goes_on_and_solo_needs_no_licence():
    school = new_school()
    licence, teacher = licensed(school), new_member(school)
    game = classroom.new_game(teacher, rounds=4)
    expire(licence)
    classroom.new_seat(game, "Léa")
    classroom.close_rounds(game, 4)
    assert game.is_finished
    assert open_game(GameDesign("Solo", "nova", is_solo=True), None).is_solo
    with pytest.raises(RefusedError, match="a pris fin"):
        classroom.new_game(teacher)
    with pytest.raises(RefusedError, match="a pris fin"):
        duplicate_game(game, teacher)


def test_a_championship_goes_on_but_no_other_opens():
    school = new_school()
    licence, teacher = licensed(school), new_member(school)
    championship = contest.new_championship(4, teacher)
    expire(licence)
    contest.launch_next(championship)
    assert championship.games().exists()
    with pytest.raises(RefusedError, match="a pris fin"):
        contest.new_championship(0, teacher)


def test_the_cap_counts_neither_pupils_nor_an_admin_who_does_not_teach():
    school = new_school()
    licensed(school, cap=1)
    admin, teacher = new_member(school, Role.ADMIN), new_member(school)
    game = classroom.new_game(teacher)
    for name in ("Léa", "Sam", "Noé"):
        classroom.new_seat(game, name)
    assert seats_used(school) == 1
    for taking_a_seat in (
        lambda: invited(school),
        lambda: classroom.new_game(admin),
        lambda: change_role(admin, Role.BOTH, admin),
    ):
        with pytest.raises(RefusedError, match="aucune place"):
            taking_a_seat()


def test_an_admin_who_opens_a_game_takes_a_seat_and_keeps_it_while_it_runs():
    school = new_school()
    licensed(school, cap=1)
    admin = new_member(school, Role.ADMIN)
    classroom.new_game(admin)
    assert seats_used(school) == 1
    with pytest.raises(RefusedError, match="partie en cours"):
        change_role(admin, Role.ADMIN, admin)


def co_teach(game, colleague):
    invite_co_teacher(game.pk)
    game.refresh_from_db()
    accept_invitation(game.pk, game.invitation, colleague)


def test_an_admin_who_shares_a_colleague_s_game_takes_a_seat_too():
    school = new_school()
    licensed(school, cap=2)
    game = classroom.new_game(new_member(school))
    first, second = (new_member(school, Role.ADMIN) for _ in range(2))
    co_teach(game, first)
    assert seats_used(school) == 2
    with pytest.raises(RefusedError, match="partie en cours"):
        change_role(first, Role.ADMIN, first)
    with pytest.raises(RefusedError, match="aucune place"):
        co_teach(game, second)
    assert list(game.co_teachers.all()) == [first]


def test_an_admin_keeps_their_seat_until_their_championship_s_podium():
    school = new_school()
    admin = new_member(school, Role.ADMIN)
    championship = contest.launched(2, organiser=admin)
    with pytest.raises(RefusedError, match="concours en cours"):
        change_role(admin, Role.ADMIN, admin)
    contest.play_to_the_podium(championship)
    change_role(admin, Role.ADMIN, admin)
    assert seats_used(school) == 0


def test_a_teacher_invited_as_an_admin_still_takes_a_seat():
    school, teacher = new_school(), classroom.new_teacher()
    classroom.new_game(teacher)
    accept_with_account(invited(school, Role.ADMIN, teacher.email), teacher)
    assert seats_used(school) == 1


def test_lowering_the_cap_removes_nobody():
    school = new_school()
    licence = licensed(school, cap=3)
    teachers, late = [new_member(school) for _ in range(2)], invited(school)
    amend_licence(licence, Terms.of(licence)._replace(teacher_cap=1), None)
    assert all(map(may_open, teachers))
    with pytest.raises(RefusedError, match="aucune place"):
        accept_as_newcomer(late, "M. Roy", PASSWORD)
    late.refresh_from_db()
    assert not late.used_at and not User.objects.filter(email=late.email).exists()


def test_a_leaver_frees_a_seat():
    school = new_school()
    licensed(school, cap=1)
    admin = new_member(school, Role.ADMIN)
    remove_member(new_member(school), None, admin)
    assert may_open(new_member(school))


def race(*jobs):
    """How many get through."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            job()
        except RefusedError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(jobs)) as pool:
        return sum(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_those_who_race_for_one_seat_one_invitation_or_one_period_get_one():
    school = new_school()
    licensed(school, cap=1)
    admin, invitations = new_member(school, Role.ADMIN), [invited(school) for _ in range(3)]
    joins = [lambda each=each: accept_as_newcomer(each, "X", PASSWORD) for each in invitations]
    assert race(*joins, lambda: check_may_open_game(admin)) == 1
    assert seats_used(school) == 1
    shared = invited(school, Role.ADMIN)
    assert race(*[lambda: accept_as_newcomer(shared, "X", PASSWORD)] * 3) == 1
    assert race(*(lambda n=n: licensed(school, 400, 500 + n) for n in range(3))) == 1


@pytest.mark.parametrize(
    ("first", "last", "field"),
    [(10, 20, "starts_on"), (-5, 0, "ends_on"), (-5, 15, "ends_on"), (30, 29, "ends_on")],
)
def test_periods_neither_overlap_nor_run_backwards(first, last, field):
    school = new_school()
    licensed(school, 0, 10)
    with pytest.raises(FieldRefusedError) as refusal:
        licensed(school, first, last)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("periods", "is_soon"),
    [
        ([(-9, 61)], False),
        ([(-9, 60)], True),
        ([(-9, 5), (6, 99)], False),
        ([(-9, 5), (7, 99)], True),
    ],
)
def test_a_licence_ends_soon_unless_it_is_renewed_with_no_gap(periods, is_soon):
    school = new_school()
    for first, last in periods:
        licensed(school, first, last)
    assert standing_of(school).ends_soon is is_soon


def test_every_change_is_logged_once_with_its_terms():
    school, author = new_school(), classroom.new_teacher("Admin")
    terms = Terms(date(2026, 9, 1), date(2027, 8, 31), 5, 120_050, "BC-42")
    licence = record_licence(school.pk, terms, author)
    assert record_licence(school.pk, terms, author) == licence
    amend_licence(licence, terms._replace(teacher_cap=8), author)
    withdraw_licence(licence, author)
    withdrawn, amended, recorded = (" ".join(each.text.split()) for each in school.changes.all())
    assert recorded == (
        "Licence enregistrée : du 1er septembre 2026 au 31 août 2027, 5 enseignants, "
        "1 200,50 €, référence BC-42."
    )
    assert "5 enseignants" in amended and "8 enseignants" in amended
    assert "8 enseignants" in withdrawn
