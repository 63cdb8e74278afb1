import pytest
from django.urls import reverse

from arena.extensions import ACTIVITIES, Activity
from arena.games.activities import set_activity_options
from arena.games.opening import GameDesign, open_seminar
from arena.models import Game
from arena.tests import classroom
from common.refusals import RefusedError

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return classroom.new_game(classroom.new_teacher())


def offer(monkeypatch, **more):
    debate = Activity("debate", "Débat", "Deux camps.", "mic", pupil_page="play:books", **more)
    monkeypatch.setattr(ACTIVITIES, "_ranked", [(0, debate)])


def switch(game, button):
    address = reverse("teacher:activities", args=[game.slug])
    values = {"activity": "debate", button: ""}
    return classroom.staff_browser(game.teacher).post(address, values, follow=True)


def stored(key):
    return [game.teacher_options.get(key) for game in Game.objects.order_by("pk")]


def test_pupils_see_an_activity_only_while_it_is_on(game, monkeypatch):
    offer(monkeypatch)
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    page = reverse("play:activities", args=[game.slug])
    team = reverse("play:team", args=[game.slug])
    assert page not in pupil.get(team).text
    assert 'name="off"' in switch(game, "on").text
    assert page in pupil.get(team).text
    assert "Débat" in pupil.get(page).text
    switch(game, "off")
    assert page not in pupil.get(team).text


def test_an_activity_that_is_not_offered_cannot_be_switched_on(game, monkeypatch):
    offer(monkeypatch, is_offered=lambda game: False)
    assert "Débat" not in switch(game, "on").text
    assert stored("debate") == [None]


def test_sister_games_change_together_or_not_at_all(monkeypatch):
    seminar = open_seminar(GameDesign("Séminaire", "nova"), classroom.new_teacher(), 2)
    game, sister = seminar.markets.order_by("pk")
    classroom.new_game(game.teacher)

    def switching(market, is_on):
        if market == sister and not is_on:
            raise RefusedError("Trop tard.")

    offer(monkeypatch, switching=switching)
    switch(game, "on")
    assert "Trop tard." in switch(game, "off").text
    assert stored("debate") == [True, True, None]
    set_activity_options(game.pk, debate_minutes=5)
    assert stored("debate_minutes") == [5, 5, None]
