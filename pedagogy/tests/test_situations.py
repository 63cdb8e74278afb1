"""Every trade's situations, posed on games that are really played."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from statistics import fmean

import pytest
from pydantic import ValidationError

from arena.scenarios.contract import Options
from arena.scenarios.formulas import Scope, UnknownError
from arena.scenarios.nova.manifest import MANIFEST
from arena.scenarios.situations import Situation, drawn_situations
from common.numbers import parse_number
from pedagogy.cards import concepts, decision_models
from pedagogy.grades.scoring import Answer, score
from pedagogy.situations.questions import Posed, choose, pose, worded
from pedagogy.situations.versions import Version, draw_version, trial_values
from pedagogy.tests.simulated_games import (
    GROUP,
    GROUP_CONCEPTS,
    OTHER_TRADES,
    TRADES,
    assert_well_set,
    cases,
    cases_by_wording,
    games_of,
    play,
    situations_in,
    texts,
    wordings_of,
)

each_situation = pytest.mark.parametrize(("trade", "key"), situations_in())
each_of_novas = pytest.mark.parametrize(("trade", "key"), situations_in("nova", GROUP))


def all_wordings(trade):
    return [each for wordings in wordings_of(trade).values() for each in wordings]


def test_nova_offers_every_model_and_detects_ten_situations():
    wordings = all_wordings("nova")
    needs = [need for each in wordings for need in each.needs]
    offered = {key for need in needs for keys in need.models.values() for key in keys}
    assert offered == set(decision_models())
    assert sum(not first.round for first, *_ in wordings_of("nova").values()) >= 10


@pytest.mark.parametrize("trade", TRADES)
def test_its_own_cards_are_reached_and_have_an_example_on_the_company(trade):
    reached = {key for each in all_wordings(trade) for key in each.concepts}
    assert len(reached & OTHER_TRADES) >= 2
    known = next(turn.known for turn in games_of(trade)[0].turns if turn.number == 3)
    for key in reached & OTHER_TRADES:
        assert_well_set(concepts()[key].example_for(known))


def test_nova_groups_cards_are_reached_and_have_an_example_on_the_company():
    assert {key for each in all_wordings(GROUP) for key in each.concepts} > GROUP_CONCEPTS
    for card in (concepts()[key] for key in GROUP_CONCEPTS):
        examples = (card.example_for(turn.known) for turn in games_of(GROUP)[-1].turns)
        assert_well_set(next(filter(None, examples)), card.example, *card.method, *card.mistakes)


@each_situation
def test_every_text_renders_wherever_the_situation_is_due(trade, key):
    assert all(cases_by_wording(trade, key))
    for *_, posed in cases(trade, key):
        assert_well_set(*texts(posed.model_dump()))
        assert len(set(posed.hints)) == len(set(posed.question.causes)) == 5
        assert set(posed.concepts) <= set(concepts())


def renders(scopes, condition, formula, *templates):
    for scope in scopes:
        with suppress(UnknownError):
            scope.value(formula)
            if all(map(scope.text, templates)) and scope.holds(condition):
                return True
    return False


@each_of_novas
def test_every_cause_need_and_figure_has_a_meaning_for_some_team(trade, key):
    """One that names an unknown fact is left out in silence, so a typo would go unseen."""
    for found in cases_by_wording(trade, key):
        situation = found[0].situation
        scopes = [Scope(case.turn.known, situation.let | case.version.values) for case in found]
        for cause in situation.causes:
            assert renders(scopes, cause.when, cause.true_if, cause.text, cause.why), cause
        for need in situation.needs:
            reasons = texts(need.models)
            assert renders(scopes, need.when, "True", need.question, need.hint, *reasons), need
        for figure in situation.figures:
            drawn = {name: values[-1] for name, values in figure.vary.items()}
            given = (scope.given(drawn | {"answer": figure.answer}) for scope in scopes)
            assert renders(given, figure.when, "answer", figure.question, figure.working), figure


@each_of_novas
def test_a_team_that_the_script_missed_is_told_the_variant(trade, key):
    for first, *_ in cases_by_wording(trade, key):
        situation, facts = first.situation, first.turn.known
        scope = Scope(facts, situation.let | first.version.values)
        for when, telling in ("True", situation), ("False", situation.otherwise):
            if situation.otherwise:
                forced = situation.model_copy(update={"when": when})
                posed = worded(key, forced, facts, first.version)
                assert posed.question.title == scope.text(telling.title)
                assert_well_set(*texts(posed.model_dump()))


def test_what_is_known_before_a_round_owes_nothing_to_its_draws():
    first, second = (play(Options(6), seed, ()).turns for seed in (1, 2))
    assert first[0].known == second[0].known
    assert first[-1].known != second[-1].known


@each_situation
def test_ticking_everything_earns_nothing_and_the_solution_earns_all(trade, key):
    for *_, situation, version, posed in cases(trade, key):
        solution, best = posed.solution, situation.needs[version.need_place].best_model
        right = [index for index, cause in enumerate(solution.causes) if cause.is_true]
        typed = parse_number(re.sub(r"[^\d,−]", "", solution.figure_text))
        assert score(solution, Answer(range(5), None, 0)).total == 0
        assert score(solution, Answer(right, best, typed)).total == 1


def test_neither_length_nor_position_gives_a_cause_away():
    """`calibrate --only wording` measures each trade's own words."""
    keys = wordings_of("nova")
    hands = [case.posed.solution.causes for key in keys for case in cases("nova", key)]
    chance = fmean(cause.is_true for hand in hands for cause in hand)
    for place in (0, -1):
        by_length = (sorted(hand, key=lambda cause: len(cause.text)) for hand in hands)
        assert abs(fmean(hand[place].is_true for hand in by_length) - chance) < 0.1
        assert abs(fmean(hand[place].is_true for hand in hands) - chance) < 0.05


