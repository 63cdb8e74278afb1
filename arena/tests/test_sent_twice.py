"""What dashboard/tests/test_access.py, which sends every form twice, cannot see."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.db.models.signals import pre_save
from django.test import Client
from django.urls import reverse

from arena.models import Game, Receipt
from arena.tests.classroom import (
    inputs_of,
    new_game,
    new_seat,
    new_teacher,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from arena.web.repeats import receipts
from arena.web.sign_in import identity
from licensing.models import Institution, Invitation

pytestmark = pytest.mark.django_db


def token_of(client, address):
    return {"csrfmiddlewaretoken": inputs_of(client.get(address))["csrfmiddlewaretoken"]}


def age_receipts(**delay):
    Receipt.objects.update(sent_at=F("sent_at") - timedelta(**delay))


@pytest.fixture
def duplicate():
    """Sends the same « Dupliquer » each time it is called."""
    game = new_game()
    client = staff_browser(game.teacher)
    form = token_of(client, reverse("teacher:games"))
    return lambda: client.post(url("teacher:duplicate", game), form)


@pytest.fixture
def inviter():
    school = Institution.objects.create(name="Lycée Colbert")
    client = staff_browser(new_teacher(institution=school, is_org_admin=True))
    form = token_of(client, reverse("org:staff")) | {"email": "a@lycee.example", "role": "teacher"}
    client.invite = lambda: client.post(reverse("org:staff"), form)
    return client


def code_in(response):
    return re.search(r"code=(\w+)", response.text)[1]


@pytest.mark.django_db(transaction=True)
def test_a_second_click_waits_for_the_first_and_lands_on_the_same_game(duplicate):
    is_working = threading.Event()

    def dawdle(**_):
        if not is_working.is_set():
            is_working.set()
            time.sleep(0.3)

    def click():
        try:
            return duplicate()["Location"]
        finally:
            connection.close()

    pre_save.connect(dawdle, Game)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(click)
        assert is_working.wait(30)
        assert pool.submit(click).result() == first.result()
    pre_save.disconnect(dawdle, Game)
    assert Game.objects.count() == 2


def test_the_same_button_on_a_new_page_works_again():
    game = new_game()
    client = staff_browser(game.teacher)
    for _ in range(2):
        client.post(url("teacher:duplicate", game), token_of(client, reverse("teacher:games")))
    assert Game.objects.count() == 3


def test_a_reload_shows_the_same_invitation_which_the_database_cannot_tell(inviter):
    code = code_in(inviter.invite())
    assert code_in(inviter.invite()) == code
    assert "a@lycee.example" in Client().get(reverse("invitation"), {"code": code}).text
    assert code.encode() not in bytes(Receipt.objects.get().sealed_answer)


def test_a_late_reload_neither_shows_the_link_nor_cancels_it(inviter):
    code = code_in(inviter.invite())
    invitations = list(Invitation.objects.values())
    age_receipts(minutes=16)
    late = inviter.invite()
    assert "déjà été envoyé" in text_of(late) and code not in late.text
    assert list(Invitation.objects.values()) == invitations


def test_whoever_sits_down_after_a_sign_out_is_not_shown_the_link(inviter):
    inviter.invite()
    inviter.post(reverse("account_logout"))
    assert inviter.invite()["Location"].startswith("/accounts/login/")


def test_a_teammate_who_takes_the_keyboard_is_not_given_the_last_pupils_answer():
    game = new_game(teams=1)
    lea, sam = new_seat(game, "Léa"), new_seat(game, "Sam")
    computer, address = pupil_browser(lea), url("situation", game)
    form = inputs_of(computer.get(address)) | {"hint": 1}
    assert "Léa" in text_of(computer.post(address, form))
    computer.cookies[identity.COOKIE] = pupil_browser(sam).cookies[identity.COOKIE].value
    assert "Léa" not in text_of(computer.post(address, form, follow=True))


def test_a_repeated_answer_brings_its_cookies():
    first, second = Client(), Client()
    form = token_of(first, reverse("account_signup"))
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    form |= {"name": "M. Roy", "email": "roy@lycee.example", "password1": "craie et tableau"}
    answers = [each.post(reverse("account_signup"), form) for each in (first, second)]
    assert sorted(answers[0].cookies.output().split()) == sorted(
        answers[1].cookies.output().split()
    )
    assert "Mes parties" in text_of(second.get(reverse("teacher:games")))


def test_a_refused_form_leaves_no_receipt_so_visitors_fill_no_table(client):
    form = token_of(client, "/join")
    for address in "/join", reverse("account_login"), reverse("teacher:new_game"):
        client.post(address, form | {"code": "ZZZZZZ", "login": "a@b.fr", "password": "x"})
    assert not Receipt.objects.exists()


def test_a_form_that_only_sends_a_mail_sends_one(client, monkeypatch, mailoutbox):
    monkeypatch.setattr("licensing.web.recovery.can_send_mail", lambda: True)
    address = reverse("account_reset_password")
    form = token_of(client, address) | {"email": new_teacher().email}
    for _ in range(2):
        client.post(address, form)
    assert len(mailoutbox) == 1


def test_work_that_a_stopped_server_left_unfinished_can_be_sent_again(duplicate, monkeypatch):
    monkeypatch.setattr(receipts, "WAIT_SECONDS", 0.2)
    duplicate()
    Game.objects.latest("pk").delete()
    Receipt.objects.update(is_done=False, sealed_answer=None)
    assert "en cours" in text_of(duplicate()) and Game.objects.count() == 1
    age_receipts(minutes=3)
    assert duplicate().status_code == 302 and Game.objects.count() == 2


def test_a_restart_frees_unfinished_forms_at_once_and_no_others(duplicate):
    duplicate()
    receipts.release_unfinished_receipts()
    assert duplicate().status_code == 302 and Game.objects.count() == 2
    Game.objects.latest("pk").delete()
    Receipt.objects.update(is_done=False, sealed_answer=None)
    receipts.release_unfinished_receipts()
    assert duplicate().status_code == 302 and Game.objects.count() == 2


def test_answers_then_receipts_are_discarded(duplicate):
    duplicate()
    age_receipts(hours=1)
    receipts.discard_old_receipts()
    assert Receipt.objects.get().sealed_answer is None
    age_receipts(days=14)
    receipts.discard_old_receipts()
    assert not Receipt.objects.exists()
