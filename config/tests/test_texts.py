"""The check on translated content finds what it is meant to, and English is read as English."""

import pytest

from arena.scenarios.formulas import Scope
from arena.scenarios.grammar import grammar_of
from arena.scenarios.nouns import Noun
from common.content import read_content
from common.languages import speaking
from config.tests.texts import faults, is_stale, stamp

FRENCH = "[Un produit] à {price:price}{' de plus' if late else ''} : {n:count} jour{'s' if n > 1 else ''}"  # noqa: E501


@pytest.fixture
def french(tmp_path):
    (tmp_path / "case.toml").write_text("cost = 3")
    (file := tmp_path / "case.fr.toml").write_text(f'title = "Prix"\nstory = "{FRENCH}"', "utf-8")
    return file


def translate(french, story, more='title = "Price"'):
    french.with_name("case.en.toml").write_text(f'{more}\nstory = "{story}"', "utf-8")
    return faults(french, "en")


def test_a_translation_keeps_the_figures_and_conditions_but_makes_its_own_plurals(french):
    good = "{n:count} {'day' if n == 1 else 'days'}: [a product] at {price:price}"
    good += "{' more' if late else ''}"
    assert faults(french, "en") == ["the file is missing"]
    assert translate(french, good) == []
    assert translate(french, good, "") == ["title is missing"]
    assert read_content(french.with_name("case.toml"), "en") == {
        "cost": 3,
        "title": "Prix",
        "story": good,
    }
    for right, wrong in [
        ("{price:price}", "{price:euros}"),
        ("{price:price}", "{price:price"),
        ("if late", "if not late"),
        ("[a product]", "[un produit]"),
        ("days", "« days »"),
    ]:
        assert len(translate(french, good.replace(right, wrong))) == 1, wrong


def test_a_translation_is_stale_once_the_french_says_something_else(french):
    translate(french, "")
    assert is_stale(french, "en")
    stamp(french, "en")
    french.write_text(f"# A comment.\n{french.read_text('utf-8')}", "utf-8")
    assert not is_stale(french, "en")
    french.write_text(french.read_text("utf-8").replace("Prix", "Tarif"), "utf-8")
    assert is_stale(french, "en")


@pytest.mark.parametrize("named", ["A speaker", "An album", "An hour", "A unit", "A hat"])
def test_english_chooses_its_article_by_sound(named):
    noun = Noun(singular=named.split()[1], plural="things", aspirated=True)
    assert noun.named_in("[A product], [products]", grammar_of("en")) == f"{named}, things"


def test_english_has_no_french_spaces():
    with speaking("en"):
        text = Scope({"rise": 10}).text("Up {rise:percent} : why ? 1 000")
    assert text == "Up 1,000% : why ? 1 000"
