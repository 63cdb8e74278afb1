import pytest

from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import close_rounds, inputs_of, new_game, new_seat, pupil_browser, url


@pytest.mark.django_db
def test_a_round_that_was_let_pass_reopens_with_the_estimate_that_it_had():
    game = new_game(teams=1, seed="2a")
    browser = pupil_browser(new_seat(game, "Léa"))
    before = inputs_of(browser.get(url("play:decide", game)))["expected_sales"]
    close_rounds(game)
    reopen_round(game.pk, 1)
    assert inputs_of(browser.get(url("play:decide", game)))["expected_sales"] == before != "0"
