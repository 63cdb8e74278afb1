from collections import Counter
from dataclasses import replace

import pytest
from django.test import Client

from arena.games.identity import codes
from arena.games.identity.credentials import reissue_code
from arena.games.rounds.drafts import submit_decision
from arena.games.seats.seating import change_team, place_pupil, remove_pupil
from arena.models import Game, Learner, Seat
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    stamp_of,
    text_of,
    url,
)
from arena.web.joining import wrong_codes
from common.refusals import RefusedError

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return new_game(teams=3)


def arrival(client, game, **typed):
    return inputs_of(client.post("/join", {"code": game.code})) | typed


def is_in(client, game):
    return client.get(url("play:team", game)).status_code == 200


@pytest.mark.parametrize("spelling", [str.lower, codes.spaced, " {} ".format, "-".join])
def test_a_code_is_read_however_it_is_typed(client, game, spelling):
    assert "Entrer dans la partie" in client.post("/join", {"code": spelling(game.code)}).text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("AAAA 000A", "« 0 »"), ("AAAA", "aucune partie"), ("AAAAA", "saisi 5"), ("\0", "nul")],
)
def test_a_wrong_code_gets_its_cause(client, typed, cause):
    assert cause in text_of(client.post("/join", {"code": typed}))


def test_pupils_land_in_the_emptiest_team(game):
    sizes = Counter(new_seat(game, f"Élève {number}").team.number for number in range(7))
    assert sizes == {1: 3, 2: 2, 3: 2}


def test_a_double_post_makes_one_pupil_and_signs_both_replies_in(client, game):
    form = arrival(client, game, name="Léa")
    lost_reply = Client()
    for browser in (client, client, lost_reply):
        browser.post("/join", form)
        assert is_in(browser, game)
    assert (Seat.objects.count(), Learner.objects.count()) == (1, 1)


def test_a_taken_name_opens_nobodys_seat(client, game):
    new_seat(game, "Léa-Marie")
    response = client.post("/join", arrival(client, game, name="lea  marie"))
    assert "déjà pris" in response.text and not is_in(client, game)


def test_the_code_shown_on_arrival_works_on_another_device(client, game):
    welcome = client.post("/join", arrival(client, game, name="Léa"), follow=True)
    phone = Client()
    phone.post("/join", {"code": welcome.context["code"].lower()})
    assert "Léa" in phone.get(url("play:team", game)).text


def test_a_pupil_changes_team_only_before_a_submission_or_a_close(game):
    lea, sam, _ = (new_seat(game, name) for name in ("Léa", "Sam", "Zoé"))
    submit_decision(sam, stamp_of(sam), {"price": 6000})
    change_team(game.pk, lea.pk, 3)
    with pytest.raises(RefusedError, match="a déjà validé"):
        change_team(game.pk, lea.pk, 2)
    with pytest.raises(RefusedError, match="Votre équipe a validé"):
        change_team(game.pk, sam.pk, 1)
    close_rounds(game)
    with pytest.raises(RefusedError, match="professeur"):
        change_team(game.pk, lea.pk, 1)
    assert Seat.objects.get(pk=lea.pk).team.number == 3


def test_a_latecomer_reads_no_books_until_admitted_nor_once_removed(game):
    close_rounds(game)
    seat = new_seat(game, "Yanis")
    browser, books = pupil_browser(seat), url("play:books", game)
    assert "Chiffre d’affaires" not in browser.get(books).text
    place_pupil(game.pk, seat.pk)
    assert "Chiffre d’affaires" in browser.get(books).text
    remove_pupil(game.pk, seat.pk)
    assert "Chiffre d’affaires" not in browser.get(books).text


def test_the_next_pupil_at_a_computer_must_say_who_they_are(game):
    lea, other_game = new_seat(game, "Léa"), new_game()
    computer = pupil_browser(lea)
    form = arrival(computer, other_game)
    assert "Indiquez qui vous êtes" in computer.post("/join", form).text
    computer.post("/join", form | {"who": "new", "name": "Sam"})
    assert other_game.seats.get().learner != lea.learner
    assert not is_in(computer, game)


