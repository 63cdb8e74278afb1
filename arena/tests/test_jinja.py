"""Django's templates and Jinja's, used from each other."""

from html import unescape

import pytest
from django.template import Context, Engine

from config.settings import TEMPLATES

JINJA = {
    "frame.html": "<{% block a %}a{% endblock %}|{% block b %}b{% endblock %}>",
    "inner.html": '{% extends "frame.html" %}{% block a %}{{ super() }}{{ name }}{% endblock %}',
    "name.html": "{{ name }}",
    "link.html": "{{ url('join') }}",
}


@pytest.fixture
def draw(tmp_path):
    for name, source in JINJA.items():
        (tmp_path / name).write_text(source)
    engine = Engine(
        loaders=[("config.jinja.Loader", tmp_path, [])],
        builtins=TEMPLATES[0]["OPTIONS"]["builtins"],
        libraries={"learning": "pedagogy.templatetags.learning"},
        string_if_invalid="no %s",
    )
    return lambda source, **variables: engine.from_string(source).render(Context(variables))


def test_a_django_page_overrides_a_jinja_block_and_can_keep_what_it_held(draw):
    page = '{% extends "inner.html" %}{% block a %}{{ block.super }}!{% endblock %}'
    assert draw(page, name="Léa") == "<aLéa!|b>"
    assert draw('{% extends "inner.html" %}{% block b %}{% endblock %}', name="Léa") == "<aLéa|>"


def test_an_included_template_does_not_take_the_page_s_blocks(draw):
    page = '{% extends "frame.html" %}{% block b %}{% include "frame.html" %}{% endblock %}'
    assert draw(page) == "<a|<a|b>>"


def test_text_is_escaped_once(draw):
    typed = '<b>"L\'été" & {{ 7 }}'
    drawn = draw('{% include "name.html" with name=typed %}', typed=typed)
    assert not set(drawn) & set("<>\"'")
    assert unescape(drawn) == typed


def test_a_missing_variable_is_reported_as_django_does(draw):
    assert draw('{% include "name.html" %}') == "no name"


def test_a_django_page_can_name_a_variable_like_one_of_jinja_s_functions(draw):
    assert draw('{{ url }} {% include "link.html" %}', url="/ailleurs") == "/ailleurs /join"
