import pytest

from arena.tests.classroom import close_rounds, new_game, new_seat
from competition.scoring import round_scores
from pedagogy.answering import open_hint
from pedagogy.debriefing import read_debrief
from pedagogy.tests.pupils import answer_well, finish_debriefs, open_attempts

pytestmark = pytest.mark.django_db


def test_a_round():
    game = new_game()
    lea, tom = new_seat(game, "Léa"), new_seat(game, "Tom")
    key = open_attempts(lea)[0].key
    open_hint(lea, 1, key, 1)
    answer_well(lea)
    close_rounds(game, 2)
    assert lea.grades.get(round_number=1).total == 0.95
    assert round_scores(game)[0][tom.team.key].bounded["mastery"] == 0
    assert read_debrief(game, lea.team, 1) is None
    finish_debriefs(game)
    assert read_debrief(game, lea.team, 2).what_if