@pytest.mark.parametrize("place", ["class", "list", "solo"])
@pytest.mark.parametrize(("typed", "is_hers"), [("Sam Roy", False), ("MARTIN Lea", True)])
def test_nothing_is_filed_under_a_pupil_with_another_name(game, place, typed, is_hers):
    lea, other_game = new_seat(game, "Léa"), new_game()
    computer, name = pupil_browser(lea), {"name": typed}
    if place == "list":
        other_game.school_class = other_game.teacher.classes.create(name="BTS")
        other_game.save()
        name = {"entry": other_game.school_class.entries.create(name=typed, position=1).pk}
    if place == "solo":
        form = inputs_of(computer.get("/solo")) | {"level": 1, "period": "month", "rounds": 4}
    else:
        form = arrival(computer, other_game)
    reply = computer.post(
        "/solo" if place == "solo" else "/join", form | name | {"who": lea.learner_id}
    )
    assert lea.learner.seats.count() == Seat.objects.count() == 1 + is_hers
    assert is_hers or "cochez « Quelqu’un d’autre »" in text_of(reply)


def test_a_learner_follows_from_game_to_game(game):
    lea, other_game = new_seat(game, "Léa"), new_game()
    browser = pupil_browser(lea)
    browser.post("/join", arrival(browser, other_game, who=lea.learner_id))
    assert other_game.seats.get().learner == lea.learner
    assert is_in(browser, game) and is_in(browser, other_game)


def test_a_teachers_code_opens_one_seat_and_ends_the_old_one(game):
    lea, other_game = new_seat(game, "Léa"), new_game()
    new_seat(other_game, "Léa", lea.learner)
    old, new = pupil_browser(lea), Client()
    new.post("/join", {"code": reissue_code(game.pk, lea.pk)})
    assert is_in(new, game) and not is_in(new, other_game)
    assert not is_in(old, game) and not is_in(old, other_game)
    assert "aucune partie" in Client().post("/join", {"code": lea.code}, follow=True).text


def test_a_teachers_code_also_signs_out_a_device_that_has_moved_on_to_another_game(game):
    lea, other_game = new_seat(game, "Léa"), new_game()
    borrowed = pupil_browser(lea)
    borrowed.post("/join", arrival(borrowed, other_game, who=lea.learner_id))
    reissue_code(game.pk, lea.pk)
    assert is_in(borrowed, other_game) and not is_in(borrowed, game)


def test_a_cookie_does_not_open_the_seat_that_takes_its_number_after_a_restore(game):
    sam = new_seat(game, "Sam")
    browser, number = pupil_browser(sam), sam.pk
    sam.delete()
    Seat.objects.filter(pk=new_seat(game, "Zoé").pk).update(id=number)
    assert not is_in(browser, game)


def test_two_hundred_pupils_with_typos_get_in_while_guessing_is_stopped(game):
    for number in range(200):
        pupil = Client()
        pupil.get("/join")
        for typo in ("AAAA AAAA", "AAAA AAAO"):
            pupil.post("/join", {"code": typo})
        assert pupil.post("/join", arrival(pupil, game, name=f"Élève {number}")).status_code == 302
    assert game.seats.filter(status=Seat.Status.ACTIVE).count() == 200

    guesser = Client()
    guesser.get("/join")
    replies = [
        guesser.post("/join", {"code": "AAAA AAAA AAAA"}, follow=True).text for _ in range(21)
    ]
    assert "Réessayez dans" not in replies[19] and "Réessayez dans" in replies[20]


@pytest.mark.parametrize(
    ("guesser", "same_network", "other_school"),
    [
        ("192.0.2.1", "192.0.2.1", "192.0.2.2"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
        ("2001:db8:0:1::1", "2001:db8:0:1::2", "2001:db8:0:2::1"),  # One line has 2⁶⁴ of these.
    ],
)
def test_a_guesser_without_cookies_is_stopped_by_address(
    game, monkeypatch, guesser, same_network, other_school
):
    def reply(address, code):
        return Client(REMOTE_ADDR=address).post("/join", {"code": code}, follow=True).text

    monkeypatch.setattr(wrong_codes, "WRONG_CODES", replace(wrong_codes.WRONG_CODES, limit=2))
    for guess in ("AAAA AAAA", "AAAA AAAA AAAA"):
        assert "aucune partie" in reply(guesser, guess)
    assert "Réessayez dans" in reply(same_network, game.code)
    assert "Entrer dans la partie" in reply(other_school, game.code)


def test_a_double_post_opens_one_solo_game(client):
    options = {"scenario": "nova", "level": 2, "period": "month", "rounds": 4}
    form = inputs_of(client.get("/solo")) | options | {"name": "Inès"}
    client.post("/solo", form)
    client.post("/solo", form)
    game = Game.objects.get()
    assert (game.is_solo, game.code, game.level, game.period) == (True, None, 2, "month")
