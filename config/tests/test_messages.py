"""Every word of the interface is marked, and reaches a translator whole."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

import pytest
from babel.messages.frontend import CommandLineInterface
from babel.messages.pofile import read_po
from django.template import engines
from django.utils.translation import gettext

from config.tests.messages import Message, ModuleReader, TemplateReader, is_french

ROOT = Path(__file__).parents[2]
WHOLE = ()
# What is not the interface: a whole file or folder, or only some of a file's names.
NOT_INTERFACE = {
    # Words that the class-list reader or a search match on are data.
    "common/names.py": ["folded"],
    "dashboard/teacher/rosters/words.py": WHOLE,
    # Proper names, the demo's people, and the columns that the law names.
    "arena/economy/company/rivals.py": ["BOSSES"],
    "arena/exports/fec.py": WHOLE,
    "arena/games/opening.py": ["TEAM_NAMES"],
    "arena/scenarios/minuit/demo.py": ["TITLE"],
    "competition/simulation/game.py": ["PLAYER"],
    "dashboard/demo/": WHOLE,
    # The words of the LTI protocol.
    "dashboard/lti/claims.py": WHOLE,
    "dashboard/lti/web/launch.py": ["STATE_FLAGS"],
    "dashboard/lti/wire/": WHOLE,
    # Calibration reports to developers, in English.
    "arena/scenarios/calibration/": WHOLE,
    "arena/scenarios/minuit/calibration.py": WHOLE,
    "competition/cribbing/": WHOLE,
    "competition/management/commands/calibrate.py": WHOLE,
    "dashboard/exams/management/commands/simulate_exam.py": WHOLE,
}


def sources(*suffixes):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for folder in ("templates", "static", *project["tool"]["importlinter"]["root_packages"]):
        for path in (ROOT / folder).rglob("*"):
            if path.suffix in suffixes and not {"tests", "migrations"} & set(path.parts):
                yield path.relative_to(ROOT).as_posix(), path.read_text()


def read(name, source):
    if not name.endswith(".py"):
        return TemplateReader(engines["jinja2"].env.parse(source, name))
    # A command is imported when it runs.
    return ModuleReader(ast.parse(source), NOT_INTERFACE.get(name, ()), "/commands/" in name)


@cache
def readers():
    files = [*sources(".py", ".html"), *(x for x in sources(".txt") if x[0].startswith("templ"))]
    return {name: read(name, source) for name, source in files}


def all_messages():
    return set().union(*(reader.messages for reader in readers().values()))


def test_every_word_is_marked_and_every_placeholder_filled():
    exempt = tuple(path for path, names in NOT_INTERFACE.items() if names == WHOLE)
    faults = {name: x.faults for name, x in readers().items() if not name.startswith(exempt)}
    assert {name: found for name, found in faults.items() if found} == {}


def test_every_exemption_names_something():
    for path, names in NOT_INTERFACE.items():
        assert (ROOT / path).exists()
        assert not names or not readers()[path].data, path


def test_scripts_hold_no_french():
    for name, source in sources(".js"):
        literals = re.findall(
            r"""(["'`])(.*?)\1""", re.sub(r"(?m)(^|\s)//.*|\$\{.*?\}", "", source)
        )
        assert [text for _, text in literals if " " in text and is_french(text)] == [], name


def test_babel_extracts_each_message_as_it_will_be_asked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    template = tmp_path / "django.pot"
    CommandLineInterface().run(
        ["", "-q", "extract", "-F", "pyproject.toml", "-o", str(template), "."]
    )
    with template.open("rb") as file:
        extracted = {(x.context, x.id if x.pluralizable else (x.id,)) for x in read_po(file)}
    extracted |= {(context, forms[:1]) for context, forms in extracted}
    assert all_messages() - {Message(*each) for each in extracted} == set()


def test_django_takes_no_message_for_one_of_its_english_ones():
    """Its French for « Note » is « Remarque ». Such a word needs `pgettext`."""
    texts = [forms[0] for context, forms in all_messages() if context is None]
    assert [text for text in texts if gettext(text) != text] == []


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.html", "<p>Bonjour</p>"),
        ("a.html", "<p>{{ won }} sur {{ played }}</p>"),
        ("a.html", '<input aria-label="prix">'),
        ("a.html", '{{ badge("Équipe" if team else none) }}'),
        ("a.html", '{{ _("Prix de %(name)s", nom=x) }}'),
        ("a.html", '{{ _("Plus de 5 %") }}'),
        ("a.html", "{{ _(typed) }}"),
        ("a.html", "{% for key, _ in rows %}{% endfor %}"),
        ("a.py", 'def f(): raise RefusedError(f"Le tour {n} est clos.")'),
        ("a.py", 'def f(): return "somme des sorties"'),
        ("a.py", 'def f(): return _("Tour %(number)s") % {"round": 1}'),
        ("a.py", 'def f(): return _("Tour %s") % 1'),
        ("a.py", "def f(): return _(f'{name}')"),
        ("a.py", 'def f(): return word.removesuffix("s")'),
        ("a.py", 'from x import gettext as _\nLABEL = _("Prix")'),
    ],
)
def test_a_fault_is_found(name, source):
    assert read(name, source).faults
