from datetime import date

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from arena.games.opening import GameDesign, open_seminar
from arena.tests import classroom
from arena.tests.classroom import inputs_of, text_of
from dashboard.lti.models import Link
from dashboard.lti.teachers import teacher_known_as
from dashboard.lti.tests.moodle import DEEP, INSTRUCTOR, LEARNER, OURS
from dashboard.lti.tests.test_launches import ticket_in
from licensing.credentials import reset_account
from licensing.invitations import accept_with_account, invite
from licensing.models import Institution, User
from licensing.roles import Role
from licensing.staff import remove_member

NEWCOMER = {"name": "M. Roy", "email": "roy@iae.example"}


def arrive(moodle, browser, subject="new"):
    """From the picker of somebody whom we do not know, in a new window."""
    return browser.post("/lti/ouvrir", ticket_in(moodle.picker(subject)), headers=OURS, follow=True)


def test_a_first_launch_creates_an_account_that_the_next_one_opens(moodle, platform, link, client):
    arrive(moodle, client)
    assert client.post("/lti/entrer", NEWCOMER)["Location"] == "/teacher"
    roy = User.objects.get(email="roy@iae.example")
    assert (roy.institution, roy.teaches, roy.is_org_admin) == (platform.institution, True, False)
    assert not roy.has_usable_password()

    page = moodle.launch("new", "M. Roy", INSTRUCTOR, link=link)
    assert page.wsgi_request.user == roy
    assert "est à Mme Durand" in text_of(page)  # Teaching the course does not share the game.


def test_the_cap_stops_a_new_teacher_and_an_expired_licence_only_new_games(moodle, teacher, client):
    old = {"starts_on": date(2020, 1, 1), "ends_on": date(2020, 12, 31)}
    licence = teacher.institution.licences.create(teacher_cap=1, **old)
    arrive(moodle, client)
    assert "aucune place" in text_of(client.post("/lti/entrer", NEWCOMER))
    assert User.objects.count() == 1
    licence.teacher_cap = 2
    licence.save()
    client.post("/lti/entrer", NEWCOMER)
    assert "a pris fin" in text_of(client.get("/teacher/nouvelle-partie"))


def test_an_address_never_opens_an_account(moodle, teacher, client):
    arrive(moodle, client)
    page = client.post("/lti/entrer", NEWCOMER | {"email": teacher.email})
    assert "utilise déjà cette adresse" in text_of(page)
    assert client.get("/lti/compte")["Location"].startswith("/accounts/login/")


@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_an_account_is_linked_by_its_holder(moodle, platform, client, is_elsewhere):
    other = Institution.objects.create(name="Turgot") if is_elsewhere else None
    roy = classroom.new_teacher(institution=other, password="!", **NEWCOMER)
    client.force_login(roy)
    arrive(moodle, client)
    assert client.get("/lti/compte").status_code == 200
    assert teacher_known_as(platform, "new") is None
    client.post("/lti/compte")
    assert teacher_known_as(platform, "new") == (None if is_elsewhere else roy)


def test_a_removed_teacher_comes_back_only_by_invitation(moodle, platform, school, client):
    arrive(moodle, client)
    client.post("/lti/entrer", NEWCOMER)
    roy = User.objects.get()
    remove_member(roy, None, roy)
    arrive(moodle, client)
    assert "invitation" in text_of(client.post("/lti/entrer", NEWCOMER | {"email": "r@b.example"}))
    for subject in ("other", "new"):
        arrive(moodle, client, subject)
        assert "invitation" in text_of(client.post("/lti/compte"))
    assert (User.objects.count(), school.staff.count()) == (1, 0)
    accept_with_account(invite(school.pk, roy.email, Role.TEACHER, "code", None), roy)
    client.post("/lti/compte")
    assert teacher_known_as(platform, "new") == roy


@pytest.mark.parametrize(
    ("subject", "role", "stays"),
    [("a", LEARNER, False), ("new", INSTRUCTOR, False), ("t", LEARNER, True)],
)
def test_the_next_person_at_a_computer_ends_the_teachers_session(
    moodle, link, client, subject, role, stays
):
    moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link, browser=client)
    assert moodle.launch(subject, "Léa", role, link=link, browser=client).status_code == 200
    assert (client.get("/teacher").status_code == 200) == stays


def test_a_second_factor_is_still_asked_and_a_reset_unlinks(moodle, teacher, platform, link):
    Authenticator.objects.create(user=teacher, type="totp", data={})
    page = moodle.launch("t", "Mme Durand", INSTRUCTOR, link=link)
    assert page.request["PATH_INFO"] == "/accounts/2fa/authenticate/"
    reset_account(teacher, None)
    assert teacher_known_as(platform, "t") is None


def test_picking_a_game_answers_with_a_column_out_of_20_and_a_window(moodle, game):
    answer = moodle.pick(f"{game.slug}:")
    (item,) = answer[DEEP + "content_items"]
    assert answer[DEEP + "data"] == "echo"
    assert (item["type"], item["title"]) == ("ltiResourceLink", game.title)
    assert item["lineItem"]["scoreMaximum"] == 20
    assert item["window"] == {"targetName": "_blank"}
    assert moodle.link_to(game) == item["custom"]["arena_link"] == Link.objects.get().key
    page = moodle.launch("t", "Mme Durand", INSTRUCTOR, link=Link.objects.get().key)
    assert page.request["PATH_INFO"] == classroom.url("teacher:game", game)


def test_only_a_teacher_picks_and_only_among_their_own_games(moodle, game, later):
    assert moodle.picker("t", LEARNER).status_code == 403
    form = inputs_of(moodle.picker()) | {"choice": f"{classroom.new_game().slug}:"}
    Client().post("/lti/choisir", form, headers=OURS)
    later(61)
    form["choice"] = f"{game.slug}:"
    assert Client().post("/lti/choisir", form, headers=OURS).status_code == 403
    assert not Link.objects.exists()


def test_a_seminar_is_one_choice_and_spreads_its_students(moodle, teacher):
    seminar = open_seminar(GameDesign("Rentrée", "nova", teams=1), teacher, markets=2)
    assert moodle.picker().text.count(f'value="{seminar.markets.last().slug}:') == 0
    link = moodle.link_to(seminar.first_market)
    for subject in "abab":
        assert moodle.launch(subject, f"Léa {subject}", link=link).status_code == 200
    assert [market.seats.count() for market in seminar.markets.all()] == [1, 1]
