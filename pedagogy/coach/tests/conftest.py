import pytest

from arena.tests import classroom
from pedagogy.tests.pupils import answer_well, finish_debriefs


@pytest.fixture
def seat(db):
    """Léa has played round 1, and has yet to answer round 2's situation."""
    game = classroom.new_game(teams=1, level=3)
    seat = classroom.new_seat(game, "Léa N’Diaye-Côté")
    classroom.new_seat(game, "Jean de Brézé")
    answer_well(seat, "Avec Lea, on garde le prix.")
    classroom.close_rounds(game)
    finish_debriefs(game)
    seat.refresh_from_db()
    return seat
