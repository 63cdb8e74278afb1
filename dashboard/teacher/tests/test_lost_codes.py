"""A pupil asks for a new personal code, and the teacher answers from the live screen."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from arena.games.identity.credentials import reissue_code
from arena.games.seats.seating import remove_pupil
from arena.games.teaching import set_options
from arena.models import CodeRequest
from arena.tests.classroom import (
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    staff_browser,
    text_of,
    url,
)
from config.server.housekeeping import keep_house

pytestmark = pytest.mark.django_db

WAITING = "/join/attente"
PIN = "2468"
HTMX = {"HX-Request": "true"}


@pytest.fixture
def seat():
    return new_seat(new_game(), "Léa Martin")


def blank_form(game):
    return inputs_of(Client().get(f"/join?code={game.code}&perdu=1"))


def ask(game, name, form=None):
    return Client().post(
        "/join", (form or blank_form(game)) | {"name": name, "pin": PIN}, follow=True
    )


def answer(game, **buttons):
    teacher = staff_browser(game.teacher)
    return teacher.post(url("teacher:code_requests", game), buttons, follow=True)


def poll_of(page):
    return re.search(r'hx-get="(/join/attente[^"]*)"', page.text)[1]


def plays(browser, game):
    return browser.get(url("play:decide", game)).status_code == 200


def test_a_request_changes_nothing_until_it_is_granted(seat):
    game, old_device = seat.game, pupil_browser(seat)
    waiting = ask(game, "Léa Martin")
    browser, asked = waiting.client, CodeRequest.objects.get()
    live = text_of(staff_browser(game.teacher).get(url("teacher:game", game)))
    assert f"Léa Martin, n° {re.search(r'mark.>([0-9]{3})<', waiting.text)[1]}" in live
    assert "HX-Redirect" not in browser.get(poll_of(waiting), headers=HTMX)
    assert plays(old_device, game) and not plays(browser, game)

    answer(game, grant=asked.pk)
    assert browser.get(poll_of(waiting), headers=HTMX)["HX-Redirect"] == url("play:access", game)
    assert plays(browser, game) and not plays(old_device, game)
    shown = browser.get(url("play:access", game)).text
    code = re.search('id="recovery-code">([^<]+)', shown)[1]
    assert "Bon retour, Léa Martin" in text_of(Client().post("/join", {"code": code}, follow=True))
    assert "aucune partie" in text_of(Client().post("/join", {"code": seat.code}, follow=True))
    seat.refresh_from_db()
    assert seat.has_pin(PIN) and not seat.opens_profile


def test_the_next_pupil_at_that_computer_cannot_use_the_request(seat):
    browser = ask(seat.game, "Léa Martin").client
    answer(seat.game, grant=CodeRequest.objects.get().pk)
    browser.post(WAITING, {"pin": PIN})
    browser.post("/quitter")
    browser.post(WAITING, {"pin": PIN})
    assert not plays(browser, seat.game)


@pytest.mark.parametrize("comes_back", ["before", "after"])
def test_a_request_that_was_left_is_linked_to_and_takes_its_pin(seat, comes_back):
    browser = ask(seat.game, "Léa Martin").client
    for page in ("/", "/join", f"/join?code={seat.game.code}"):
        assert f'href="{WAITING}"' in browser.get(page).text
    poll = poll_of(browser.get(WAITING)) if comes_back == "before" else WAITING
    answer(seat.game, grant=CodeRequest.objects.get().pk)
    browser.get(poll, headers=HTMX)
    assert "Le PIN choisi" in text_of(browser.get(WAITING))
    assert "pas le PIN" in text_of(browser.post(WAITING, {"pin": "1357"}, follow=True))
    assert not plays(browser, seat.game)
    assert "Notez votre code" in text_of(browser.post(WAITING, {"pin": PIN}, follow=True))
    assert plays(browser, seat.game) and WAITING not in browser.get("/join").text


def test_a_waiting_page_forgotten_in_a_tab_takes_the_pin_too(seat, later):
    waiting = ask(seat.game, "Léa Martin")
    answer(seat.game, grant=CodeRequest.objects.get().pk)
    later(16)
    waiting.client.get(poll_of(waiting), headers=HTMX)
    assert not plays(waiting.client, seat.game)


def test_one_click_lets_back_in_a_pupil_who_forgot_their_pin(seat, later):
    game, elsewhere = seat.game, new_seat(new_game(), "Léa Martin", seat.learner).game
    computer, phone = pupil_browser(seat), pupil_browser(seat, is_personal=True)
    set_options(game.pk, is_locked=True)
    later(16)
    assert 'href="/qui/pin"' in computer.get(url("play:decide", game), follow=True).text
    form = inputs_of(computer.get("/qui/pin")) | {"pin": PIN}
    waiting = computer.post("/qui/pin", form, follow=True)
    computer.post("/qui", {"seat": seat.pk, "pin": PIN})
    assert not plays(computer, game)
    assert "PIN oublié" in text_of(staff_browser(game.teacher).get(url("teacher:game", game)))

    answer(game, grant=CodeRequest.objects.get().pk)
    computer.get(poll_of(waiting), headers=HTMX)
    assert plays(computer, game) and not plays(computer, elsewhere)
    assert plays(phone, game) and plays(phone, elsewhere)
    later(16)
    computer.post("/qui", {"seat": seat.pk, "pin": PIN})
    assert plays(computer, game) and not plays(computer, elsewhere)
    computer.post("/join", {"code": seat.code})
    assert plays(computer, elsewhere)


def test_granting_one_request_lets_no_other_asker_in(seat):
    joker, owner = (ask(seat.game, "Léa Martin").client for _ in range(2))
    jokers, owners = CodeRequest.objects.all()
    answer(seat.game, grant=owners.pk)
    answer(seat.game, grant=jokers.pk)  # From a screen that had not been redrawn.
    assert "refusée" in text_of(joker.get(WAITING, follow=True))
    owner.post(WAITING, {"pin": PIN})
    assert plays(owner, seat.game) and not plays(joker, seat.game)


def age_requests(seat):
    CodeRequest.objects.update(asked_at=timezone.now() - timedelta(minutes=21))


@pytest.mark.parametrize(
    "end",
    [
        lambda seat: answer(seat.game, refuse=CodeRequest.objects.get().pk),
        lambda seat: reissue_code(seat.game_id, seat.pk),
        lambda seat: remove_pupil(seat.game_id, seat.pk),
        age_requests,
    ],
)
def test_a_request_that_has_ended_cannot_be_granted(seat, end):
    browser, asked = ask(seat.game, "Léa Martin").client, CodeRequest.objects.get()
    end(seat)
    answer(seat.game, grant=asked.pk)
    assert "refusée, ou elle a expiré" in text_of(browser.get(WAITING, follow=True))
    assert not plays(browser, seat.game)


def test_another_games_teacher_can_neither_grant_nor_refuse(seat):
    browser, asked = ask(seat.game, "Léa Martin").client, CodeRequest.objects.get()
    answer(new_game(), grant=asked.pk, refuse=asked.pk)
    assert "Donnez ce numéro" in text_of(browser.get(WAITING))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("MARTIN lea", "Léa Martin"),
        ("martin", "Léa Martin"),
        ("Sam", "Sam"),
        ("Sam Roy", "Sam Roy"),
        ("Zoé Petit", "Zoé"),
    ],
)
def test_a_name_is_found_as_pupils_type_it_and_never_shown_back(seat, typed, meant):
    for name in ("Sam", "Sam Roy", "Zoé"):
        new_seat(seat.game, name)
    assert meant not in text_of(ask(seat.game, typed))
    assert CodeRequest.objects.get().seat.name == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Léa", "Plusieurs élèves"),
        ("Noé", "Personne ne porte"),
        ("<b>Noé</b>", "Personne ne porte"),
        ("李", "Personne ne porte"),
        ("🎲", "au moins une lettre"),
    ],
)
def test_an_unclear_name_is_refused_with_its_cause(seat, typed, message):
    new_seat(seat.game, "Léa Roy")
    assert message in text_of(ask(seat.game, typed))
    assert not CodeRequest.objects.exists()


def test_requests_are_bounded_and_a_double_click_makes_one(seat):
    form = blank_form(seat.game)
    for _ in range(2):
        ask(seat.game, "Léa", form)
    assert CodeRequest.objects.count() == 1
    replies = [text_of(ask(seat.game, "Léa")) for _ in range(3)]
    assert ["attendent déjà" in each for each in replies] == [False, False, True]
    keep_house()
    assert CodeRequest.objects.count() == 3
    age_requests(seat)
    keep_house()
    assert not CodeRequest.objects.exists()


def test_guessing_names_is_throttled(seat):
    form = blank_form(seat.game)
    for number in range(100):
        ask(seat.game, f"Inconnu {number}", form)
    assert "Réessayez dans 10 minutes" in text_of(ask(seat.game, "Léa", form))


def test_a_locked_door_takes_no_request(seat):
    form = blank_form(seat.game)
    set_options(seat.game_id, is_locked=True)
    assert "sont fermées" in text_of(ask(seat.game, "Léa", form))
    assert not CodeRequest.objects.exists()