@each_of_novas
def test_a_teammate_is_no_answer_key(trade, key):
    first = cases(trade, key)[0]
    versions = [draw_version(key, first.situation, first.turn.known, seed) for seed in range(20)]
    assert len({version.figure for version in versions}) >= 4
    assert len({version.causes for version in versions}) >= 14
    assert len({[m.relevance for m in each.models].index("best") for each in versions}) >= 3


@each_of_novas
def test_the_figure_is_not_one_that_a_page_shows(trade, key):
    def is_shown(case):
        shown = [value for value in case.turn.known.values() if not isinstance(value, str)]
        scale = {"€": 100, "%": 0.01}.get(case.posed.question.figure_unit, 1)
        return any(abs(value - case.version.figure * scale) < 1e-6 for value in shown)

    assert fmean(map(is_shown, cases(trade, key))) < 0.1


@pytest.mark.parametrize("trade", ["nova", *TRADES, GROUP])
def test_a_team_meets_the_script_first_and_nothing_twice(trade):
    for seed, game in enumerate(games_of(trade)[::2]):
        situations, met = drawn_situations(game.rules.situations, seed), defaultdict(list)
        for turn in game.turns:
            keys = choose(situations, turn.known, turn.number, met[turn.key])
            assert len(keys) <= 2
            assert not set(keys) & set(met[turn.key])
            if turn.number <= len(game.rules.economy.story):
                assert [situations[key].round for key in keys] in (
                    [turn.number],
                    [turn.number, None],
                )
            met[turn.key] += keys
        assert trade != "nova" or "selling_at_a_loss" in met["dumper"]


def test_a_frozen_game_poses_the_same_whatever_the_order_of_its_json():
    frozen = json.loads(json.dumps(MANIFEST.parameters(), sort_keys=True))
    rules = {level: MANIFEST.rules(frozen, Options(level)) for level in range(1, 7)}
    for key in wordings_of("nova"):
        game, turn, _, version, posed = cases("nova", key)[0]
        assert pose(key, rules[game.rules.setup.level].situations[key], turn.known, 0) == posed
        assert Posed.model_validate_json(posed.model_dump_json()) == posed
        assert Version.model_validate_json(version.model_dump_json()) == version


def test_which_causes_are_true_and_which_model_fits_turn_on_the_pupils_draw():
    _, turn, situation, *_ = cases("nova", "price_war")[0]
    versions = [draw_version("price_war", situation, turn.known, seed) for seed in range(40)]
    met = {cause for version in versions for cause in version.causes}
    assert len(met) == 2 * len(situation.causes)
    for version in versions[:12]:
        posed = worded("price_war", situation, turn.known, version)
        (best,) = (model for model in posed.solution.models if model.relevance == "best")
        assert best.name.split()[-1] in posed.hints[3]
    assert len({version.need_place for version in versions}) == 4


def test_a_situation_that_a_team_was_given_can_be_posed_to_its_unluckiest_pupil():
    _, turn, situation, *_ = cases("nova", "price_war")[0]
    rare = situation.model_copy(update={"vary": situation.vary | {"lot": [*map(str, range(50))]}})
    lucky = next(trial_values(rare))["lot"]
    rare = rare.model_copy(update={"sensible": f"lot == {lucky}"})
    assert {draw_version("", rare, turn.known, seed).values["lot"] for seed in range(8)} == {lucky}


@pytest.mark.parametrize(
    "change",
    [
        {"otherwise": None},
        {"hints": ["Un seul."]},
        {"storey": ""},
        {"when": "a >"},
        {"from_level": 3},
        {"other_needs": [{"question": "?", "hint": "!", "models": {"best": {"npv": "."}}}]},
    ],
)
def test_a_faulty_situation_is_refused(change):
    with pytest.raises(ValidationError):
        Situation.model_validate(wordings_of("nova")["price_war"][0].model_dump() | change)
