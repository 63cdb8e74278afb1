"""Once the bank has cut a plan, every page speaks of what was really spent.

NOVA opens with 25,000 € in hand and an overdraft of 30,000 €, so its bank funds 55,000 €.
"""

import pytest

from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    text_of,
    url,
)

pytestmark = pytest.mark.django_db


def test_a_draft_over_the_limit_is_shown_as_the_deadline_played_it():
    game = new_game(teams=1)
    seat = new_seat(game, "Léa")
    seat.team.turns.update(draft={"price": 5900, "production": 5000, "marketing": 10_000_000})
    close_rounds(game)
    pupil = pupil_browser(seat)
    assert "55 000 € (demandé : 100 000)" in text_of(pupil.get(url("play:figures", game)))
    assert "Tour 1 : 55 000" in text_of(pupil.get(url("play:decide", game)))
    sandbox = pupil.get(url("sandbox", game))
    assert "Valeur jouée : 55 000" in text_of(sandbox) and "bank-cut" not in sandbox.text
    beyond = pupil.get(url("sandbox", game, marketing="80000"))
    assert "Ce plan engage 80 000 €. Il est rejoué avec les 55 000 €" in text_of(beyond)


def test_two_teammates_cannot_go_over_the_limit_between_them():
    game = new_game(teams=1, level=2)
    seat, address = new_seat(game, "Léa"), url("play:decide", game)
    lea, tom = pupil_browser(seat), pupil_browser(new_seat(game, "Tom"))
    hers, his = inputs_of(lea.get(address)), inputs_of(tom.get(address))
    lea.post(address, hers | {"marketing": "40000"})
    refused = tom.post(address, his | {"quality": "30000", "action": "submit"}, follow=True)
    turn = seat.team.turns.get()
    assert (turn.draft["marketing"], turn.draft["quality"]) == (4_000_000, 3_000_000)
    assert not turn.submitted_at and "n’en finance que 55 000 €" in text_of(refused)


def test_a_ruined_team_can_submit_the_suggested_plan_even_after_staff_have_left():
    game = new_game(scenario="consultancy", teams=1, seed="0" * 32)
    seat, address = new_seat(game, "Léa"), url("play:decide", game)
    seat.team.turns.update(draft={"price": 10_000, "marketing": 2_000_000})
    close_rounds(game, 5)  # Headhunters strike in round 5.
    pupil = pupil_browser(seat)
    suggested = pupil.post(address, inputs_of(pupil.get(address)) | {"action": "suggest"})
    pupil.post(address, inputs_of(suggested) | {"action": "submit"})
    assert seat.team.turns.get(number=6).submitted_at
