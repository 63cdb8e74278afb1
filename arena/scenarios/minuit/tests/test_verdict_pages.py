"""The screens that only show in the middle of a bout, or once it is decided."""

import pytest

from arena.scenarios.minuit.tests.agencies import Pupil, attack, new_game, rig
from arena.scenarios.minuit.tests.stagehands import TRIO
from arena.tests import classroom
from arena.tests.classroom import text_of, url
from pedagogy.tests.pupils import finish_debriefs

pytestmark = pytest.mark.django_db


def teacher_reads(game, page, *arguments):
    teacher = classroom.staff_browser(game.teacher)
    return text_of(teacher.get(url(f"teacher:{page}", game, *arguments), follow=True))


def test_an_offer_is_told_to_both_camps_and_to_the_teacher():
    game = new_game(bots=0)
    lea, sam = (Pupil(game, seat=seat) for seat in attack(game, days_before=1))
    assert "Au rival de jouer" in lea.reads("poaching")
    assert "En attente du verdict" in teacher_reads(game, "game")
    assert "Score à égaler" in sam.reads("poaching", passe=1)
    sam.moves("poaching", "defend", poach=1, artist=TRIO)
    board = sam.reads("poaching", passe=1)
    assert "Tableau 1 sur" in board and "Score adverse" in board

    classroom.close_rounds(game)
    assert "encore ouvertes : 1." in teacher_reads(game, "length")
    classroom.close_rounds(game, 2)
    finish_debriefs(game)
    assert "Votre offre à" in text_of(lea.client.get(url("final_debrief", game)))
    assert "a fait une offre à" in text_of(sam.client.get(url("final_debrief", game)))
    assert "Offre acceptée" in teacher_reads(game, "results")
    assert "Artistes partis chez un rival : 1" in teacher_reads(game, "class_debrief", 4)
    assert "Départs pour une agence rivale : 1." in sam.reads("results")


def test_a_solved_grid_offers_double_or_quits_and_the_bank_recalls_the_series():
    pupil = Pupil(new_game())
    pupil.moves("bank", "enter", artist=1)

    def solve(town):
        series = town.agencies["1"].series[str(pupil.seat.pk)]
        series.status, series.pot = "choosing", 120

    rig(pupil.game, solve)
    assert "Palier 1 réussi : quitte ou double ?" in pupil.reads("bank")
    serial = pupil.agency.series[str(pupil.seat.pk)].serial
    assert "vous repartez avec 120 €." in pupil.moves("bank", "stop", serial=serial)


def test_a_duel_that_was_given_up_names_the_house():
    pupil = Pupil(new_game())
    pupil.moves("duel", "start", house=0, tier=0, artist=TRIO)
    assert "Le Comptoir vous résiste" in pupil.moves("duel", "give_up")
