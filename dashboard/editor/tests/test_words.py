"""Naming the product, replacing words, and finding what is still the original's."""

import json
import re

import pytest
from django.urls import reverse

from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules, economy_of
from arena.scenarios.formulas import Scope
from arena.scenarios.nouns import Noun, noun_of
from arena.tests import classroom
from arena.tests.classroom import text_of
from common.refusals import RefusedError
from dashboard.editor import library
from dashboard.editor.edits.renaming import Renaming, with_noun
from dashboard.editor.tests.workbench import (
    address,
    changed,
    file_of,
    press,
    released_file,
    stored,
    submit,
    upload,
)

BRIOCHE = {"singular": "brioche", "plural": "brioches", "gender": "feminine"}
SAMPLE = "[Le produit], [un produit] [neuf|neuve], [du produit], [ce produit], peu [de produits]"


def page(name, variant):
    return reverse(f"editor:{name}", args=[variant.pk])


def all_texts(scenario):
    return json.dumps(noun_of(scenario).named_in(scenario), ensure_ascii=False)


@pytest.mark.parametrize(
    ("noun", "expected"),
    [
        (BRIOCHE, "La brioche, une brioche neuve, de la brioche, cette brioche, peu de brioches"),
        (
            {"singular": "étui", "plural": "étuis"},
            "L’étui, un étui neuf, de l’étui, cet étui, peu d’étuis",
        ),
        (
            {"singular": "huile", "plural": "huiles", "gender": "feminine"},
            "L’huile, une huile neuve, de l’huile, cette huile, peu d’huiles",
        ),
        (
            {"singular": "hamac", "plural": "hamacs", "aspirated": True},
            "Le hamac, un hamac neuf, du hamac, ce hamac, peu de hamacs",
        ),
    ],
)
def test_fields_know_gender_and_elision(noun, expected):
    assert Noun(**noun).named_in(SAMPLE) == expected


@pytest.mark.parametrize("base", library.editable_scenarios())
def test_no_text_keeps_the_old_product_or_an_unfilled_field(base):
    original = library.editable_scenarios()[base].parameters()
    old = noun_of(original)
    texts = all_texts(with_noun(original, Noun(singular="vélo", plural="vélos")))
    # A plant counts any product's materials in components.
    parts = "" if "plant" in original else "|composant"
    assert not re.findall(rf"(?i)\b{old.singular}s?\b|haut-parleur|batterie|musique{parts}", texts)
    assert not re.findall(r"(?i)\[[^\[\]\"]*(?:produit|\|)", texts)
    feminine = r"(?i)\b(?:[dl]’|(?:une|la|cette|sa|toutes les) )vélos?\b|vélos? \w+(?:ée|ue)s?\b"
    assert [each for each in re.findall(feminine, texts) if not each.endswith("que")] == []


def test_a_class_reads_the_new_product_everywhere(teacher, browser, variant):
    noun = {"singular": "pain au lait", "plural": "pains au lait", "gender": "masculine"}
    press(browser, page("noun", variant), **noun)
    variant.refresh_from_db()
    assert variant.summary.endswith("fabrique des pains au lait.")
    game = classroom.new_game(teacher, parameters=variant.parameters)
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    situation = text_of(pupil.get(classroom.url("situation", game), follow=True))
    decision = text_of(pupil.get(classroom.url("play:decide", game)))
    assert "Coût variable d’un pain au lait" in situation
    assert "pains au lait" in decision
    assert "lot de pains au lait" in text_of(browser.get(classroom.url("teacher:events", game, 1)))
    assert "enceinte" not in situation + decision
    classroom.close_rounds(game, 2)
    facts = game.teams.first().situation_sets.last().facts | {"stock_units": 1}
    assert Scope(facts).text("{stock_units:units}") == "1\u00a0pain au lait"


@pytest.mark.parametrize(
    ("typed", "message"),
    [({"singular": "une brioche"}, "sans son article"), ({"plural": "{x}"}, "Sans accolade")],
)
def test_a_word_that_would_spoil_the_texts_is_refused(browser, variant, typed, message):
    assert message in text_of(press(browser, page("noun", variant), **BRIOCHE | typed))
    assert stored(variant) == changed({})


