"""The example of docs/plugins.md, as it is printed there."""

import re
import sys
import tomllib
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from arena.scenarios.registry import installed_scenarios
from arena.tests import classroom
from dashboard.editor.tests.workbench import address, new_variant, submit

PAGE = Path(__file__).parents[3] / "docs" / "plugins.md"


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    sources = dict(re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", PAGE.read_text("utf-8"), re.S))
    project = tomllib.loads(sources.pop("pyproject.toml"))["project"]
    for name, source in sources.items():
        (tmp_path / name).write_text(source, "utf-8")
    (metadata := tmp_path / "arena_lamps-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text(f"Name: {project['name']}\nVersion: {project['version']}\n")
    ((group, points),) = project["entry-points"].items()
    lines = [f"[{group}]", *(f"{key} = {target}" for key, target in points.items())]
    (metadata / "entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(tmp_path)
    installed_scenarios.cache_clear()
    yield
    monkeypatch.undo()
    sys.modules.pop("arena_lamps", None)
    installed_scenarios.cache_clear()


def printed_by(*command):
    call_command(*command, stdout=(out := StringIO()))
    return out.getvalue()


def test_the_commands_know_it():
    assert "Luciole" in printed_by("simulate", "lamps")
    assert "All 1 promises hold" in printed_by("calibrate", "lamps")


def test_a_class_plays_it_and_a_teacher_edits_a_copy(teacher, browser):
    assert "Phares" in browser.get(reverse("teacher:new_game")).text
    game = classroom.new_game(teacher, scenario="lamps")
    pupil = classroom.pupil_browser(classroom.new_seat(game, "Léa"))
    classroom.close_rounds(game)
    assert "phares" in pupil.get(classroom.url("play:decide", game)).text
    situation = pupil.get(classroom.url("situation", game), follow=True).text
    assert "d’un phare" in situation and "enceinte" not in situation
    variant = new_variant(teacher, "lamps")
    submit(browser, address(variant, "staff"), {"headcount": "9"})
    variant.refresh_from_db()
    assert (variant.base, variant.parameters["staff"]["headcount"]) == ("lamps", 9)
