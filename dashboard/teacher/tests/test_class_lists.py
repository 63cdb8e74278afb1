"""Importing a list, claiming a name on it, and making the teams."""

from collections import Counter

import pytest
from django.test import Client
from django.urls import reverse

from arena.games.seats.claims import register_of
from arena.models import ClassEntry
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    staff_browser,
    text_of,
    url,
)
from arena.web.joining.addresses import team_pass
from dashboard.teacher.tests.previews import PreviewPage

pytestmark = pytest.mark.django_db

LIST = "BENALI Inès\nROY Camille\nROY Camille\nVIDAL Noé"


@pytest.fixture
def game():
    return new_game(class_name="TSTMG1")


@pytest.fixture
def desk(game):
    return staff_browser(game.teacher)


def paste(desk, game, text=LIST):
    PreviewPage(desk, game.school_class, text).save()
    return list(ClassEntry.objects.all())


def arrive(game, card="", **answers):
    browser = Client()
    form = inputs_of(browser.get("/join", {"code": game.code, "equipe": card}))
    browser.form = form | answers
    browser.reply = browser.post("/join", browser.form)
    return browser


def test_a_preview_stores_nothing_and_importing_twice_changes_nothing(desk, game):
    preview = desk.post(reverse("teacher:class", args=[game.school_class_id]), {"pasted": LIST})
    assert "4 élèves, dont 4 à ajouter" in text_of(preview)
    assert not ClassEntry.objects.exists()
    first = paste(desk, game)
    assert [entry.name for entry in first] == LIST.splitlines()
    assert paste(desk, game) == first
    assert paste(desk, game, "Ines Benali\nABEL Zoé")[:-1] == first


def test_a_name_is_claimed_once_even_by_a_double_post(desk, game):
    entry = paste(desk, game)[2]
    first, second = arrive(game, entry=entry.pk), arrive(game, entry=entry.pk)
    assert Client().post("/join", first.form).status_code == 302
    assert "vient de choisir ce nom" in text_of(second.reply)
    assert [(s.name, s.entry, s.is_confirmed) for s in game.seats.all()] == [
        ("ROY Camille (2)", entry, False)
    ]


def test_typing_a_listed_name_claims_it_once(desk, game):
    entry = paste(desk, game)[0]
    arrive(game, name="Inès Benali")
    assert "déjà pris dans cette partie" in text_of(arrive(game, name="Ines Benali").reply)
    assert game.seats.get().entry == entry


def test_the_register_has_absentees_early_birds_and_unlisted_pupils(desk, game):
    early, unlisted = new_seat(game, "noe vidal"), new_seat(game, "Yanis")
    paste(desk, game)
    assert [(line.name, line.seat) for line in register_of(game)] == [
        ("BENALI Inès", None),
        ("ROY Camille (1)", None),
        ("ROY Camille (2)", None),
        ("VIDAL Noé", early),
        ("Yanis", unlisted),
    ]


def test_the_teacher_confirms_one_claim_and_undoes_another(desk, game):
    entries = paste(desk, game)
    _, impostor = (arrive(game, entry=entry.pk) for entry in entries[:2])
    honest, false = game.seats.all()
    desk.post(url("teacher:confirm", game), {"seats": honest.pk})
    assert [seat.is_confirmed for seat in game.seats.all()] == [True, False]
    desk.post(url("teacher:unclaim", game, false.pk))
    assert impostor.get(url("play:decide", game))["Location"] == "/join"
    assert arrive(game, entry=entries[1].pk).get(url("play:decide", game)).status_code == 200


def test_a_draw_is_even_and_awaits_those_who_come_later(desk, game):
    entries = paste(desk, game)
    arrive(game, entry=entries[0].pk)
    desk.post(url("teacher:lineup", game), {"draw": ""})
    planned = {entry.pk: entry.planned_teams.get().pk for entry in entries}
    assert sorted(Counter(planned.values()).values()) == [2, 2]
    for entry in entries[1:]:
        arrive(game, entry=entry.pk)
    assert dict(game.seats.values_list("entry", "team")) == planned


def test_teams_by_hand_and_a_new_name(desk, game):
    entries, yanis = paste(desk, game), new_seat(game, "Yanis")
    desk.post(url("teacher:lineup", game), {f"place-{yanis.pk}": 2, f"liste-{entries[0].pk}": 2})
    desk.post(url("teacher:rename", game, yanis.pk), {"name": "Yanis Haddad"})
    arrive(game, entry=entries[0].pk)
    seated = game.seats.values_list("name", "team__number")
    assert list(seated) == [("Yanis Haddad", 2), ("BENALI Inès", 2)]


def test_a_card_joins_its_team_but_a_guessed_one_does_not_nor_skips_the_wait(game):
    card = team_pass(game, 2)
    arrive(game, card, name="Léa")
    arrive(game, card, name="Sam")
    arrive(game, "2", name="Zoé")
    close_rounds(game)
    arrive(game, card, name="Noé")
    seated = list(game.seats.values_list("team__number", "status"))
    assert seated == [(2, "active"), (2, "active"), (1, "active"), (2, "waiting")]


def test_a_locked_door_stops_newcomers_and_moves_but_not_returns(desk, game):
    lea = arrive(game, name="Léa")
    desk.post(url("teacher:lock", game), {"lock": ""})
    assert "fermé les entrées" in text_of(
        arrive(game, name="Sam", token="0" * 32, code=game.code).reply
    )
    lea.post(url("play:move", game, 2))
    assert list(game.seats.values_list("name", "team__number")) == [("Léa", 1)]
    assert lea.get(url("play:decide", game)).status_code == 200
