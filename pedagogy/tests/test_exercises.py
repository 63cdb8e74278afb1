import re
from collections import Counter, defaultdict
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import get_args

import pytest

from arena.engine.accounting.ledger import replay_entries
from arena.engine.accounting.statements import FIGURES, Accounts
from arena.scenarios.exercises import ExerciseKey
from pedagogy.exercises.books import RoundBooks
from pedagogy.exercises.catalogue import MAKERS, make_exercise
from pedagogy.exercises.marking import credit, right_reply
from pedagogy.exercises.records import Exercise
from pedagogy.exercises.words.sentences import METHODS, TASKS
from pedagogy.exercises.words.titles import TITLES
from pedagogy.exercises.words.wording import key_of, statement_of
from pedagogy.tests.exercise_oracles import Journal
from pedagogy.tests.simulated_games import GROUP, TRADES, WIDE, games_of

SCENARIOS = ("nova", *TRADES)
STRIDE = 1 if WIDE else 23  # Prime, so that it meets every player and every round.


@cache
def closes(scenario):
    """Each with its player, its books, and what an oracle needs."""
    found = []
    for game in games_of(scenario):
        posted = defaultdict(lambda game=game: list(game.rules.opening().entries))
        rate = game.rules.economy.tax.vat_rate
        for turn in game.turns:
            earlier, entries = posted[turn.key], turn.report.entries
            found.append((turn.key, turn.number, earlier, entries, turn.report.facts["sold"], rate))
            posted[turn.key] = [*earlier, *entries]
    return [(player, books_from(*rest), rest[1:]) for player, *rest in found[::STRIDE]]


def books_from(number, earlier, entries, sold, rate):
    books = replay_entries(replay_entries({}, earlier).balances, entries)
    declared = next((dict(each.lines) for each in entries if each.label == "vat_return"), {})
    return RoundBooks(number, Accounts(books.movements, books.balances), declared, sold, rate)


@cache
def sound_books(scenario):
    return [
        books
        for player, books, _ in closes(scenario)
        if player in games_of(scenario)[0].rules.economy.bots
    ]


def test_every_exercise_has_its_maker_and_its_words():
    assert set(get_args(ExerciseKey)) == set(MAKERS) == set(TITLES) == set(TASKS) == set(METHODS)


@pytest.mark.parametrize("scenario", [*SCENARIOS, GROUP])
def test_every_answer_agrees_with_the_journal(scenario):
    checked = Counter()
    for place, (_, books, journal) in enumerate(closes(scenario)):
        for key in MAKERS:
            form = {"supposes": place % 3 > 0, "is_long": place % 3 < 2}
            if exercise := make_exercise(key, books, str(place), **form):
                Journal(*journal, exercise).check()
                assert credit(exercise, right_reply(exercise)) == 1
                assert statement_of(exercise).blanks
                for solved, blank in zip(key_of(exercise).blanks, exercise.blanks, strict=True):
                    assert_adds_up(solved.working, blank)
                checked[key] += 1
    assert set(checked) == set(MAKERS)


def assert_adds_up(working, blank):
    """The correction as it is printed, worked out again."""
    if working:
        plain = working.translate(str.maketrans("−×÷,", "-*/.")).replace("%", "/100")
        value = eval(re.sub(r"[^\d.+\-*/()]", "", plain))
        allowed = {"euros": 0.51, "count": 1}.get(blank.answer.unit, 1e-6)
        assert value == pytest.approx(blank.answer.value, abs=allowed), working


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_company_that_trades_can_be_asked_any_exercise(scenario):
    books = sound_books(scenario)
    for key in MAKERS:
        assert fmean(bool(make_exercise(key, each, "a")) for each in books) >= 0.8, key


@pytest.mark.parametrize("key", MAKERS)
def test_neither_a_teammate_nor_a_statement_has_the_answers(key):
    copied, ready_made = [], []
    for scenario in SCENARIOS:
        books = sound_books(scenario)[0]
        shown = [figure.amount(books.accounts) / 100 for figure in FIGURES.values()]
        versions = [make_exercise(key, books, str(pupil)) for pupil in range(8)]
        for own, other in combinations(versions, 2):
            copied.append(credit(own, right_reply(other)))
        for blank in (blank for each in versions for blank in each.blanks):
            is_exact = blank.tolerance == 2
            ready_made.append(is_exact and any(abs(n - blank.answer.value) <= 2 for n in shown))
    assert fmean(copied) <= 0.2 and fmean(ready_made) <= 0.05


def test_an_exercise_comes_back_from_storage_unchanged_and_holds_no_sentence():
    for key in MAKERS:
        exercise = make_exercise(key, sound_books("nova")[0], "a")
        stored = exercise.model_dump_json()
        assert " " not in stored
        assert key_of(Exercise.model_validate_json(stored)) == key_of(exercise)


def test_sorting_earns_a_third_and_only_beyond_chance():
    exercise = make_exercise("sort_charges", sound_books("nova")[0], "a")
    right = right_reply(exercise)
    picks = {name: value for name, value in right.items() if name.startswith("pick")}
    assert credit(exercise, {}) == 0
    assert credit(exercise, picks) == pytest.approx(1 / 3, abs=1e-4)
    assert credit(exercise, right | {name: 1 - n for name, n in picks.items()}) == 0.6667
    assert credit(exercise, right | {"blank_0": right["blank_0"] + 2}) == 1
    assert credit(exercise, right | {"blank_0": right["blank_0"] + 3}) == 0.6667


def test_a_point_needs_both_its_coordinates():
    exercise = make_exercise("chart_costs", sound_books("nova")[0], "a")
    assert credit(exercise, right_reply(exercise) | {"blank_1": 0}) == 0


def test_a_note_does_not_give_its_wrong_line_away():
    books = sound_books("nova")[0]
    for key in ("note_profit", "note_break_even", "note_cash"):
        notes = [make_exercise(key, books, str(pupil)) for pupil in range(30)]
        assert {note.picks[0].right for note in notes} == {0, 1, 2}
        assert len({tuple(statement_of(note).blanks) for note in notes}) == 1
