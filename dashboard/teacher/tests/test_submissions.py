"""The teacher can tell who submitted or withdrew each decision."""

import re

import pytest

from arena.games.rounds import drafts
from arena.games.rounds.drafts import submit_decision, withdraw_decision
from arena.games.rounds.undoing import end_practice, reopen_round
from arena.models import Game, Turn
from arena.tests import classroom
from arena.tests.classroom import close_rounds, stamp_of, text_of, url
from common.refusals import RefusedError

pytestmark = pytest.mark.django_db

STORY = ["Léa a validé", "Sam a retiré la validation", "Sam a validé"]


@pytest.fixture
def game():
    game = classroom.new_game(teams=1)
    game.lea, game.sam = (classroom.new_seat(game, name) for name in ("Léa", "Sam"))
    submit_decision(game.lea, stamp_of(game.lea), {"price": 7200})
    withdraw_decision(game.sam, stamp_of(game.sam, "b"))
    submit_decision(game.sam, stamp_of(game.sam, "b"), {"price": 5500})
    return game


def story(game, number):
    page = classroom.staff_browser(game.teacher).get(url("teacher:submissions", game, tour=number))
    return re.findall(r"(\w+ a (?:validé|retiré la validation)) le \d\d/\d\d à", text_of(page))


def test_the_story_is_told_before_the_close_after_it_and_after_a_reopening(game):
    teacher, address = classroom.staff_browser(game.teacher), url("teacher:submissions", game)
    assert story(game, 1) == STORY and address in teacher.get(url("teacher:game", game)).text
    close_rounds(game)
    assert (story(game, 1), story(game, 2)) == (STORY, [])
    assert f"{address}?tour=1" in teacher.get(url("teacher:results", game)).text
    reopen_round(game.pk, 1)
    submit_decision(game.lea, stamp_of(game.lea), {"price": 6000})
    assert story(game, 1) == [*STORY, "Léa a validé"]


def test_the_next_rounds_story_comes_back_after_a_reopening(game):
    close_rounds(game)
    submit_decision(game.lea, stamp_of(game.lea), {"price": 6000})
    reopen_round(game.pk, 1)
    close_rounds(game)
    assert story(game, 2) == ["Léa a validé"]


def test_a_deleted_seat_leaves_its_acts_without_its_name(game):
    game.sam.delete()
    assert story(game, 1) == ["Léa a validé", "depuis a retiré la validation", "depuis a validé"]


def test_a_turn_stored_before_acts_were_names_its_submitter(game):
    Turn.objects.update(acts=[])
    close_rounds(game)
    assert story(game, 1) == ["Sam a validé"]


def test_a_practice_rounds_story_goes_with_it(game):
    Game.objects.update(in_practice=True)
    end_practice(game.pk)
    assert story(game, 1) == []


def test_the_story_cannot_be_lengthened_for_ever(game, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_WITHDRAWALS", 1)
    with pytest.raises(RefusedError, match="déjà été retirée 1 fois"):
        withdraw_decision(game.sam, stamp_of(game.sam))
