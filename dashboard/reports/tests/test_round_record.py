"""Who was in a round, and in which team, is fixed at its first close."""

from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from arena.games.rounds.undoing import reopen_round
from arena.games.seats.seating import note_attendance, place_pupil, remove_pupil
from arena.games.teaching import store_teacher_options
from arena.models import Game
from arena.tests.classroom import close_rounds, new_seat, pupil_browser, text_of, url
from common.refusals import RefusedError
from competition.ipg import MASTERY
from competition.models import Scoring
from competition.options import set_ranking
from competition.scoring import round_scores
from dashboard.reports.marks import MarkBook
from dashboard.reports.tests.marked_class import MarkedClass, answer_at_random
from pedagogy.grades.scoring import Answer
from pedagogy.models import Grade
from pedagogy.situations.answering import submit_answer
from pedagogy.situations.attempts import count_unanswered
from pedagogy.situations.extra_time import corrections_of
from pedagogy.situations.options import situation_options, skip_situation
from pedagogy.tests.pupils import answer_well, open_attempts

pytestmark = pytest.mark.django_db
FIRST, SECOND = "first_price", "price_war"


def marks(game):
    game.refresh_from_db()
    return {
        mark.line.name: (mark.text, mark.situations, mark.company, mark.rounds)
        for mark in MarkBook(game).marks
    }


def standings(game):
    scorings = Scoring.objects.filter(round__game=game).order_by("round__number")
    return list(scorings.values_list("standings", flat=True))


def give_teams_different_results(game):
    turn = game.teams.get(number=2).turns.get(number=game.open_round)
    turn.draft = {"price": 9000, "production": 1000}
    turn.save()


@pytest.fixture
def room():
    """Two rounds closed. Léa answered both well; Sam did the first, and missed the second."""
    room = MarkedClass()
    for pupils in ((room.lea, room.sam), (room.lea,)):
        for seat in pupils:
            answer_well(seat)
        give_teams_different_results(room.game)
        close_rounds(room.game)
    return room


def test_an_absent_pupil_whose_page_redraws_stays_absent(room):
    before = marks(room.game)
    reopen_round(room.game.pk, 2)
    for page in ("play:decide", "situation"):
        assert pupil_browser(room.sam).get(url(page, room.game)).status_code == 200
    close_rounds(room.game)
    assert marks(room.game) == before
    assert "Excuser cette absence" in text_of(room.browser.get(url("reports:marks", room.game)))


def test_a_pupil_admitted_later_was_not_in_the_round(room):
    place_pupil(room.game.pk, (tom := new_seat(room.game, "Tom")).pk, 1)
    ranks = standings(room.game)
    reopen_round(room.game.pk, 2)
    page = pupil_browser(tom).get(url("situation", room.game))
    assert "a déjà été clos une fois" in text_of(page)
    close_rounds(room.game)
    assert (room.marks()["Tom"], tom.grades.count(), standings(room.game)) == ("Abs", 0, ranks)


def test_a_removed_pupil_keeps_their_right_answer_and_a_moved_one_their_team(room):
    before = marks(room.game)
    assert before["MARTIN Léa"][1] == 20 and before["MARTIN Léa"][2] != before["ROY Sam"][2]
    remove_pupil(room.game.pk, room.lea.pk)
    place_pupil(room.game.pk, room.sam.pk, 1)
    reopen_round(room.game.pk, 2, [1])
    close_rounds(room.game)
    assert marks(room.game) == before


def test_only_the_teams_that_it_is_reopened_for_can_still_answer(room):
    reopen_round(room.game.pk, 2, [1])
    assert open_attempts(room.sam) == []
    assert count_unanswered(room.sam.game, room.sam) == 0
    with pytest.raises(RefusedError, match="ne vous est pas posée"):
        submit_answer(room.sam, 2, SECOND, Answer([0], None, 1))
    close_rounds(room.game)
    assert marks(room.game)["ROY Sam"][1] == 10
    reopen_round(room.game.pk, 2, [2])
    answer_well(room.sam)
    close_rounds(room.game)
    assert marks(room.game)["ROY Sam"][1] == 20


def test_moving_a_latecomer_leaves_the_round_that_they_missed(room):
    place_pupil(room.game.pk, (tom := new_seat(room.game, "Tom")).pk, 1)
    answer_well(tom)
    close_rounds(room.game)
    before = marks(room.game)
    place_pupil(room.game.pk, tom.pk, 2)
    assert marks(room.game) == before


def test_a_situation_set_aside_after_its_round_leaves_the_ranking_until_it_is_restored(room):
    def mastery_in_round_2():
        scores = round_scores(room.game)[1]
        return [scores[team].bounded[MASTERY] for team in "12"]

    published, (lea, sam) = standings(room.game), mastery_in_round_2()
    assert (lea, sam) == (100, 0)
    keys = set(Grade.objects.filter(round_number=2).values_list("key", flat=True))
    for key in keys:
        room.browser.post(url("teacher:situation", room.game, key), {"skip": ""})
    assert mastery_in_round_2() == [50, 50]  # As for any dimension that nothing measures.
    assert standings(room.game)[1] != published[1]
    assert [each.phrase[0] for each in room.game.log.all()].count("situation_skipped") == len(keys)
    for key in keys:
        room.browser.post(url("teacher:situation", room.game, key))
    assert standings(room.game) == published