def test_a_files_word_stays_a_word_inside_a_formula():
    word = "l'x' + {1 / 0}"
    scenario = changed({"noun": {"singular": word, "plural": word}, "products.speaker.units": word})
    assert (
        "d’un l’x’ + 1 / 0" in EconomyRules(scenario, Options()).situations["machine_offer"].story
    )


def test_a_name_that_the_product_makes_too_long_is_refused():
    with pytest.raises(RefusedError, match="pour 36 au plus"):
        library.checked_file(file_of({"bots.balanced.companies.0": "[ce produit] " * 2 + "x" * 10}))


def test_a_scenario_that_borrows_novas_data_does_not_borrow_its_gender():
    texts = all_texts(changed({"products.speaker.units": "phares"}))
    assert "par phare lancé baisserai" in texts
    assert economy_of(changed({}))["events"]["recall"]["title"] == "Rappel d’un lot d’enceintes"


@pytest.mark.parametrize(
    ("words", "gender", "text", "expected"),
    [
        ({"enceintes": "brioches"}, None, "combien d’enceintes", "combien de brioches"),
        ({"vélos": "albums"}, None, "peu de vélos, que vélos", "peu d’albums, qu’albums"),
        ({"machine": "étuve"}, None, "La machine, de la machine", "L’étuve, de l’étuve"),
        ({"machine": "four"}, "masculine", "d’une machine, à la machine", "d’un four, au four"),
        (
            {"atelier": "cuisine"},
            "feminine",
            "De l'atelier à cet atelier",
            "De la cuisine à cette cuisine",
        ),
        ({"produit": "lot"}, None, "[un produit] produit", "[un produit] lot"),
    ],
)
def test_articles_and_elisions_follow_a_replaced_word(words, gender, text, expected):
    assert Renaming(words, gender).in_text(text) == expected


def test_a_word_is_replaced_in_texts_and_never_in_formulas(browser, variant):
    url = page("rename", variant)
    assert "Précisez le genre" in text_of(press(browser, url, old="atelier", new="fournil"))
    press(browser, url, old="atelier", new="fournil", gender="masculine")
    assert stored(variant)["story"][0]["title"] == "Les clés du fournil"
    for word in "next_price", "students", "revenue":
        assert "ne figure dans aucun texte" in text_of(press(browser, url, old=word, new="x"))
    assert "ce mot se change ici" in text_of(press(browser, url, old="Enceintes", new="brioches"))


def test_the_texts_still_as_in_the_original_are_listed(browser, variant):
    title, url = "Un rançongiciel a chiffré vos fichiers", page("originals", variant)
    assert title in text_of(press(browser, page("noun", variant), **BRIOCHE))
    submit(browser, address(variant, "events", "cyberattack"), {"news": "La caisse est en panne."})
    listed = text_of(browser.get(url))
    assert title not in listed and "La caisse est en panne" not in listed
    assert "Vos ordinateurs sont bloqués 1 texte sur 2" in listed
    assert "Rappel d’un lot de brioches" in listed and "Corrigé depuis" not in listed


def test_a_situation_is_only_named_until_one_of_its_texts_changes(browser, variant):
    def untouched():
        sets = browser.get(page("originals", variant)).context["untouched"]
        return {each.path[-1] for situations in sets.values() for each in situations}

    assert untouched() == set(variant.parameters["situations"])
    submit(browser, address(variant, "situations", "first_price"), {"title": "Le bail"})
    assert set(variant.parameters["situations"]) - untouched() == {"first_price"}
    assert "Le bail" in text_of(browser.get(page("originals", variant)))


def test_a_released_copy_is_shown_its_batteries_and_gets_its_elisions(teacher, browser):
    upload(browser, released_file())
    variant = teacher.variants.get()
    assert "d’brioches" in all_texts(variant.parameters)
    listed = text_of(press(browser, page("noun", variant), **BRIOCHE))
    assert "Une nouvelle norme sur les batteries 1 texte sur 2 Corrigé depuis" in listed
    assert "’brioche" not in all_texts(stored(variant))
