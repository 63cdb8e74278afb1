"""What every template may count on."""

from datetime import UTC, datetime
from html import unescape
from pathlib import Path

import pytest
from django.template import engines
from django.template.loader import render_to_string
from jinja2 import DictLoader, UndefinedError, nodes

from common.languages import speaking

TYPED = '<b>"L\'été" & {{ 7 }}'


def draw(source, file="page.html", **variables):
    jinja = engines["jinja2"].env.overlay(loader=DictLoader({file: source}))
    return jinja.get_template(file).render(variables)


def test_text_is_escaped_once_in_a_page_and_never_in_a_letter():
    drawn = draw("{% macro say(text) %}{{ text }}{% endmacro %}{{ say(typed) }}", typed=TYPED)
    assert not set(drawn) & set("<>\"'")
    assert unescape(drawn) == TYPED
    assert draw("{{ typed }}", "letter.txt", typed=TYPED) == TYPED


@pytest.mark.parametrize("source", ["{{ nmae }}", "{% if nmae %}{% endif %}", "{{ name.nmae }}"])
def test_a_misspelt_name_is_an_error(source):
    with pytest.raises(UndefinedError, match="nmae"):
        draw(source, name="Léa")


def test_line_breaks_are_folded_in_a_page_s_source_only():
    source = "Bonjour\n    {{ text }}\u00a0!"
    assert draw(source, text="a\n b") == "Bonjour a\n b\u00a0!"
    assert draw(source, "letter.txt", text="a") == "Bonjour\n    a\u00a0!"


def test_a_time_is_shown_in_paris_unless_a_zone_is_named():
    source = "{{ noon|dated('minute') }}, {{ noon|dated('minute', 'Indian/Reunion') }}"
    assert (
        draw(source, noon=datetime(2026, 1, 15, 12, tzinfo=UTC))
        == "15/01/2026 à 13:00, 15/01/2026 à 16:00"
    )


def test_a_constant_is_worded_for_each_reader():
    template = engines["jinja2"].env.from_string("{{ 5900|euros }}")
    assert template.render() == "59\u00a0€"
    with speaking("en"):
        assert template.render() == "€59"


@pytest.mark.parametrize("status", [400, 403, 404, 429, 500, 503])
def test_an_error_page_needs_no_request(status):
    assert "Revenir à l’accueil" in render_to_string(f"{status}.html")


def test_every_template_is_readable_and_names_only_filters_and_templates_that_exist():
    jinja = engines["jinja2"].env
    names = jinja.list_templates(extensions=["html", "txt"])
    assert "base.html" in names
    for name in names:
        source = Path(jinja.loader.get_source(jinja, name)[1]).read_text()
        tree = jinja.parse(source, name)
        assert max(map(len, source.splitlines())) <= 200, name
        assert {each.name for each in tree.find_all(nodes.Filter)} <= set(jinja.filters), name
        for each in tree.find_all((nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)):
            assert not isinstance(each.template, nodes.Const) or each.template.value in names, name
