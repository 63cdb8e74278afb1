"""No situation says anything false of its team, whatever the team's strategy."""

import re

import pytest

from arena.scenarios.formulas import Scope
from arena.scenarios.registry import installed_scenarios
from arena.words.notices import WORDINGS
from pedagogy.cards import concepts, decision_models
from pedagogy.coach.built_in import Setting, answer
from pedagogy.coach.reading import topics
from pedagogy.debrief.explanation import debrief
from pedagogy.debrief.game_story import game_story
from pedagogy.tests.oracles import CAUSES, CYCLE, GIVEN, STORIES
from pedagogy.tests.simulated_games import SITUATIONS, WIDE, cases
from pedagogy.tests.trade_witness import TradeWitness
from pedagogy.tests.witness import STABLE, Witness, given_keys, numbers_in

# Some oracles play the round again, so each meets a bounded sample of true and of false claims.
SAMPLE = 10**6 if WIDE else 4


def witnesses(key):
    for game, turn, posed in cases()[key]:
        yield Witness(game, turn, posed), posed


@pytest.mark.parametrize("key", SITUATIONS)
def test_every_cause_that_depends_on_the_team_has_an_oracle(key):
    causes = {cause.key: cause.true_if for cause in SITUATIONS[key].causes}
    variable = {name for name, formula in causes.items() if formula not in ("True", "False")}
    assert variable <= CAUSES[key].keys() <= causes.keys()


def test_every_figure_that_has_an_oracle_is_shown_somewhere():
    assert GIVEN.keys() <= {name for key in SITUATIONS for name in given_keys(key)}


@pytest.mark.parametrize("key", SITUATIONS)
def test_each_story_happened_and_its_figures_are_those_of_the_books(key):
    wrong = set()
    for witness, posed in witnesses(key):
        is_main_story = posed.question.title == Scope({}).text(SITUATIONS[key].title)
        story = key if is_main_story else f"{key}.otherwise"
        if not STORIES[story](witness):
            wrong.add((story, witness.turn.key, witness.turn.number))
        for name in witness.given.keys() & GIVEN.keys():
            text, real = witness.given[name], GIVEN[name](witness)
            # Rounded to the euro, or else to the cent or the unit.
            slack = 51 if "€" in text and "," not in text else 1.01
            expected = list(real) if isinstance(real, tuple) else [real]
            if numbers_in(text) != pytest.approx(expected, abs=slack):
                wrong.add((name, text, real))
    assert not wrong, wrong


@pytest.mark.parametrize("key", SITUATIONS)
def test_each_cause_is_as_true_as_the_correction_says(key):
    claims = {}
    for witness, posed in witnesses(key):
        for cause in posed.solution.causes:
            if cause.key in CAUSES[key]:
                claims.setdefault((cause.key, cause.is_true), []).append(witness)
    wrong = [
        (cause, is_true, witness.turn.key, witness.turn.number, witness.game.rules.setup.level)
        for (cause, is_true), teams in claims.items()
        for witness in teams[:: max(1, len(teams) // SAMPLE)]
        if bool(CAUSES[key][cause](witness)) != is_true
    ]
    assert claims
    assert not wrong, wrong


def rescued(key):
    """The teams, among those that meet a situation, whose last round needed the bank."""
    found = [(w, posed) for w, posed in witnesses(key) if any(w.last.rescue())]
    assert found
    return found


def quotes(text, *amounts):
    written = numbers_in(text)
    return all(pytest.approx(amount, abs=55) in written for amount in amounts)


def test_the_cash_crunch_is_told_before_the_bank_steps_in():
    forced = 0
    for game, turn, posed in cases()["cash_crunch"]:
        plan = TradeWitness(game, turn, posed).plan
        moves = plan.unaided.moved("5"), plan.unaided.moved(CYCLE), -plan.unaided.moved(STABLE)
        assert quotes(posed.solution.correction, *moves, *filter(None, plan.rescue()))
        forced += game.rules.setup.level == 1 and plan.rescue()[0] > 0
    assert forced


@pytest.mark.parametrize("key", ["bank_steps_in", "profit_without_cash"])
def test_a_correction_shows_the_shortfall_that_the_rescue_hid(key):
    for witness, posed in rescued(key):
        told, unaided = f"{posed.question.story} {posed.solution.correction}", witness.last.unaided
        assert quotes(told, unaided.after("5"), unaided.moved(CYCLE))


def test_so_does_the_card_on_working_capital():
    for witness, _ in rescued("bank_steps_in"):
        example = decision_models()["frng_bfr"].example_for(witness.turn.known)
        assert quotes(example, witness.last.unaided.moved("5"))


def test_so_do_the_debrief_the_story_of_the_game_and_the_coach():
    witness, _ = rescued("bank_steps_in")[0]
    close, known = witness.last, witness.turn.known
    told = debrief(witness.game.rules, close.played, None, close.key)
    (chapter,) = game_story([(close.report.facts, told)]).chapters
    assert quotes(" ".join(told.happened), sum(close.rescue()))
    assert quotes(chapter.sentence, sum(close.rescue()))
    assert quotes(
        answer("Et la trésorerie ?", Setting(told, known)).facts, close.unaided.moved("5")
    )


def test_terms_are_those_of_a_management_course():
    """A rescue is a loan and no court procedure, and a variable cost is not all that a unit costs.
    A taux de marque is a reseller's."""
    scenarios = {key: str(each.parameters()) for key, each in installed_scenarios().items()}
    cards = str([*concepts().values(), *decision_models().values()])
    for text in *scenarios.values(), cards, str(WORDINGS), str(topics()):
        assert not re.search(r"(?i)redressement|coût(e|é|ent)[^.]{0,30} à fabriquer\b", text)
    assert [key for key, text in scenarios.items() if "taux de marque" in text] == ["shop"]
    facts = {"trade": "making", "revenue": 100_000, "contribution": 36_000}
    assert "revendeur" in concepts()["markup"].example_for(facts)
    facts = {"trade": "resale", "revenue": 5000, "goods_cost": 3000}
    assert numbers_in(concepts()["markup"].example_for(facts)) == pytest.approx(
        [3000, 5000, 0.667, 0.4]
    )
