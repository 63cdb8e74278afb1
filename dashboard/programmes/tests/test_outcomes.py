import re

import pytest

from arena.tests.classroom import close_rounds, text_of, url
from dashboard.programmes.catalogue import programmes
from dashboard.programmes.options import programme_of
from dashboard.programmes.outcomes import Outcomes
from dashboard.reports.class_documents import class_report
from dashboard.reports.tests.marked_class import MarkedClass
from dashboard.reports.understanding import Understanding
from pedagogy.models import Grade
from pedagogy.tests.pupils import answer_well

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    """In round 1, on costs and break-even, Léa scores 90 and Sam 40."""
    room = MarkedClass(teacher_options={"programme": "premiere-stmg"})
    answer_well(room.lea)
    answer_well(room.sam)
    close_rounds(room.game)
    for seat, score in (room.lea, 0.9), (room.sam, 0.4):
        Grade.objects.filter(seat=seat).update(total=score)
    return room


def test_a_heading_is_the_mean_of_the_concepts_that_a_pupil_has_met(room):
    known = Understanding(room.game)
    lea, sam = (next(p for p in known.pupils if name in p.name) for name in ("Léa", "Sam"))
    lea.levels.clear()
    lea.levels.update(break_even=80, net_cash=50, elasticity=0)
    sam.levels.clear()
    outcomes = Outcomes(programmes()["premiere-stmg"], known)
    (time,) = outcomes.met
    assert time.heading.title == "Temps et risque"
    assert [(pupil.name, level) for pupil, level in time.pupils] == [("MARTIN Léa", 65)]
    assert "Numérique et intelligence collective" in [each.title for each in outcomes.untaught]


def test_the_class_and_each_pupil_show_on_screen_and_in_the_report(room):
    screen = text_of(room.browser.get(url("programmes:outcomes", room.game)))
    report = " ".join(re.sub(r"<[^>]*>", " ", class_report(room.game).page).split())
    for text in screen, report:
        assert re.search(r"Temps et risque .{0,200}?1 sur 2 65 Fragile", text)
        assert re.search(r"MARTIN Léa( 90)+ ", text) and re.search(r"ROY Sam( 40)+ ", text)
    trail = room.browser.get(url("reports:trail", room.game, room.reference("ROY Sam")))
    assert "Temps et risque 40" in text_of(trail)


def test_a_teacher_gives_a_running_game_a_programme_or_takes_it_away(room):
    address = url("programmes:outcomes", room.game)
    for sent, kept in ("bts-cg", "bts-cg"), ("cap-cuisine", "bts-cg"), ("", None):
        assert room.browser.post(address, {"programme": sent}, follow=True).status_code == 200
        room.game.refresh_from_db()
        assert getattr(programme_of(room.game), "key", None) == kept
    assert "Temps et risque" not in class_report(room.game).page
