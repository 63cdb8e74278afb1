"""No situation says anything false of its team, whatever the team's strategy."""

import pytest

from pedagogy.tests.oracles import CAUSES, GIVEN, STORIES
from pedagogy.tests.simulated_games import SITUATIONS, WIDE, cases
from pedagogy.tests.witness import Witness, numbers_in

# Some oracles play the round again, so each meets a bounded sample of true and of false claims.
SAMPLE = 10**6 if WIDE else 4


def matching(oracles, text):
    return [(piece, oracle) for piece, oracle in oracles.items() if piece in text]


def witnesses(key):
    for game, turn, posed in cases()[key]:
        yield Witness(game, turn, posed.question), posed


@pytest.mark.parametrize("key", SITUATIONS)
def test_every_cause_that_depends_on_the_team_has_an_oracle(key):
    pieces = [piece.replace("\u00a0", " ") for piece in CAUSES[key]]
    texts = {cause.text: cause.true_if for cause in SITUATIONS[key].causes}
    unchecked = [text for text in texts if not any(piece in text for piece in pieces)]
    assert [text for text in unchecked if texts[text] not in ("True", "False")] == []
    assert [piece for piece in pieces if sum(piece in text for text in texts) != 1] == []


@pytest.mark.parametrize("key", SITUATIONS)
def test_each_story_happened_and_its_figures_are_those_of_the_books(key):
    wrong = set()
    for witness, posed in witnesses(key):
        ((title, oracle),) = matching(STORIES, posed.question.title)
        if not oracle(witness):
            wrong.add((title, witness.turn.key, witness.turn.number))
        for label, text in posed.question.given:
            for piece, oracle in matching(GIVEN, label):
                real = oracle(witness)
                # Rounded to the euro, or else to the cent or the unit.
                slack = 50 if "€" in text and "," not in text else 1.01
                expected = list(real) if isinstance(real, tuple) else [real]
                if numbers_in(text) != pytest.approx(expected, abs=slack):
                    wrong.add((piece, text, real))
    assert not wrong, wrong


@pytest.mark.parametrize("key", SITUATIONS)
def test_each_cause_is_as_true_as_the_correction_says(key):
    claims = {}
    for witness, posed in witnesses(key):
        for cause in posed.solution.causes:
            for piece, _ in matching(CAUSES[key], cause.text):
                claims.setdefault((piece, cause.is_true), []).append(witness)
    wrong = [
        (piece, is_true, witness.turn.key, witness.turn.number, witness.game.rules.setup.level)
        for (piece, is_true), teams in claims.items()
        for witness in teams[:: max(1, len(teams) // SAMPLE)]
        if bool(CAUSES[key][piece](witness)) != is_true
    ]
    assert claims
    assert not wrong, wrong
