"""No situation says anything false of its team, whatever the team's strategy."""

import re
from collections import defaultdict
from functools import cache

import pytest

from arena.scenarios.formulas import Scope
from arena.scenarios.registry import installed_scenarios
from arena.words.notices import WORDINGS
from pedagogy.cards import concepts, decision_models
from pedagogy.coach.built_in import answer
from pedagogy.coach.setting import Setting
from pedagogy.coach.vocabulary import topics
from pedagogy.debrief.explanation import debrief
from pedagogy.debrief.game_story import game_story
from pedagogy.situations.questions import pose
from pedagogy.situations.versions import telling_of, trial_values
from pedagogy.tests.oracles import oracles_of
from pedagogy.tests.oracles.oracle import CYCLE
from pedagogy.tests.simulated_games import WIDE, cases, situations_in, wordings_of
from pedagogy.tests.trade_witness import TradeWitness
from pedagogy.tests.witness import NUMBER, STABLE, numbers_in

# An oracle that plays the round again meets a bounded sample of true and of false claims.
SAMPLE = 10**6 if WIDE else 4
SCALES = {"€": 100, "%": 0.01}
each_situation = pytest.mark.parametrize(("trade", "key"), situations_in())


@cache
def witnesses(trade, key):
    assert cases(trade, key)
    return [(TradeWitness(trade, case), case.posed) for case in cases(trade, key)]


def readings(text):
    """Each figure, as exact as it is written."""
    for each in NUMBER.findall(text):
        decimals = len(each.rstrip("\u00a0€%").partition(",")[2]) or (each[-1] == "%")
        slack = 0.501 * 10**-decimals * SCALES.get(each[-1], 1) + (each[-1] == "€")
        yield pytest.approx(numbers_in(each)[0], abs=slack)


def asked(check, witness, text):
    """With as many of the text's figures as it takes."""
    return bool(check(witness, *numbers_in(text)[: check.__code__.co_argcount - 1]))


def who(witness):
    return f"{witness.turn.key}, round {witness.turn.number}, level {witness.level}"


def drawn_lines(witness):
    situation, facts = witness.case.situation, witness.turn.known
    scopes = [Scope(facts, situation.let | values) for values in trial_values(situation)]
    return {
        key
        for key, (_, line) in zip(witness.given, situation.given, strict=True)
        if len({scope.text(line) for scope in scopes}) > 1
    }


@each_situation
def test_every_claim_has_an_oracle(trade, key):
    oracle, wordings = oracles_of(trade)[key], wordings_of(trade)[key]
    causes = [cause for each in wordings for cause in each.causes]
    variable = {cause.key for cause in causes if cause.true_if not in ("True", "False")}
    assert variable <= oracle.causes.keys() <= {cause.key for cause in causes}
    needs = {need.best_model for each in wordings for need in each.needs if need.when != "True"}
    assert needs == oracle.needs.keys()
    if oracle.answers is not None:
        assert oracle.answers.keys() == {each.key for one in wordings for each in one.figures}
    if oracle.told:
        seen = {each.case.situation.from_level: each for each, _ in witnesses(trade, key)}
        for witness in seen.values():
            assert witness.given.keys() - drawn_lines(witness) <= oracle.given.keys()


@each_situation
def test_the_story_happened_and_its_figures_are_those_of_the_books(trade, key):
    oracle = oracles_of(trade)[key]
    for witness, posed in witnesses(trade, key):
        situation = witness.case.situation
        if telling_of(situation, Scope(witness.turn.known, situation.let)) is situation:
            assert oracle.happened(witness), who(witness)
        else:
            is_told = oracle.otherwise or (lambda w: not oracle.happened(w))
            assert is_told(witness), who(witness)
        true = []
        for line, text in witness.given.items():
            real = oracle.given[line](witness) if line in oracle.given else (*numbers_in(text),)
            real = list(real) if isinstance(real, tuple) else [real]
            assert real == list(readings(text)), (line, who(witness))
            true += real
        if oracle.told:
            told = f"{posed.question.story} {posed.solution.correction}"
            true += oracle.told(witness)
            for quoted in readings(told):
                assert quoted in true, (who(witness), told)


@each_situation
def test_each_cause_and_need_is_as_true_as_the_correction_says(trade, key):
    oracle, claims = oracles_of(trade)[key], defaultdict(list)
    for witness, posed in witnesses(trade, key):
        for cause in (each for each in posed.solution.causes if each.key in oracle.causes):
            claims[cause.key, cause.is_true].append((witness, cause.text))
        need = witness.case.situation.needs[witness.case.version.need_place]
        if need.when != "True":
            assert asked(oracle.needs[need.best_model], witness, posed.question.model_question)
    assert claims
    for (name, is_true), made in claims.items():
        check = oracle.causes[name]
        step = max(1, len(made) // SAMPLE) if "had" in check.__code__.co_names else 1
        for witness, text in made[::step]:
            assert asked(check, witness, text) == is_true, (text, witness.given, who(witness))


@pytest.mark.parametrize(
    ("trade", "key"),
    [each for each in situations_in() if oracles_of(each.values[0])[each.values[1]].answers],
)
def test_the_answer_follows_from_the_figures_on_the_page(trade, key):
    answers, met = oracles_of(trade)[key].answers, set()

    def check(witness, posed):
        question, solution = posed.question, posed.solution
        met.add(question.figure_key)
        worked = answers[question.figure_key](witness.page, *numbers_in(question.figure_question))
        typed = worked / SCALES.get(question.figure_unit, 1)
        assert typed == pytest.approx(solution.figure, abs=solution.tolerance), question

    for witness, posed in witnesses(trade, key):
        check(witness, posed)
    for case in cases(trade, key):
        if met != answers.keys():  # A rare one gets a second chance.
            posed = pose(key, case.situation, case.turn.known, "second")
            check(TradeWitness(trade, case._replace(posed=posed)), posed)
    assert met == answers.keys()


def rescued(key):
    """The teams, among those that meet a situation, whose last round needed the bank."""
    found = [(w, posed) for w, posed in witnesses("nova", key) if any(w.last.rescue())]
    assert found
    return found


def quotes(text, *amounts):
    written = numbers_in(text)
    return all(pytest.approx(amount, abs=55) in written for amount in amounts)


def test_the_cash_crunch_is_told_before_the_bank_steps_in():
    forced = 0
    for witness, posed in witnesses("nova", "cash_crunch"):
        plan = witness.plan
        moves = plan.unaided.moved("5"), plan.unaided.moved(CYCLE), -plan.unaided.moved(STABLE)
        if witness.level <= 2:  # A beginner is told of neither the BFR nor the FRNG.
            moves = moves[0], plan.income
        assert quotes(posed.solution.correction, *moves, *filter(None, plan.rescue()))
        forced += witness.level == 1 and plan.rescue()[0] > 0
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
