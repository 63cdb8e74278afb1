"""A variant's ranges: shown, edited, checked at their ends, and applied to its own figures."""

import pytest
from django.urls import reverse

from arena.scenarios.nova.manifest import MANIFEST
from arena.tests.classroom import new_game, text_of
from common.refusals import RefusedError
from dashboard.editor import library
from dashboard.editor.checks.checking import check
from dashboard.editor.tests.workbench import (
    address,
    changed,
    new_variant,
    released_file,
    stored,
    submit,
)

TWICE = {"volume": {"ranges": {"price_level": [1, 2], "size": [2, 2]}}}


def test_an_edited_range_multiplies_the_edited_figure(teacher, browser):
    variant = new_variant(teacher)
    own = {"worlds": TWICE, "segments.students.base": 5000, "products.speaker.suggested_price": 60}
    library.save(variant, changed(own))
    assert "60,00 € à 120,00 €" in text_of(browser.get(address(variant, "worlds")))
    submit(
        browser,
        address(variant, "worlds", "volume"),
        {"ranges-size-0": "150", "ranges-size-1": "150"},
    )
    game = new_game(teacher, parameters=stored(variant), world="new")
    assert game.rules.economy.segments["students"].base == 7500


@pytest.mark.parametrize(
    ("family", "cause"),
    [
        ({"ranges": {"size": [1.2, 1.1]}}, "ne peut pas dépasser"),
        ({"ranges": {"variable_costs": [1, 2]}}, "le coût variable atteindrait"),
        ({"ranges": {"price_level": [1, 10]}}, "hors des bornes"),
        ({"segments": {"nobody": [1, 2]}}, "n’existe pas"),
        ({"weight": 0}, "au moins une famille"),
    ],
)
def test_ranges_that_make_no_sense_are_refused(family, cause):
    with pytest.raises(RefusedError, match=cause):
        check(changed({"worlds": {"volume": family}}), MANIFEST)


def test_a_released_scenario_has_one_world_until_it_takes_those_of_the_original(teacher, browser):
    variant = library.import_file(released_file(), teacher)
    assert new_game(teacher, parameters=variant.parameters, world="new").world is None
    adopt = reverse("editor:adopt_worlds", args=[variant.pk])
    assert adopt in browser.get(reverse("editor:variant", args=[variant.pk])).text
    assert adopt not in browser.post(adopt, follow=True).text
    game = new_game(teacher, parameters=stored(variant), world="new")
    (product,) = game.rules.economy.products.values()
    assert game.world and 250 < product.suggested_price < 500  # 3,50 €, × 0.8 to 1.35.
