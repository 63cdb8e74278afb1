"""Each level has its own situations, which ask only about what it can see and do."""

import re

import pytest

from arena.scenarios.contract import Options
from arena.scenarios.registry import installed_scenarios
from pedagogy.cards import concepts
from pedagogy.situations.needed_figures import unseen
from pedagogy.tests.oracles import oracles_of
from pedagogy.tests.simulated_games import GROUP, TRADES, cases, situations_in, wordings_of

# What a question must not propose while that lever is closed.
LEVER_WORDS = {
    "borrowing": r"emprunte[rz]|empruntons|nouvel emprunt",
    "discounting": r"escompte",
    "factoring": r"affactur",
    "insurance": r"vous assurer|souscri|prime d’assurance",
    "supplier": r"chang\w+ de fournisseur",
    "hiring": r"embauche[rz]|recrute[rz]",
    "dismissals": r"licenci",
    "subcontracting": r"sous-trait",
    "pay": r"(augment|baiss)\w+ (les|leurs?) salaires?",
    "training": r"budget (de )?formation",
    "machines": r"(achet|acqu)\w+ (une|la|cette|des) (nouvelles? )?machines?",
    "lease": r"crédit-bail",
    "hedge": r"à terme|couverture de change",
    "research": r"R&D",
    "placement": r"\bplacement|\bplace[rz] ",
    "equity": r"augment\w+ (de|le) capital",
    "dividend": r"dividende",
    "quality": r"budget qualité",
    "maintenance": r"budget (de )?maintenance",
}
# What it must not name before the level whose pages show that indicator.
INDICATOR_WORDS = {
    "frng": r"FRNG|(?<!besoin en )fonds de roulement",
    "bfr": r"BFR|besoin en fonds de roulement",
    "solvency": r"solvabilité|autonomie financière",
    "return_on_equity": r"rentabilité (financière|économique)|effet de levier",
}
FIRST_LEVEL_OF_MODEL = dict.fromkeys(("frng_bfr", "return", "variances", "npv", "irr"), 3)
SETS = {"nova": [(1, 2), (3, 4), (5, 6)]} | {trade: [(1, 2), (3, 6)] for trade in TRADES}

each_situation = pytest.mark.parametrize(("trade", "key"), situations_in())
each_script = pytest.mark.parametrize(
    ("trade", "key"), [each for each in situations_in() if "round_any" not in each.id]
)


def out_of_reach(setup):
    levers = {control.key for control in setup.open_controls}
    shown = {key for level in setup.economy.levels[: setup.level] for key in level.indicators}
    closed = [words for key, words in LEVER_WORDS.items() if key not in levers]
    return "|".join(closed + [w for key, w in INDICATOR_WORDS.items() if key not in shown])


@each_situation
def test_it_asks_only_about_what_its_level_can_see_and_do(trade, key):
    for game, *_, posed in cases(trade, key):
        question, setup = posed.question, game.rules.setup
        asked = [question.title, question.story.partition("\n\n")[0], *question.causes]
        asked += [question.cause_question, question.model_question, question.figure_question]
        asked += [label for label, _ in question.given]
        if words := out_of_reach(setup):
            assert not [text for text in asked if re.search(words, text, re.I)], setup.level
        models = {each.key: FIRST_LEVEL_OF_MODEL.get(each.key, 1) for each in question.models}
        assert max(models.values()) <= setup.level, models


@each_script
def test_each_answer_can_be_told_from_the_page(trade, key):
    oracle = oracles_of(trade)[key]
    assert oracle.told and oracle.answers
    for situation in wordings_of(trade)[key]:
        for cause in situation.causes:
            beside = cause.text + situation.cause_question
            assert not unseen(situation, cause.true_if, beside), cause.key
        for figure in situation.figures:
            assert not unseen(situation, figure.answer, figure.question), figure.key


@each_script
def test_no_one_model_is_the_best_for_every_pupil(trade, key):
    for situation in wordings_of(trade)[key]:
        assert len({need.best_model for need in situation.needs}) >= 3


@pytest.mark.parametrize("concept", concepts())
def test_every_concept_is_reached(concept):
    wordings = [
        each for trade in (*SETS, GROUP) for own in wordings_of(trade).values() for each in own
    ]
    assert any(concept in each.concepts for each in wordings)


@pytest.mark.parametrize("number", range(1, 7), ids="round_{}".format)
@pytest.mark.parametrize("trade", SETS)
def test_each_set_has_its_own_scripts_and_nova_draws_among_two(trade, number):
    manifest = installed_scenarios()[trade]
    for first, last in SETS[trade]:
        for level in range(first, last + 1):
            situations = manifest.rules(manifest.parameters(), Options(level)).situations
            scripts = [each for each in situations.values() if each.round == number]
            assert len(scripts) >= (2 if trade == "nova" else 1)
            assert len(scripts) == 1 or all(each.drawn for each in scripts)
            assert all(
                first <= (each.from_level or 0) and each.to_level <= last for each in scripts
            )


@pytest.mark.parametrize("level", range(1, 7))
def test_nova_group_has_one_script_for_each_of_its_rounds(level):
    manifest = installed_scenarios()[GROUP]
    situations = manifest.rules(manifest.parameters(), Options(level)).situations.values()
    assert sorted(each.round for each in situations if each.round) == [*range(1, 9)]
