"""NOVA's situations, posed on games that are really played."""

import json
import re
from collections import defaultdict
from statistics import fmean

import pytest
from pydantic import ValidationError

from arena.scenarios.contract import Options
from arena.scenarios.formulas import Scope, UnknownError
from arena.scenarios.nova.manifest import MANIFEST
from arena.scenarios.situations import Situation
from common.numbers import parse_number
from pedagogy.cards import concepts, decision_models
from pedagogy.grades.scoring import Answer, score
from pedagogy.situations.questions import Posed, choose, pose
from pedagogy.tests.simulated_games import (
    OTHER_TRADES,
    SETTINGS,
    SITUATIONS,
    assert_well_set,
    cases,
    play,
)


def texts(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [text for item in value for text in texts(item)]
    return [value] if isinstance(value, str) and value else []


def test_each_round_has_its_script_and_ten_more_can_be_detected():
    rounds = [situation.round for situation in SITUATIONS.values()]
    assert sorted(filter(None, rounds)) == [1, 2, 3, 4, 5, 6]
    assert rounds.count(None) >= 10


def test_every_concept_is_reached_and_every_model_offered():
    reached = {key for found in cases().values() for key in found[0].posed.concepts}
    offered = {key for each in SITUATIONS.values() for keys in each.models.values() for key in keys}
    assert reached == set(concepts()) - OTHER_TRADES
    assert offered == set(decision_models())


@pytest.mark.parametrize("key", SITUATIONS)
def test_every_text_renders_wherever_the_situation_is_due(key):
    assert cases()[key]
    for *_, posed in cases()[key]:
        assert_well_set(*texts(posed.model_dump()))
        assert len(set(posed.hints)) == len(set(posed.question.causes)) == 5


@pytest.mark.parametrize("key", SITUATIONS)
def test_every_cause_and_figure_has_a_meaning_for_some_team(key):
    """One that names an unknown fact is left out in silence, so a typo would go unseen."""
    situation = SITUATIONS[key]
    scopes = [Scope(case.turn.known, situation.let) for case in cases()[key]]

    def renders(scope, condition, formula, *templates):
        try:
            scope.value(formula)
            return all(map(scope.text, templates)) and scope.holds(condition)
        except UnknownError:
            return False

    for cause in situation.causes:
        assert any(renders(s, cause.when, cause.true_if, cause.text, cause.why) for s in scopes), (
            cause
        )
    for figure in situation.figures:
        drawn = {name: values[-1] for name, values in figure.vary.items()}
        given = (scope.given(drawn | {"answer": figure.answer}) for scope in scopes)
        assert any(
            renders(s, figure.when, "answer", figure.question, figure.working) for s in given
        )


@pytest.mark.parametrize("key", [key for key, each in SITUATIONS.items() if each.round])
def test_a_team_that_the_script_missed_is_told_the_variant(key):
    situation, facts = SITUATIONS[key], cases()[key][0].turn.known
    told = [
        pose(key, situation.model_copy(update={"when": when}), facts, 1)
        for when in ("True", "False")
    ]
    assert [posed.question.title[:8] for posed in told] == [
        situation.title[:8],
        situation.otherwise.title[:8],
    ]
    assert_well_set(*texts([posed.model_dump() for posed in told]))


def test_what_is_known_before_a_round_owes_nothing_to_its_draws():
    first, second = (play(Options(6), seed, ()).turns for seed in (1, 2))
    assert first[0].known == second[0].known
    assert first[-1].known != second[-1].known


@pytest.mark.parametrize("key", SITUATIONS)
def test_ticking_everything_earns_nothing_and_the_solution_earns_all(key):
    for *_, posed in cases()[key]:
        solution = posed.solution
        right = [index for index, cause in enumerate(solution.causes) if cause.is_true]
        typed = parse_number(re.sub(r"[^\d,−]", "", solution.figure_text))
        assert score(solution, Answer(range(5), None, 0)).total == 0
        assert score(solution, Answer(right, SITUATIONS[key].best_model, typed)).total == 1


@pytest.mark.parametrize("key", SITUATIONS)
def test_neither_length_nor_position_gives_a_cause_away(key):
    turns = [case.turn for case in cases()[key]]
    hands = [case.posed.solution.causes for case in cases()[key]]
    for seed in range(len(hands), 200):
        hands.append(
            pose(key, SITUATIONS[key], turns[seed % len(turns)].known, seed).solution.causes
        )
    chance = fmean(cause.is_true for hand in hands for cause in hand)
    for place in (0, -1):
        by_length = (sorted(hand, key=lambda cause: len(cause.text)) for hand in hands)
        assert abs(fmean(hand[place].is_true for hand in by_length) - chance) < 0.3
        assert abs(fmean(hand[place].is_true for hand in hands) - chance) < 0.15


@pytest.mark.parametrize("key", SITUATIONS)
def test_a_teammate_is_no_answer_key(key):
    facts = cases()[key][0].turn.known
    versions = [pose(key, SITUATIONS[key], facts, seed) for seed in range(30)]
    assert len({posed.solution.figure for posed in versions}) >= 4
    assert len({posed.question.causes for posed in versions}) >= 20
    places = {[m.relevance for m in posed.solution.models].index("best") for posed in versions}
    assert places == {0, 1, 2, 3}


@pytest.mark.parametrize("key", SITUATIONS)
def test_the_figure_is_not_one_that_a_page_shows(key):
    def is_shown(game, turn, posed):
        shown = [value for value in turn.known.values() if not isinstance(value, str)]
        scale = {"€": 100, "%": 0.01}.get(posed.question.figure_unit, 1)
        return any(abs(value - posed.solution.figure * scale) < 1e-6 for value in shown)

    assert fmean(is_shown(*case) for case in cases()[key]) < 0.1


@pytest.mark.parametrize("options", SETTINGS[::2], ids=str)
def test_a_team_meets_the_script_first_and_nothing_twice(options):
    met = defaultdict(list)
    for turn in play(options).turns:
        keys = choose(SITUATIONS, turn.known, turn.number, met[turn.key])
        assert len(keys) <= 2
        assert not set(keys) & set(met[turn.key])
        if turn.number <= 6:
            assert SITUATIONS[keys[0]].round == turn.number
        met[turn.key] += keys
    assert "selling_at_a_loss" in met["dumper"]


def test_a_frozen_game_poses_the_same_whatever_the_order_of_its_json():
    frozen = json.loads(json.dumps(MANIFEST.parameters(), sort_keys=True))
    situations = MANIFEST.rules(frozen, Options()).situations
    for key, found in cases().items():
        _, turn, posed = found[0]
        assert pose(key, situations[key], turn.known, 0) == posed
        assert Posed.model_validate(json.loads(posed.model_dump_json())) == posed


@pytest.mark.parametrize(
    "change", [{"otherwise": None}, {"hints": ["Un seul."]}, {"storey": ""}, {"when": "a >"}]
)
def test_a_faulty_situation_is_refused(change):
    with pytest.raises(ValidationError):
        Situation.model_validate(SITUATIONS["first_price"].model_dump() | change)
