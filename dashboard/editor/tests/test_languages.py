import json

import pytest
from django.urls import reverse

from arena.games.offers import offers_to
from arena.scenarios.nova.manifest import MANIFEST
from arena.scenarios.translations import in_language, languages_of, text_id
from arena.tests import classroom
from arena.tests.pseudo_language import MARK, bilingual
from common.languages import speaking
from common.refusals import RefusedError
from dashboard.editor import files, library
from dashboard.editor.models import Variant
from dashboard.editor.tests.workbench import Sent, address, press, released_file, stored, submit

KEYS = "Les clés de l’atelier"


@pytest.fixture
def variant(variant):
    """With every text in both languages."""
    Variant.objects.update(parameters=bilingual("nova"))
    return Variant.objects.get()


def page_of(variant, *path):
    name = ("editor:translation", "editor:translate", "editor:translate_entry")[len(path)]
    return reverse(name, args=[variant.pk, "en", *path])


def first_title(teacher, variant):
    """As an English reader finds it in a new game."""
    game = classroom.new_game(teacher, parameters=offers_to(teacher)[variant.offer_key].to_freeze())
    with speaking("en"):
        return game.story_language, game.rules.economy.story[0].title


def test_a_changed_text_withdraws_the_translation_until_it_is_read_again(teacher, browser, variant):
    former = in_language(stored(variant), "en")["story"][0]["title"]
    submit(browser, address(variant, "story", "0"), {"title": "Le fournil"})
    assert first_title(teacher, variant) == ("fr", "Le fournil")
    overview = browser.get(reverse("editor:variant", args=[variant.pk]))
    assert 'data-translation="partial"' in overview.text
    assert browser.get(page_of(variant)).text.count("data-awaited") == 1

    field, url = text_id("title", "Le fournil"), page_of(variant, "story", "0")
    assert Sent(browser.get(url)).values[field] == former
    done = press(browser, url, **{field: "The bakehouse"})
    assert 'data-translation="whole"' in done.text
    assert first_title(teacher, variant) == ("en", "The bakehouse")


def test_a_new_figure_or_one_story_fewer_keeps_the_translation(browser, variant):
    press(browser, reverse("editor:remove", args=[variant.pk, "story", "5"]))
    submit(browser, address(variant, "products", "speaker"), {"materials": "21"})
    scenario = stored(variant)
    assert (len(scenario["story"]), scenario["products"]["speaker"]["materials"]) == (5, 21)
    assert languages_of(scenario) == ("fr", "en")


def test_a_translation_shows_the_same_figures(browser, variant):
    url, before = page_of(variant, "situations", "price_war"), stored(variant)
    field = text_id("story", before["situations"]["price_war"]["story"])
    page = press(browser, url, **{field: "A rival sells at {rival_price:price}."})
    assert list(page.context["form"].errors) == [field] and stored(variant) == before


def test_the_translated_noun_counts_every_quantity(browser, variant):
    press(browser, page_of(variant, "noun"), **{text_id("plural", "enceintes"): "loudspeakers"})
    english = in_language(stored(variant), "en")
    assert english["products"]["speaker"]["units"] == "loudspeakers"
    assert english["levers"]["production"]["unit"] == "loudspeakers"


def test_a_copy_is_written_in_its_teachers_language_and_files_carry_both(teacher, browser, variant):
    with speaking("en"):
        copy = library.copy(offers_to(teacher)[variant.offer_key], teacher)
    assert copy.language == "en" and copy.parameters["story"][0]["title"].startswith(MARK)
    imported = library.import_file(library.export_file(copy), teacher)
    assert languages_of(imported.parameters) == ("en", "fr")
    assert in_language(imported.parameters, "fr")["story"][0]["title"] == KEYS


def test_a_released_file_is_french_and_starts_from_the_originals_translation(teacher, browser):
    variant = library.import_file(released_file(), teacher)
    assert languages_of(variant.parameters) == ("fr",)
    sent = Sent(browser.get(page_of(variant, "story", "0"))).values
    assert sent[text_id("title", KEYS)] == "The keys to the workshop"


@pytest.mark.parametrize(
    "translations",
    [
        *([], {"en": []}, {"en": {"a": 1}}, {"xx": {}}, {"fr": {}}),
        {"en": {text_id("true_if", "said_1 == margin"): "True"}},
        {"en": {text_id("title", KEYS): "Keys\x00"}},
    ],
)
def test_a_file_whose_translation_is_not_one_is_refused(teacher, translations):
    scenario = MANIFEST.parameters() | {"translations": translations}
    data = files.write_file(files.Contents("Vélos", "", "nova", json.loads(json.dumps(scenario))))
    with pytest.raises(RefusedError):
        library.import_file(data, teacher)
