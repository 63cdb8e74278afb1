"""No situation of the three trades says anything false of its team, whatever the team decided."""

from functools import cache
from statistics import fmean
from types import SimpleNamespace

import pytest

from arena.scenarios.formulas import Scope
from pedagogy.cards import concepts
from pedagogy.situations.questions import choose, pose
from pedagogy.tests.simulated_games import (
    OTHER_TRADES,
    TRADES,
    WIDE,
    assert_well_set,
    cases,
    games_of,
    situations_of,
)
from pedagogy.tests.test_situations import texts
from pedagogy.tests.trade_oracles import ORACLES
from pedagogy.tests.trade_witness import TradeWitness
from pedagogy.tests.witness import NUMBER, numbers_in

SCALES = {"€": 100, "%": 0.01}
each_situation = pytest.mark.parametrize(
    ("trade", "key"), [(trade, key) for trade in TRADES for key in situations_of(trade)]
)


def readings(text):
    """Each figure, as exact as it is written."""
    for each in NUMBER.findall(text):
        decimals = len(each.rstrip("\u00a0€%").partition(",")[2]) or (each[-1] == "%")
        slack = 0.501 * 10**-decimals * SCALES.get(each[-1], 1) + (each[-1] == "€")
        yield pytest.approx(numbers_in(each)[0], abs=slack)


@cache
def witnesses(trade, key):
    assert cases(trade)[key]
    return [(TradeWitness(g, turn, posed), posed) for g, turn, posed in cases(trade)[key]]


@pytest.mark.parametrize("trade", TRADES)
def test_every_team_meets_each_rounds_situation_first(trade):
    situations = situations_of(trade)
    for game in games_of(trade):
        for turn in (each for each in game.turns if each.number <= 6):
            assert situations[choose(situations, turn.known, turn.number)[0]].round == turn.number


@pytest.mark.parametrize("trade", TRADES)
def test_its_own_cards_are_reached_and_have_an_example_on_the_company(trade):
    reached = {key for each in situations_of(trade).values() for key in each.concepts}
    assert reached <= set(concepts())
    assert len(reached & OTHER_TRADES) >= 2
    known = next(turn.known for turn in games_of(trade)[0].turns if turn.number == 3)
    for key in reached & OTHER_TRADES:
        assert_well_set(concepts()[key].example_for(known))


@each_situation
def test_the_story_happened_and_its_figures_are_those_of_the_books(trade, key):
    oracle, situation = ORACLES[trade][key], situations_of(trade)[key]
    for witness, posed in witnesses(trade, key):
        question, who = posed.question, (witness.turn.key, witness.turn.number)
        assert_well_set(*texts(posed.model_dump()))
        assert len(set(posed.hints)) == len(set(question.causes)) == 5
        is_main_story = question.title == Scope({}).text(situation.title)
        assert is_main_story == bool(oracle.happened(witness)), who
        given = list(oracle.given(witness).values())
        assert given == [each for _, text in question.given for each in readings(text)], who
        true = [*given, *oracle.told(witness)]
        for quoted in readings(f"{question.story} {posed.solution.correction}"):
            assert quoted in true, (who, question.story, posed.solution.correction)


@each_situation
def test_each_cause_is_as_true_as_the_correction_says(trade, key):
    oracles, situation = ORACLES[trade][key].causes, situations_of(trade)[key]
    variable = {each.key for each in situation.causes if each.true_if not in ("True", "False")}
    assert variable <= oracles.keys() <= {each.key for each in situation.causes}
    met = set()
    for witness, posed in witnesses(trade, key):
        for cause in (each for each in posed.solution.causes if each.key in oracles):
            met.add(cause.key)
            assert bool(oracles[cause.key](witness)) == cause.is_true, (cause.key, witness.turn.key)
    assert met


@each_situation
@pytest.mark.skipif(not WIDE, reason="It poses each situation 200 times")
def test_length_gives_no_cause_away(trade, key):
    known = [case.turn.known for case in cases(trade)[key]]
    versions = (pose(key, situations_of(trade)[key], known[n % len(known)], n) for n in range(200))
    hands = [sorted(each.solution.causes, key=lambda cause: len(cause.text)) for each in versions]
    chance = fmean(cause.is_true for hand in hands for cause in hand)
    for place in 0, -1:
        assert abs(fmean(hand[place].is_true for hand in hands) - chance) < 0.3


@each_situation
def test_the_answer_follows_from_the_figures_on_the_page(trade, key):
    oracle, met = ORACLES[trade][key], set()
    for witness, first in witnesses(trade, key):
        shown = [each for _, text in first.question.given for each in numbers_in(text)]
        page = SimpleNamespace(**dict(zip(oracle.given(witness), shown, strict=True)))
        second = pose(key, situations_of(trade)[key], witness.turn.known, "second")
        for posed in first, second:
            question, solution = posed.question.figure_question, posed.solution
            met.add(figure := posed.question.figure_key)
            answer = oracle.answers[figure](page, *numbers_in(question))
            typed = answer / SCALES.get(posed.question.figure_unit, 1)
            assert typed == pytest.approx(solution.figure, abs=solution.tolerance), question
    assert met == set(oracle.answers)
