"""A game plays its level's wording, and one of each round's scripts."""

import copy
from collections import Counter

import pytest

from arena.games.rounds.undoing import end_practice, reopen_round
from arena.scenarios.contract import Options
from arena.scenarios.nova.manifest import MANIFEST
from arena.scenarios.situations import drawn_situations, read_situations
from arena.scenarios.translations import as_written
from arena.tests.classroom import close_rounds, new_game, new_seat, staff_browser, url
from dashboard.reports.marks import MarkBook
from pedagogy.situations.attempts import count_unanswered
from pedagogy.situations.drawing import scripts_of
from pedagogy.tests.pupils import answer_well, open_attempts

SCRIPTS = ("heads", "tails")


def two_scripts_a_round():
    """In rounds 2 and 3, with no other situation."""
    scenario = copy.deepcopy(as_written(MANIFEST.parameters()))
    model = scenario["situations"]["price_war"]
    scenario["situations"] = {
        f"{name}_{number}": model | {"script": "", "round": number}
        for name in SCRIPTS
        for number in (2, 3)
    }
    return scenario


def drawing_game(**design):
    return new_game(parameters=two_scripts_a_round(), **{"teacher_options": {}} | design)


def test_each_round_is_a_fair_draw_that_tells_nothing_of_the_next():
    situations = MANIFEST.rules(two_scripts_a_round(), Options()).situations
    games = Counter(tuple(sorted(drawn_situations(situations, seed))) for seed in range(800))
    assert {tuple(sorted(key[-1] for key in game)) for game in games} == {("2", "3")}
    assert len(games) == 4 and min(games.values()) > 160
    for seed in range(10):
        assert "tails_3" in drawn_situations(situations, seed, chosen=["tails_3"])


@pytest.mark.django_db
def test_the_whole_class_is_asked_and_marked_on_the_drawn_script_alone():
    game = drawing_game()
    seats = [new_seat(game, name) for name in ("Léa", "Sam")]
    assert seats[0].team != seats[1].team
    (drawn,) = scripts_of(game, 2)
    listed = staff_browser(game.teacher).get(url("teacher:situations", game)).text
    assert [name for name in SCRIPTS if f"{name}_2" in listed] == [drawn[:-2]]
    close_rounds(game)
    for seat in seats:
        seat.game.refresh_from_db()
        assert count_unanswered(game, seat) == 1
        assert [each.key for each in open_attempts(seat)] == [drawn]
    answer_well(seats[0])
    close_rounds(game)
    reopen_round(game.pk, 2)
    close_rounds(game)
    book = MarkBook(game)
    assert book.scripted == {drawn: 2}
    assert [mark.situations for mark in book.marks] == [20, 0]
    assert not any(each.spared for seat in seats for each in seat.participations.all())


@pytest.mark.django_db
def test_what_a_teacher_read_during_practice_is_what_the_class_then_plays():
    game = drawing_game(practice=True, seed="0123456789abcdef" * 2)
    new_seat(game, "Léa")
    before = [scripts_of(game, number) for number in (2, 3)]
    end_practice(game.pk)
    game.refresh_from_db()
    assert [scripts_of(game, number) for number in (2, 3)] == before
    assert game.secret_seed[24:] == "89abcdef" and game.secret_seed[:16] != "0123456789abcdef"


def test_each_level_gets_its_own_wording_under_the_same_key():
    rules = [MANIFEST.rules(MANIFEST.parameters(), Options(level)) for level in range(1, 7)]
    wordings = [each.situations["price_war"] for each in rules]
    assert [each.from_level for each in wordings] == [1, 1, 3, 3, 5, 5]
    assert len({each.correction for each in wordings}) == 3
    assert len({each.story for each in wordings}) == 1
    assert wordings[4].let.keys() > wordings[2].let.keys() > wordings[0].let.keys()


@pytest.mark.parametrize(
    ("rules", "texts", "refusal"),
    [
        ("[level_3]", "", "does not say its `levels`"),
        ("levels = [1, 6]", "[causes.stray]", "no rule for stray"),
        ("levels = [1, 6]", "[level_3]", "level_3 has no rule"),
    ],
)
def test_a_slip_in_a_scripts_files_is_named(tmp_path, rules, texts, refusal):
    (tmp_path / "case.toml").write_text(rules)
    (tmp_path / "case.fr.toml").write_text(texts)
    with pytest.raises(ValueError, match=refusal):
        read_situations(tmp_path)
