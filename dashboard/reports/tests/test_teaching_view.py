import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from arena.games.rounds.undoing import reopen_round
from arena.tests.classroom import close_rounds, new_seat, text_of, url
from dashboard.reports.tests.marked_class import MarkedClass, answer_at_random
from pedagogy.cards import concepts
from pedagogy.grades.scoring import Answer
from pedagogy.situations.answering import open_hint, submit_answer
from pedagogy.tests.pupils import answer_well, open_attempts

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    """Léa is right with two hints, which makes 90; Sam ticks one false cause, which makes 0."""
    room = MarkedClass()
    (attempt,) = open_attempts(room.lea)
    for level in (1, 2):
        open_hint(room.lea, 1, attempt.key, level)
    answer_well(room.lea, "Le loyer est fixe.")
    (attempt,) = open_attempts(room.sam)
    solution = attempt.posed.solution
    index, room.decoy = next((i, c) for i, c in enumerate(solution.causes) if not c.is_true)
    place, worst = next((i, m) for i, m in enumerate(solution.models) if m.relevance != "best")
    attempt.content = attempt.posed.model_dump(mode="json")  # As 0.1.0 stored it.
    attempt.content["solution"]["models"][place]["relevance"] = (
        "irrelevant"  # Not every draw has one.
    )
    attempt.save()
    submit_answer(room.sam, 1, attempt.key, Answer([index], worst.key, None), "")
    room.concept, room.wrong_model = attempt.posed.concepts[0], worst.name
    return room


def read(room, name, *arguments):
    return text_of(room.browser.get(url(name, room.game, *arguments)))


def test_an_open_round_shows_nothing(room):
    assert "se remplira" in read(room, "reports:understanding")
    assert "Le loyer est fixe" not in read(room, "reports:trail", room.reference("MARTIN Léa"))


def test_the_view_gives_each_pupils_level_the_wrong_answers_and_the_hints(room):
    close_rounds(room.game)
    page = read(room, "reports:understanding")
    assert f"{concepts()[room.concept].name} 1 sur 2 45 Fragile" in page
    assert re.search(r"MARTIN Léa (90 )+1/1 2 DIALLO Noé (· )+0/0 0 ROY Sam (0 )+1/1 0", page)
    assert "Cause retenue à tort" in page and f"{room.wrong_model} 1 sur " in page
    assert "1. Où regarder 1 2. Une question 1 3. La notion 0" in page


def test_a_concepts_page_says_whether_it_is_understood_and_by_whom(room):
    new_seat(room.game, "Tom")
    close_rounds(room.game)
    page = read(room, "reports:notion", room.concept)
    assert "1 élève sur 2 ayant répondu atteint 60" in page
    assert "À aider (1) ROY Sam 0 Ont compris (1) MARTIN Léa 90 Sans réponse (1) Tom" in page
    assert "Pas encore abordée" in read(room, "reports:notion", "value_added")


def test_one_answer_among_many_silences_is_no_verdict():
    room = MarkedClass()
    new_seat(room.game, "Tom")
    (attempt,) = answer_well(room.lea)
    close_rounds(room.game)
    assert "Trop peu de réponses" in read(room, "reports:notion", attempt.posed.concepts[0])


def test_a_trail_has_the_justification_and_the_mistakes(room):
    close_rounds(room.game)
    lea = read(room, "reports:trail", room.reference("MARTIN Léa"))
    assert "Le loyer est fixe." in lea and "2 indices" in lea and "90 %" in lea
    sam = read(room, "reports:trail", room.reference("ROY Sam"))
    assert " ".join(f"Cause retenue à tort : {room.decoy.text}".split()) in sam


def test_a_reopened_round_is_counted_once(room):
    close_rounds(room.game)
    before = read(room, "reports:understanding")
    reopen_round(room.game.pk, 1)
    assert room.wrong_model not in read(room, "reports:understanding")
    close_rounds(room.game)
    assert read(room, "reports:understanding") == before


def test_queries_grow_with_neither_pupils_nor_rounds(room):
    def counts():
        reference = room.reference("ROY Sam")
        pages = [("understanding",), ("notion", room.concept), ("marks",), ("register",)]
        for name, *arguments in (*pages, ("trail", reference), ("documents",)):
            with CaptureQueriesContext(connection) as queries:
                read(room, f"reports:{name}", *arguments)
            yield len(queries)

    close_rounds(room.game)
    few = list(counts())
    seats = [new_seat(room.game, f"Élève {number}") for number in range(4)]
    room.game.seats.update(status="active", team=room.lea.team)
    answer_at_random([room.sam, *seats], seed=1)
    close_rounds(room.game)
    assert list(counts()) == few
