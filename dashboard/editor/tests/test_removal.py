"""Removing an entry says what depends on it, and takes that away too."""

import pytest
from django.urls import reverse

from arena.scenarios.calibration.players import suggested
from arena.scenarios.contract import Options
from arena.scenarios.economy import EconomyRules
from arena.tests.classroom import text_of
from dashboard.editor import library
from dashboard.editor.checks import checking
from dashboard.editor.checks.formula_checks import facts_used
from dashboard.editor.edits.removal import Removal
from dashboard.editor.structure.places import Place
from dashboard.editor.tests.workbench import Sent, address, changed, press, stored, submit
from dashboard.editor.trials.simulation import Simulation

BASES = library.editable_scenarios()
ENTRIES = [
    (base, part, key)
    for base, manifest in BASES.items()
    for part in ("segments", "suppliers", "insurance")
    for key in manifest.parameters()[part]
    if len(manifest.parameters()[part]) > 1
]


def removal(variant, part, key):
    return reverse("editor:remove", args=[variant.pk, part, key])


def known_names(scenario):
    return set(Simulation(EconomyRules(scenario, Options()), [suggested] * 2, 0, 2).known(3))


def test_a_segment_goes_with_what_depends_on_it_once_that_is_named(browser, variant):
    url = removal(variant, "segments", "key_account")
    assert url in browser.get(address(variant, "segments")).text
    page = text_of(browser.get(url))
    for sentence in (
        "L’événement « Un client vous échappe » n’a pas d’autre cible : il sera retiré.",
        "La situation « Les ventes montent, la banque appelle », notée au tour 4,",
        "Histoire › Un grand compte frappe à la porte",
    ):
        assert sentence in page
    assert "key_account" not in page and stored(variant) == changed({})
    press(browser, url)
    before, after = changed({}), stored(variant)
    gone = {
        part: before[part].keys() - after[part] for part in ("segments", "events", "situations")
    }
    assert gone == {
        "segments": {"key_account"},
        "events": {"lost_customer"},
        "situations": {
            *("key_account", "key_account_level_3", "key_account_level_5"),
            *("stock_ahead", "chain_terms"),
            *("cash_crunch", "cash_crunch_level_3", "cash_crunch_level_5"),
        },
    }
    assert "déjà retirée" in text_of(browser.get(url, follow=True))


def test_a_situation_loses_only_the_statement_that_needs_the_segment(browser, variant):
    url = removal(variant, "segments", "students")
    assert "« La banque a pris la main » perdra l’affirmation" in text_of(browser.get(url))
    press(browser, url)
    before, after = (each["situations"]["bank_steps_in"] for each in (changed({}), stored(variant)))
    assert after["causes"] == [
        each for each in before["causes"] if "particuliers" not in each["text"]
    ]


def test_those_who_bought_from_a_supplier_turn_to_another(browser, variant):
    url = removal(variant, "suppliers", "local")
    assert "Le robot « Harmonia » choisira « Habituel » à la place." in text_of(browser.get(url))
    press(browser, url)
    url = removal(variant, "suppliers", "usual")
    assert "par défaut des équipes deviendra « À bas prix »" in text_of(browser.get(url))
    press(browser, url)
    assert list(stored(variant)["suppliers"]) == ["low_cost"]
    last = browser.post(removal(variant, "suppliers", "low_cost"), follow=True)
    assert "il en faut au moins une" in text_of(last)


def test_no_insurance_covers_a_removed_event(browser, variant):
    press(browser, removal(variant, "events", "breakdown"))
    assert stored(variant)["insurance"]["machines"]["events"] == ["power_surge"]


def test_what_came_to_depend_on_it_since_the_page_was_read_is_not_removed_unseen(browser, variant):
    url = removal(variant, "segments", "students")
    stale = Sent(browser.get(url)).values
    submit(browser, address(variant, "situations", "handover"), {"when": "sold_students > 0"})
    assert "autre fenêtre" in text_of(browser.post(url, stale, follow=True))
    assert "handover" in stored(variant)["situations"]


@pytest.mark.parametrize(("base", "part", "key"), ENTRIES)
def test_any_entry_can_go_and_leaves_no_formula_that_reads_it(base, part, key):
    before = BASES[base].parameters()
    after = Removal(Place.root(before).at(part, key)).scenario
    root = Place.root(after)
    checking.check_levers(root, checking.check_data(root, BASES[base]))
    assert not (known_names(before) - known_names(after)) & {name for _, name in facts_used(root)}
