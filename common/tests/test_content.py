import re
import tomllib

import pytest
from django.conf import settings

from common.content import read_content, read_folder

RULES = """
attacks = [["hubbub", 14]]
story = [{ key = "second" }, { key = "first", peak = true }]
events.flood.loss = 9000
"""
TEXTS = """
attacks.hubbub = "Brouhaha"
story.first.title = "Un"
story.second.title = "Deux"
events.flood.title = "Inondation"
"""
SHIPPED = [
    texts
    for folder in ("arena", "fixtures", "pedagogy")
    for texts in sorted((settings.RESOURCES_DIR / folder).rglob("*.fr.toml"))
]


def written(folder, **texts):
    (folder / "shop.toml").write_text(RULES, encoding="utf-8")
    for language, text in texts.items():
        (folder / f"shop.{language}.toml").write_text(text, encoding="utf-8")
    return folder / "shop.toml"


def test_texts_find_their_rules_by_key_and_the_rules_give_the_order(tmp_path):
    assert read_content(written(tmp_path, fr=TEXTS)) == {
        "attacks": [["Brouhaha", 14]],
        "story": [
            {"key": "second", "title": "Deux"},
            {"key": "first", "peak": True, "title": "Un"},
        ],
        "events": {"flood": {"loss": 9000, "title": "Inondation"}},
    }


def test_a_language_is_one_more_file(tmp_path):
    written(tmp_path, fr=TEXTS, en=TEXTS.replace("Inondation", "Flood"))
    (shop,) = read_folder(tmp_path, "en").values()
    assert shop["events"]["flood"] == {"loss": 9000, "title": "Flood"}


def test_a_file_with_no_texts_beside_it_is_read_as_it_is(tmp_path):
    assert read_content(written(tmp_path)) == tomllib.loads(RULES)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (TEXTS + "events.flood.loss = 1", "events: flood: loss is also set in the rules"),
        (TEXTS + 'story.third.title = "Trois"', "story has no rule for third"),
        (TEXTS.replace("hubbub", "hubub"), "attacks has no text for hubbub"),
    ],
)
def test_texts_that_do_not_fit_their_rules_are_refused(tmp_path, texts, cause):
    with pytest.raises(ValueError, match=f"shop.fr.toml: {cause}"):
        read_content(written(tmp_path, fr=texts))


def test_no_shipped_file_of_rules_holds_french():
    """A French programme's titles aside, which are the same in every language."""
    shipped = [each for each in SHIPPED if each.parent.name != "programmes"]
    rules = [each.with_name(each.name.replace(".fr.", ".")) for each in shipped]
    data = {each: str(tomllib.loads(each.read_text(encoding="utf-8"))) for each in rules}
    assert len(data) > 70
    assert [each.name for each, text in data.items() if re.search("[à-ÿ’]", text)] == []
