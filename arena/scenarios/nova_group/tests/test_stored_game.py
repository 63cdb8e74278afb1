import pytest
from django.urls import reverse

from arena.games.rounds.replay import replay_game
from arena.tests.classroom import close_rounds, new_game, staff_browser

pytestmark = pytest.mark.django_db


def test_the_form_offers_eight_years_and_a_stored_game_replays():
    game = new_game(scenario="nova_group", level=6, teams=1, bots=4, world="new", seed="2a")
    page = staff_browser(game.teacher).get(reverse("teacher:new_game"), {"scenario": "nova_group"})
    assert '<option value="8" selected>8' in page.text
    assert game.period == "year"
    close_rounds(game, 4)
    game.refresh_from_db()
    assert [each.differences for each in replay_game(game)] == [[]] * 4
