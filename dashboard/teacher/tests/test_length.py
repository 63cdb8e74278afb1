"""Ending a game early, and adding rounds."""

from datetime import timedelta

import pytest
from django.utils import timezone

from arena.games.length import set_length
from arena.games.rounds.deadlines import plan_deadlines
from arena.games.rounds.drafts import save_draft
from arena.games.rounds.undoing import reopen_round
from arena.games.seats.seating import place_pupil
from arena.games.teaching import duplicate_game
from arena.models import Posting
from arena.scenarios.minuit.tests import agencies
from arena.tests.classroom import (
    close_rounds,
    new_game,
    pupil_browser,
    staff_browser,
    stamp_of,
    text_of,
    url,
)
from arena.tests.crawler import crawl
from common.refusals import RefusedError
from competition.ranking import Ranking
from dashboard.reports.class_documents import certificates
from dashboard.reports.tests.marked_class import MarkedClass
from pedagogy.tests.pupils import answer_well, finish_debriefs

pytestmark = pytest.mark.django_db
DRAFT = {"price": 6100, "production": 4000}


def choose(game, rounds, **button):
    page = staff_browser(game.teacher).post(
        url("teacher:length", game), {"rounds": rounds, **button}, follow=True
    )
    game.refresh_from_db()
    return text_of(page)


def test_ending_early_changes_no_mark_and_no_rank_and_adding_rounds_brings_the_work_back():
    room = MarkedClass().play_two_rounds()
    game, tomorrow = room.game, timezone.now() + timedelta(days=1)
    plan_deadlines(game.pk, {3: tomorrow, 4: tomorrow + timedelta(days=1)}, "Europe/Paris")
    answers = answer_well(room.lea)
    save_draft(room.lea, stamp_of(room.lea), DRAFT)
    places = Ranking(game, 2).places
    assert url("teacher:length", game) in room.browser.get(url("teacher:game", game)).text
    page = text_of(room.browser.get(url("teacher:length", game)))
    assert "1 équipe y a déjà saisi une décision" in page and f"{len(answers)} réponse" in page

    assert "La partie est terminée" in choose(game, 2, end="")
    assert (game.deadline, game.schedule) == (None, {})
    assert (room.marks()["MARTIN Léa"], room.marks()["ROY Sam"]) == ("14,7", "5,2")
    assert Ranking(game, game.round_count).places == places
    assert "Classement final" in text_of(room.browser.get(url("teacher:podium", game, 2)))
    assert "à la fin de la partie" not in text_of(room.browser.get(url("reports:documents", game)))
    assert game.log.first().text == "La partie se termine au tour 2, et non au tour 6."
    with pytest.raises(RefusedError):
        save_draft(room.lea, stamp_of(room.lea), DRAFT | {"price": 1})
    assert duplicate_game(game, room.teacher).round_count == 4

    choose(game, 3)
    close_rounds(game)
    assert game.is_finished and room.lea.team.turns.get(number=3).played["price"] == 6100
    assert room.lea.grades.get(round_number=3, scripted=True).total == 1


def test_a_certificate_names_the_team_of_the_last_round_played():
    room = MarkedClass().play_two_rounds()
    place_pupil(room.game.pk, room.lea.pk, 2)
    choose(room.game, 2, end="")
    lea, _ = certificates(room.game).context["certificates"]
    assert "Altaïr" in lea["lines"][1]


def test_two_rounds_closed_unplayed_can_be_reopened_and_left_out():
    room = MarkedClass(rounds=4).play_two_rounds()
    close_rounds(room.game, 2)
    assert room.marks()["MARTIN Léa"] != "14,7"
    for number in (4, 3):
        reopen_round(room.game.pk, number)
    choose(room.game, 2, end="")
    assert room.game.is_finished and room.marks()["MARTIN Léa"] == "14,7"
    assert "a rouvert" not in text_of(pupil_browser(room.lea).get(url("ranking", room.game)))
    choose(room.game, 5)
    close_rounds(room.game, 3)
    assert room.game.is_finished and not room.game.set_aside.exists()


@pytest.mark.parametrize("scenario", ["nova", "minuit"])
def test_every_page_of_a_game_of_one_round_opens(scenario):
    room = MarkedClass(scenario=scenario)
    answer_well(room.lea)
    close_rounds(room.game)
    choose(room.game, 1, end="")
    finish_debriefs(room.game)

    def follows(name):
        return not any(word in name for word in ("card", "entries", "toolbox", "pdf", "report"))

    start = [url("play:home", room.game), url("final_debrief", room.game)]
    pages = dict(crawl(pupil_browser(room.lea), start, follows, set()))
    assert "Classement final" in pages[url("ranking", room.game)]


def test_a_stale_page_ends_nothing_and_practice_cannot_end_the_game():
    close_rounds(game := new_game(), 3)
    assert "La partie a avancé" in choose(game, 2, end="")
    assert "La partie a avancé" in choose(game, 3)  # Sent as a length, before round 3 closed.
    assert game.round_count == 6
    close_rounds(practice := new_game(practice=True))
    for rounds in (1, 13):
        with pytest.raises(RefusedError, match="de 4 à 12 tours"):
            set_length(practice.pk, rounds)


def test_ending_minuit_takes_the_open_days_moves_out_of_the_books_and_says_so_first():
    pupil = agencies.Pupil(game := agencies.new_game(level=3))
    close_rounds(game)
    morning = pupil.reads("troupe")
    assert "Prime versée" in pupil.moves("troupe", "bonus", artist=2)
    assert Posting.objects.filter(round_number=2).exists() and pupil.reads("troupe") != morning
    warning = text_of(staff_browser(game.teacher).get(url("teacher:length", game)))
    assert "déjà joué est effacé pour de bon" in warning

    choose(game, 1, end="")
    assert not Posting.objects.filter(round_number=2).exists()
    choose(game, 3)
    assert pupil.reads("troupe") == morning.replace("2 sur 4", "2 sur 3")
    close_rounds(game, 2)
    assert game.is_finished
