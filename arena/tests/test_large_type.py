"""Larger type follows the person who chose it, and nobody else."""

import time

import pytest

from arena.games.identity.credentials import first_pin
from arena.tests.classroom import new_game, new_seat, pupil_browser, url
from arena.web.sign_in.identity import TYPE_COOKIE

pytestmark = pytest.mark.django_db


def choose(browser, size="grand", **headers):
    return browser.get("/lecture", {"texte": size}, headers=headers)


def is_large(browser, address="/outils"):
    return 'class="large-type"' in browser.get(address, follow=True).text


@pytest.fixture
def teammates():
    game = new_game(teams=1)
    return new_seat(game, "Léa"), new_seat(game, "Sam")


def hand_to(browser, seat):
    assert browser.post("/qui", {"seat": seat.pk, "pin": first_pin(seat.code)}).status_code == 302


def test_a_visitor_chooses_without_a_script_and_comes_back_to_their_page(client):
    assert not is_large(client)
    assert choose(client, referer="http://testserver/outils").url == "http://testserver/outils"
    assert is_large(client)
    assert choose(client, "normal", referer="https://elsewhere.example/").url == "/"
    assert not is_large(client)


def test_a_choice_made_at_the_door_follows_the_pupil_in(client, teammates):
    lea, sam = teammates
    choose(client)
    client.post("/join", {"code": lea.code})
    assert is_large(client, url("play:team", lea.game))
    hand_to(client, sam)
    assert not is_large(client)


def test_a_teammate_gets_ordinary_type_and_its_chooser_gets_it_back(teammates):
    lea, sam = teammates
    computer = pupil_browser(lea)
    assert choose(computer).cookies[TYPE_COOKIE]["max-age"] == ""  # It goes with the browser.
    hand_to(computer, sam)
    assert not is_large(computer)
    hand_to(computer, lea)
    assert is_large(computer)
    computer.post("/quitter")
    assert not is_large(computer) and not computer.cookies[TYPE_COOKIE].value


@pytest.mark.parametrize("is_personal", [False, True])
def test_a_computer_that_was_left_shows_ordinary_type(teammates, monkeypatch, is_personal):
    device = pupil_browser(teammates[0], is_personal)
    choose(device)
    later = time.time() + 16 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert is_large(device, url("play:team", teammates[0].game)) == is_personal
