import json

import pytest
from django.urls import reverse

from arena.scenarios.nova.manifest import MANIFEST
from arena.tests.classroom import text_of
from dashboard.editor import library
from dashboard.editor.models import Variant
from dashboard.editor.structure.places import Place
from dashboard.editor.structure.shapes import NUMBERS
from dashboard.editor.structure.wording import book
from dashboard.editor.tests.workbench import (
    Sent,
    address,
    changed,
    new_variant,
    press,
    stored,
    submit,
)
from dashboard.editor.web.part_form import PartForm


def parts_of(scenario):
    root = Place.root(scenario)
    for key in (key for chapter in book().chapters for key in chapter.parts):
        part = root.child(key)
        if not (part.value and part.is_shown):
            continue
        is_listed = part.shape.item and part.shape.item.kind == "record"
        yield part, list(part.children()) if is_listed else [part]


@pytest.mark.parametrize("base", library.editable_scenarios())
def test_a_form_saved_untouched_changes_nothing(teacher, browser, base):
    variant = new_variant(teacher, base)
    for part, places in parts_of(variant.parameters):
        assert browser.get(address(variant, *part.path)).status_code == 200
        assert submit(browser, address(variant, *places[0].path)).status_code == 302, part.path
        for place in places:
            shown = {each.name: each.initial for each in PartForm(None, place)}
            form = PartForm({name: v for name, v in shown.items() if v is not None}, place)
            assert form.is_valid(), (place.path, form.errors)
            assert json.dumps(form.value()) == json.dumps(place.value), place.path
    assert Variant.objects.get().revision == 1


@pytest.mark.parametrize("base", library.editable_scenarios().values(), ids=lambda each: each.key)
def test_every_figure_on_a_form_is_explained(base):
    for place in Place.root(base.parameters()).walk():
        if place.shape.kind in NUMBERS and place.wording.label:
            assert place.wording.help or place.parent.wording.help, place.pattern


def test_every_wording_is_that_of_a_field():
    root = Place.root({})
    for pattern in book().fields:
        keys = [int(key) if key.isdigit() else key for key in pattern.split(".")]
        assert len(root.at(*keys).path) == len(keys), pattern


def test_figures_are_typed_the_french_way_and_the_rest_is_kept(browser, variant):
    typed = {"wage": "6 500,50 €", "social_rate": "42,5 %"}
    submit(browser, address(variant, "staff"), typed)
    assert stored(variant) == changed({"staff.wage": 6500.5, "staff.social_rate": 0.425})


def test_a_season_is_a_list_of_percentages(browser, variant):
    submit(browser, address(variant, "segments", "students"), {"season": "80; 100,5 ;150;"})
    assert stored(variant)["segments"]["students"]["season"] == [0.8, 1.005, 1.5]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"base": "1.200"}, "Taille du marché (enceintes) : « 1.200 » est ambigu"),
        ({"base": ""}, "Taille du marché (enceintes) : Ce champ est à remplir."),
        ({"base": "10,5"}, "Il faut un nombre entier."),
        ({"growth": "300"}, "Croissance (%) : Le maximum est de 20 %."),
        ({"elasticity": "2"}, "Élasticité-prix : Il faut moins de 0."),
        ({"season": "100 ; 900"}, "tour par tour (%) : Le maximum est de 500 %."),
        ({"season": "100 ; ; 150"}, "Il manque une valeur en position 2"),
        ({"season": "100 120 150"}, "100 ; 120 ; 150 pour plusieurs"),
        ({"floor": "5000"}, "Étudiants : les prix doivent croître dans cet ordre"),
    ],
)
def test_a_bad_figure_is_named_and_what_was_typed_stays(browser, variant, typed, message):
    page = submit(browser, address(variant, "segments", "students"), typed | {"name": "Étudiants"})
    assert message in text_of(page)
    assert {name: Sent(page).values[f"f-{name}"] for name in typed} == typed
    assert stored(variant) == MANIFEST.parameters()


def test_lines_are_added_and_removed(browser, variant):
    typed = {"modifiers-0-remove": "on", "modifiers-1-key": "demand.students", "modifiers-1": "75"}
    submit(browser, address(variant, "events", "materials_rise"), typed)
    assert stored(variant)["events"]["materials_rise"]["modifiers"] == {"demand.students": 0.75}
    typed = {"thresholds-0-remove": "on", "thresholds-2-price": "70", "thresholds-2-factor": "80"}
    submit(browser, address(variant, "segments", "students"), typed)
    _, second = MANIFEST.parameters()["segments"]["students"]["thresholds"]
    thresholds = stored(variant)["segments"]["students"]["thresholds"]
    assert thresholds == [second, {"price": 70, "factor": 0.8}]


def test_a_scripted_situation_becomes_a_detected_one(browser, variant):
    url = address(variant, "situations", "price_war")
    assert "a une variante" in text_of(submit(browser, url, {"round": ""}))
    mistyped = submit(browser, url, {"when": "net_cahs < 0"})
    assert "Condition : Le jeu ne connaît aucun chiffre nommé « net_cahs »" in text_of(mistyped)
    submit(browser, url, {"round": "", "otherwise-remove": "on", "when": "net_cash < 0"})
    situation = stored(variant)["situations"]["price_war"]
    assert situation["when"] == "net_cash < 0" and not {"round", "otherwise"} & set(situation)


def test_an_entry_is_duplicated(browser, variant):
    page = press(browser, address(variant, "segments"), copy="students")
    assert "Étudiants (copie)" in text_of(page)
    assert {"students", "students_2"} <= set(stored(variant)["segments"])


def test_a_second_window_does_not_overwrite_the_first_unawares(browser, variant):
    url = address(variant, "staff")
    stale = Sent(browser.get(url)).values | {"f-wage": "7000"}
    submit(browser, url, {"headcount": "9"})
    refused = browser.post(url, stale)
    assert "dans une autre fenêtre" in text_of(refused)
    assert stored(variant) == changed({"staff.headcount": 9})
    browser.post(url, Sent(refused).values)
    assert stored(variant)["staff"]["wage"] == 7000


def test_a_copy_with_no_offer_is_given_one_and_a_round_has_one_at_most(browser, variant):
    variant.parameters = {key: each for key, each in stored(variant).items() if key != "dilemmas"}
    variant.save()
    offers = address(variant, "dilemmas")
    assert offers in browser.get(reverse("editor:variant", args=[variant.pk])).text
    press(browser, offers, blank="")
    submit(browser, address(variant, "dilemmas", "offer_2"), {"round": "3", "limit": "0,5"})
    assert stored(variant)["dilemmas"]["offer_2"].items() >= {"round": 3, "limit": 0.005}.items()
    press(browser, offers, copy="offer_2")
    refused = submit(browser, address(variant, "dilemmas", "offer_2_2"), {"round": "3"})
    assert "deux offres tombent au même tour" in text_of(refused).lower()
