"""How catalogues are found and compiled, and which language a command speaks."""

import gettext
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from common import catalogues

ROOT = Path(__file__).parents[2]
GERMAN = r"""
msgid ""
msgstr ""
"Language: de\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Rejoindre une partie"
msgstr "Einem Spiel beitreten"

msgid "d MMMM y"
msgstr "d. MMMM y"

msgid "Saisissez un nombre."
msgstr "Geben Sie eine Zahl ein."
"""
VISIT = """
from datetime import date
from django.test import Client
from common import numbers, wording
page = Client().get("/join", headers={"Accept-Language": "de-AT", "Host": "localhost"}).text
print('<html lang="de"' in page, "Einem Spiel beitreten" in page, "/langue/fr" in page)
print(numbers.euros(123450, 2), numbers.parse_number("1.200"), wording.all_of("abc"))
print(wording.shown_date(date(2027, 3, 1), "day and year"))
"""


def test_a_third_language_takes_one_new_file(tmp_path):
    """Run from a folder that has its own `common`, in a German terminal."""
    skipped = shutil.ignore_patterns("tests", "locale", "__pycache__")
    shutil.copytree(ROOT / "common", tmp_path / "common", ignore=skipped)
    for name in ("templates", "static", "fixtures"):
        (tmp_path / name).symlink_to(ROOT / name)
    (folder := tmp_path / "common/locale/de/LC_MESSAGES").mkdir(parents=True)
    (folder / "django.po").write_text(GERMAN)
    start = "import os; os.environ['LANGUAGE'] = ''; from config.cli import main; main()"
    variables = {"PYTHONPATH": str(ROOT), "LC_ALL": "de_DE.UTF-8", "PYTHONUTF8": "1"}
    done = subprocess.run(
        [sys.executable, "-c", start, "shell", "--no-imports", "-c", VISIT],
        cwd=tmp_path,
        env=os.environ | variables | {"DJANGO_SETTINGS_MODULE": "config.tests.settings"},
        capture_output=True,
        encoding="utf-8",
    )
    expected = ["True True True", "1.234,50\u00a0€ 1200 a, b und c", "1. März 2027"]
    assert done.stdout.splitlines() == expected, done.stderr


@pytest.fixture
def german(tmp_path, monkeypatch):
    source = tmp_path / "locale/de/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    source.write_text(GERMAN)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path / "locale")
    monkeypatch.setattr(catalogues, "CATALOGUES", {"de": source})
    monkeypatch.setattr(catalogues, "LANGUAGES", ("fr", "de"))
    return source


def compiled_title(data):
    with (catalogues.compiled_folder(data) / "de/LC_MESSAGES/django.mo").open("rb") as file:
        return gettext.GNUTranslations(file).gettext("Rejoindre une partie")


def test_a_changed_catalogue_is_compiled_again(german, tmp_path):
    assert compiled_title(tmp_path) == "Einem Spiel beitreten"
    german.write_text(GERMAN.replace("Einem Spiel beitreten", "Mitspielen"))
    os.utime(german, (0, 0))  # An installer may keep an old date.
    assert compiled_title(tmp_path) == "Mitspielen"


def test_a_read_only_installation_compiles_into_its_data(german, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert compiled_title(tmp_path / "data") == "Einem Spiel beitreten"
    assert [file.name for file in (tmp_path / "locale").iterdir()] == ["de"]


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "fr"),
        ({"LANG": "C.UTF-8"}, "fr"),
        ({"LANG": "en_US.UTF-8"}, "en"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "POSIX"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "eo:en:fr"}, "en"),
        ({"LANG": "eo"}, "fr"),
    ],
)
def test_the_usual_variables_give_the_terminals_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert catalogues.terminal_language() == code


def test_the_terminal_is_answered_before_django_has_loaded(german, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    assert catalogues.gettext("Saisissez un nombre.") == "Geben Sie eine Zahl ein."
    assert catalogues.gettext("Prix") == "Prix"
