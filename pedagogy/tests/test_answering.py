"""Answers, hints and grades."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from arena.games.rounds.undoing import erase_game, reopen_round
from arena.games.seats.seating import place_pupil, remove_pupil
from arena.models import Game
from arena.tests.classroom import close_rounds, new_game, new_seat
from common.refusals import RefusedError
from competition.scoring import round_scores
from pedagogy.grades.grading import mastery_of
from pedagogy.grades.scoring import Answer
from pedagogy.models import Attempt, Grade, HintOpening
from pedagogy.situations.answering import hint_cap, open_hint, submit_answer
from pedagogy.situations.attempts import count_unanswered
from pedagogy.situations.extra_time import corrections_of
from pedagogy.tests.pupils import answer_well, open_attempts, right_answer

pytestmark = pytest.mark.django_db

FIRST = "first_price"


def classroom(names="Léa", **design):
    game = new_game(**{"teams": 1} | design)
    return game, *(new_seat(game, name) for name in names.split())


def stored():
    return list(Attempt.objects.values()), HintOpening.objects.count()


def assert_refused(reason, change, *arguments):
    before = stored()
    with pytest.raises(RefusedError, match=reason):
        change(*arguments)
    assert stored() == before


def open_hints(seat, count, number=1, key=FIRST):
    for level in range(1, count + 1):
        open_hint(seat, number, key, level)


def test_each_pupil_has_a_secret_version_that_does_not_change():
    game, *pupils = classroom("Léa Sam Zoé")
    attempts = [open_attempts(pupil)[0] for pupil in pupils]
    assert len({each.secret_seed for each in attempts} | {game.secret_seed}) == 4
    assert len({each.posed.question for each in attempts}) == 3
    assert open_attempts(pupils[0])[0].posed == attempts[0].posed


def test_a_second_answer_is_refused_and_a_double_click_is_not():
    _, lea = classroom()
    (attempt,) = answer_well(lea)
    submit_answer(lea, 1, FIRST, right_answer(attempt))
    assert_refused("déjà répondu", submit_answer, lea, 1, FIRST, Answer([0], None, 1))
    assert_refused("déjà répondu", open_hint, lea, 1, FIRST, 1)


def test_what_was_not_offered_is_refused():
    _, lea = classroom()
    open_attempts(lea)
    assert_refused("cause", submit_answer, lea, 1, FIRST, Answer([5], None, None))
    assert_refused("modèle", submit_answer, lea, 1, FIRST, Answer([0], "tarot", None))
    assert_refused("pas posée", submit_answer, lea, 1, "cash_crunch", Answer([0], None, None))


def test_nothing_is_taken_after_the_close_or_from_a_removed_pupil():
    game, lea, sam = classroom("Léa Sam")
    answer = right_answer(open_attempts(lea)[0])
    remove_pupil(game.pk, sam.pk)
    assert_refused("pas posée", submit_answer, sam, 1, FIRST, answer)
    close_rounds(game)
    assert_refused("trop tard", submit_answer, lea, 1, FIRST, answer)
    assert_refused("trop tard", open_hint, lea, 1, FIRST, 1)


def test_hints_open_in_order_once_each_and_up_to_the_cap():
    _, lea = classroom(hint_cap=2)
    open_attempts(lea)
    assert_refused("dans l’ordre", open_hint, lea, 1, FIRST, 2)
    for level in (1, 1, 2, 1):
        open_hint(lea, 1, FIRST, level)
    assert_refused("niveau 2", open_hint, lea, 1, FIRST, 3)
    assert list(lea.hint_openings.order_by("pk").values_list("level", flat=True)) == [1, 2]


def test_a_teacher_or_a_competition_can_only_lower_the_cap_of_the_level():
    game = new_game()
    assert hint_cap(game) == 5
    game.mode = Game.Mode.COMPETITION
    assert hint_cap(game) == 3
    game.teacher_options = {"hint_cap": 0}
    assert hint_cap(game) == 0
    game.level, game.teacher_options = 6, {"hint_cap": 5}
    assert hint_cap(game) == game.rules.hint_cap < 3


def test_a_quota_is_the_teams_for_the_whole_game():
    game, lea, rival, sam = classroom("Léa Rival Sam", teams=2, hint_quota=3)
    open_hints(lea, 2)
    close_rounds(game)
    open_hint(sam, 2, "price_war", 1)
    assert_refused("tous ses indices", open_hint, sam, 2, "price_war", 2)
    open_hints(rival, 3, 2, "price_war")


@pytest.mark.django_db(transaction=True)
def test_teammates_who_click_together_open_one_hint():
    _, *pupils = classroom("Léa Sam Zoé Noé", answers_by_team=True)

    def click(seat):
        try:
            open_hint(seat, 1, FIRST, 1)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(click, pupils))
    assert (Attempt.objects.get().hints_opened, HintOpening.objects.count()) == (1, 1)


def test_grades_less_hints_make_the_ipgs_maitrise():
    game, lea, tom, sam = classroom("Léa Tom Sam", teams=2)
    open_hints(lea, 3)
    answer_well(lea)
    answer_well(tom)
    close_rounds(game)
    assert [seat.grades.get().total for seat in (lea, tom, sam)] == [0.8, 1, 0]
    (scores,) = round_scores(game)
    bot = game.teams.last().key
    # Léa and Sam, who did not answer, share a team. A bot holds the people's mean.
    assert [scores[key].bounded["mastery"] for key in ("1", "2", bot)] == [40, 100, 70]
    assert mastery_of(lea.learner.seats.all()).concepts["break_even"] == 80
    assert mastery_of(sam.learner.seats.all()).concepts["break_even"] is None


def test_a_team_can_answer_as_one():
    game, lea, sam = classroom("Léa Sam", answers_by_team=True)
    open_hints(sam, 1)
    answer_well(lea)
    assert_refused("Léa a déjà répondu", submit_answer, sam, 1, FIRST, Answer([0], None, 1))
    assert count_unanswered(game, sam) == 0
    close_rounds(game)
    assert sam.grades.get().total == lea.grades.get().total == 0.95


def test_an_answer_survives_a_move_and_a_change_of_who_answers():
    game, lea = classroom(teams=2)
    answer_well(lea)
    place_pupil(game.pk, lea.pk, 2)
    Game.objects.update(teacher_options=game.teacher_options | {"answers_by_team": True})
    close_rounds(game)
    assert (lea.grades.get().total, lea.grades.get().team.number) == (1, 2)


def test_a_skipped_situation_is_neither_posed_nor_graded():
    game, lea = classroom()
    open_attempts(lea)
    Game.objects.update(teacher_options=game.teacher_options | {"skipped_situations": [FIRST]})
    assert (open_attempts(lea), count_unanswered(lea.game, lea)) == ([], 0)
    close_rounds(game)
    assert not Grade.objects.exists()


def test_reopening_takes_grades_back_and_keeps_the_work():
    game, lea, sam, zoe = classroom("Léa Sam Zoé")
    answer_well(lea)
    close_rounds(game)
    corrections_of(game, sam, 1)
    kept = answer_well(lea)[0]
    open_hints(zoe, 2, 2, "price_war")

    reopen_round(game.pk, 1)
    assert mastery_of(lea.learner.seats.all()).concepts["break_even"] is None
    assert_refused("déjà répondu", submit_answer, lea, 1, FIRST, Answer([0], None, 1))
    assert_refused("correction", submit_answer, sam, 1, FIRST, Answer([0], None, 1))
    answer_well(zoe)
    turn = lea.team.turns.get(number=1)
    turn.draft = {"price": 7777, "production": 1000}
    turn.save()
    close_rounds(game)

    assert open_attempts(lea)[0].posed == kept.posed
    posed_again = open_attempts(zoe)[0]
    assert posed_again.hints_opened == 2
    assert "77,77" in posed_again.posed.question.story
    close_rounds(game)
    assert lea.grades.get(key="price_war").total == zoe.grades.get(key=FIRST).total == 1


def test_erasing_a_game_erases_its_answers():
    game, lea = classroom()
    open_hints(lea, 1)
    close_rounds(game)
    erase_game(game.pk)
    assert stored() == ([], 0)
