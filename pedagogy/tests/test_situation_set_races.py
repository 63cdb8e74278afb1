"""The next round's situations are chosen after the closing's lock is released."""

import pytest

from arena.games.rounds.closing import close_round, publish_round
from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import new_game, new_seat
from pedagogy.models import SituationSet
from pedagogy.situations.situation_sets import situation_set_of

pytestmark = pytest.mark.django_db


def briefed(game, number):
    stored = SituationSet.objects.filter(team__game=game, round_number=number)
    return sorted(stored.values_list("team__number", flat=True))


def test_closing_briefs_every_team_of_pupils():
    game = new_game(teams=3, bots=1)
    close_round(game.pk, 1)
    assert briefed(game, 2) == [1, 2, 3]


def test_a_team_that_asks_first_keeps_its_situations():
    game = new_game(teams=3, bots=1)
    team = new_seat(game, "Léa").team
    [brief] = publish_round(game.pk, 1)
    game.refresh_from_db()
    situation_set_of(game, team, 2)
    first = team.situation_sets.get(round_number=2)
    brief()
    assert briefed(game, 2) == [1, 2, 3]
    assert team.situation_sets.get(round_number=2) == first


def test_nothing_is_kept_of_a_closing_that_was_taken_back_meanwhile():
    game = new_game(teams=3, bots=1)
    [stale] = publish_round(game.pk, 1)
    reopen_round(game.pk, 1, None, "Mme Roy")
    [fresh] = publish_round(game.pk, 1)
    stale()
    assert briefed(game, 2) == []
    fresh()
    assert briefed(game, 2) == [1, 2, 3]
