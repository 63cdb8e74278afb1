"""All content is there in every language, up to date, and with the French's fields."""

from config.tests.texts import LANGUAGES, ROOT, faults, french_files, is_stale, translation_of
from dashboard.editor import files, library, translating

PAIRS = [(french, language) for french in french_files() for language in LANGUAGES]


def name(french, language):
    return str(translation_of(french, language).relative_to(ROOT))


def test_every_text_is_translated_with_the_same_fields():
    assert len(PAIRS) > 50
    assert {name(*pair): found for pair in PAIRS if (found := faults(*pair))} == {}


def test_no_french_has_changed_since_it_was_translated():
    written = [pair for pair in PAIRS if translation_of(*pair).exists()]
    assert [name(*pair) for pair in written if is_stale(*pair)] == []


def test_a_teachers_copy_starts_with_every_language_and_fits_in_a_file():
    for key, manifest in library.editable_scenarios().items():
        scenario = manifest.parameters()
        translating.check_translations(scenario, manifest)
        for language in LANGUAGES:
            catalogue = translating.catalogue_for(scenario, key, language, scenario)
            assert sum(not isinstance(told, str) for told in catalogue.values()) == 0, key
        assert len(files.write_file(files.Contents("", "", key, scenario))) < 0.8 * files.MAX_BYTES
