import re

import pytest
from pydantic import ValidationError

from arena.scenarios.formulas import Scope, typeset
from pedagogy.cards import AXES, LessonCard, concepts, decision_models, link_terms, search
from pedagogy.tests.simulated_games import (
    GROUP_CONCEPTS,
    OTHER_TRADES,
    SETTINGS,
    assert_well_set,
    play,
)
from pedagogy.tests.witness import numbers_in

CARDS = [*concepts().values(), *decision_models().values()]


def test_there_are_52_concepts_on_seven_axes_and_18_models():
    assert (len(concepts()), len(decision_models())) == (52, 18)
    assert {card.axis for card in concepts().values()} == set(AXES)


def test_a_concept_comes_after_its_prerequisites():
    order = list(concepts())
    for card in CARDS:
        earlier = order[: order.index(card.key)] if card.kind == "concept" else order
        assert set(card.prerequisites) <= set(earlier), card.key


def test_a_term_names_one_card():
    terms = [term.casefold() for card in CARDS for term in card.terms]
    assert len(terms) == len(set(terms))


@pytest.mark.parametrize(
    "change", [{"intuiton": "?"}, {"own_example": "{revenue:dollars}"}, {"own_example": "{1 +}"}]
)
def test_a_faulty_card_is_refused(change):
    with pytest.raises(ValidationError):
        LessonCard.model_validate(CARDS[0].model_dump() | change)


@pytest.mark.parametrize("options", SETTINGS, ids=str)
def test_every_card_has_an_example_on_a_played_company(options):
    turns = [turn for turn in play(options).turns if turn.number in (1, 2, 5)]
    for card in (card for card in CARDS if card.key not in OTHER_TRADES | GROUP_CONCEPTS):
        examples = [text for turn in turns if (text := card.example_for(turn.known))]
        assert examples, card.key
        assert_well_set(*examples, card.intuition, card.example, *card.method, *card.mistakes)


def test_an_example_uses_the_readers_figures_and_needs_a_company():
    facts = {"sold": 1000, "revenue": 5_000_000, "units": "lampes"}
    text = re.sub(r"\s", " ", concepts()["revenue"].example_for(facts))
    assert "1 000 lampes au prix moyen de 50,00 €, soit 50 000 €" in text
    assert concepts()["revenue"].example_for(facts | {"sold": 0}) is None
    assert all(card.example_for({}) is None for card in CARDS)


@pytest.mark.parametrize("query", ["elasticite", "ÉLASTICITÉ", " élast "])
def test_search_ignores_accents_and_case(query):
    assert [card.key for card in search(query)[:2]] == ["elasticity", "elasticity"]


def test_search_takes_either_apostrophe_and_may_find_nothing():
    assert search("chiffre d'affaires")[0].key == "revenue"
    assert search("zeppelin (") == []


def test_the_longest_term_is_linked_once_and_no_text_is_lost():
    text = "Le Seuil de rentabilité, le tri des BFR, le TRI, puis le seuil de rentabilité."
    spans = list(link_terms(text))
    assert "".join(span.text for span in spans) == text
    assert [(span.text, span.card.key) for span in spans if span.card] == [
        ("Seuil de rentabilité", "break_even"),
        ("BFR", "bfr"),
        ("TRI", "npv_irr"),
    ]


def test_plain_spaces_become_french_ones():
    assert typeset("« 12 000 € ? »") == "«\u00a012\u202f000\u00a0€\u00a0?\u00a0»"


def test_a_fact_is_never_read_as_a_template():
    assert Scope({"name": "{1 / 0}"}).text("{name}") == "{1 / 0}"


def test_the_caf_adds_back_write_downs_as_well_as_depreciation():
    facts = {"net_income": 100_000, "depreciation": 20_000, "caf": 150_000}
    assert numbers_in(concepts()["caf"].example_for(facts)) == [100_000, 50_000, 150_000]