def test_reopening_the_first_round_does_not_free_the_ipg_weights():
    close_rounds(game := MarkedClass().game)
    reopen_round(game.pk, 1)
    with pytest.raises(RefusedError, match="ne changent plus"):
        set_ranking(game.pk, weights={"rse": 100}, shown="each_round")


def happen(game, seats, event):
    """Anything but a new answer, a new decision or an erasure."""
    kind, index, team = event
    seat = seats[index % len(seats)]
    seat.refresh_from_db()
    game.refresh_from_db()
    if kind == "arrives":
        with suppress(RefusedError):
            seats.append(new_seat(game, f"Nouveau {len(seats)}"))
            place_pupil(game.pk, seats[-1].pk, team)
    elif kind == "moves":
        place_pupil(game.pk, seat.pk, team)
    elif kind == "leaves":
        remove_pupil(game.pk, seat.pk)
    elif kind == "looks" and seat.status == "active":
        open_attempts(seat)
        note_attendance(seat)
    elif kind == "reads":
        corrections_of(game, seat, max(1, game.closed_rounds))
    elif kind == "who answers":
        store_teacher_options(
            Game.objects.get(pk=game.pk),
            answers_by_team=not situation_options(game).answers_by_team,
        )
    elif kind == "set aside":
        key = (FIRST, SECOND)[team - 1]
        skip_situation(
            game.pk, key, is_skipped=key not in situation_options(game).skipped_situations
        )


KINDS = ("arrives", "moves", "leaves", "looks", "reads", "who answers", "set aside")
EVENTS = st.lists(
    st.tuples(st.sampled_from(KINDS), st.integers(0, 6), st.integers(1, 2)), max_size=5
)


# Not shrunk, which would take minutes.
@settings(max_examples=20, deadline=None, derandomize=True, phases=[Phase.generate])
@given(
    lessons=st.tuples(*[st.tuples(EVENTS, st.sets(st.integers(0, 3)))] * 2),
    before=EVENTS,
    meanwhile=EVENTS,
    teams=st.sets(st.integers(1, 2)),
    depth=st.integers(1, 2),
)
def test_reopening_and_closing_with_the_same_decisions_changes_no_mark(
    lessons, before, meanwhile, teams, depth
):
    with transaction.atomic():
        room = MarkedClass()
        game = room.game
        seats = [room.lea, room.sam, new_seat(game, "DIALLO Noé"), new_seat(game, "ZOLA Inès")]
        for events, present in lessons:
            for index in present:
                if game.seats.filter(pk=seats[index].pk, status="active").exists():
                    theirs = open_attempts(seats[index])
                    if not any(attempt.is_final or attempt.hints_opened for attempt in theirs):
                        answer_at_random([seats[index]], seed=index)
            for event in events:
                happen(game, seats, event)
            give_teams_different_results(game)
            close_rounds(game)
        first_marks, set_aside = marks(game), situation_options(game).skipped_situations

        for event in before:
            happen(game, seats, event)
        for number in (2, 1)[:depth]:
            reopen_round(game.pk, number, teams)
        for event in meanwhile:
            happen(game, seats, event)
        close_rounds(game, depth)

        store_teacher_options(
            Game.objects.get(pk=game.pk), skipped_situations=set_aside
        )  # Which is the teacher's to change.
        game.seats.update(status="active")
        second_marks = marks(game)
        assert {name: second_marks[name] for name in first_marks} == first_marks
        newcomers = {seat.name for seat in seats if not seat.participations.exists()}
        assert {second_marks[name][0] for name in newcomers - first_marks.keys()} <= {"Abs"}
        transaction.set_rollback(True)


def test_a_situation_never_posed_to_a_team_is_no_zero_and_one_missed_by_leaving_is():
    room = MarkedClass()
    noe = new_seat(room.game, "DIALLO Noé")
    for seat in (room.lea, room.sam, noe):
        answer_well(seat)
    close_rounds(room.game)
    room.sam.team.situation_sets.filter(round_number=2).update(situations=[])
    for seat in (room.lea, room.sam, noe):
        open_attempts(seat)
        note_attendance(seat)
    answer_well(room.lea)
    remove_pupil(room.game.pk, noe.pk)
    for _ in range(2):
        close_rounds(room.game)
        situations = {name: mark[1] for name, mark in marks(room.game).items()}
        assert situations == {"MARTIN Léa": 20, "ROY Sam": 20, "DIALLO Noé": 10, "ZOLA Inès": None}
        reopen_round(room.game.pk, 2)
