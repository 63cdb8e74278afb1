"""Each catalogue translates every message, and nothing else. `make messages` updates its list."""

import re
from collections import Counter
from functools import cache

import pytest
from babel.messages.pofile import read_po

from common.catalogues import CATALOGUES
from config.tests.messages import Message
from config.tests.test_messages import all_messages

FIELD = re.compile(r"%\(\w+\)[sd]|\{[\w.]*\}")
TAG = re.compile(r"</?[a-z][^>]*>")
WORDED_ATTRIBUTE = re.compile(r' (aria-label|title|alt|lang)="[^"]*"')

each_language = pytest.mark.parametrize("code", CATALOGUES)


def as_tuple(forms):
    return (forms,) if isinstance(forms, str) else tuple(forms)


@cache
def entries(code):
    with CATALOGUES[code].open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    return [*(entry for entry in catalogue if entry.id), *catalogue.obsolete.values()]


def report(faults):
    lines = sorted(faults)
    assert not lines, f"{len(lines)} to mend:\n" + "\n".join(lines[:200])


@each_language
def test_no_translation_is_missing_or_fuzzy(code):
    done = {
        Message(entry.context, forms)
        for entry in entries(code)
        if all(as_tuple(entry.string)) and not entry.fuzzy
        for forms in (as_tuple(entry.id), as_tuple(entry.id)[:1])
    }
    report(f"{each.forms[0]!r} ({each.context})" for each in all_messages() - done)


@each_language
def test_no_translation_is_stale(code):
    used = {(each.context, each.forms[0]) for each in all_messages()}
    report(repr(x.id) for x in entries(code) if (x.context, as_tuple(x.id)[0]) not in used)


def tags_of(text):
    """A translation may add an element that names a language."""
    text = re.sub(r'<span lang="\w+">(.*?)</span>', r"\1", text)
    return Counter(WORDED_ATTRIBUTE.sub("", tag) for tag in TAG.findall(text))


def lone_per_cents(text):
    return "%" in FIELD.sub("", text.replace("%%", ""))


def faults_in(french, translated):
    fields, is_plural = set(FIELD.findall(" ".join(french))), len(french) > 1
    for place, text in enumerate(translated):
        model = french[min(place, len(french) - 1)]
        own = set(FIELD.findall(text))
        # A singular may spell its count out.
        needed = set(FIELD.findall(model)) - ({"%(num)s"} if is_plural and not place else set())
        if not needed <= own <= fields:
            yield f"placeholders {sorted(own)} for {sorted(fields)}"
        if tags_of(text) != tags_of(model):
            yield "other markup"
        if lone_per_cents(text) and not lone_per_cents(model):
            yield "a lone %, which is written %%"
        if "%%" in text and lone_per_cents(model):
            yield "%% where the French has a lone %"
        if '"' in TAG.sub("", text) and '"' not in TAG.sub("", model):
            yield "a straight quote, which would end an attribute"


@each_language
def test_placeholders_and_markup_are_those_of_the_french(code):
    report(
        f"{entry.string!r}: {fault}"
        for entry in entries(code)
        if all(as_tuple(entry.string))
        for fault in faults_in(as_tuple(entry.id), as_tuple(entry.string))
    )


@pytest.mark.parametrize(
    ("french", "english"),
    [
        (["Prix de %(name)s"], ["Price of %(nom)s"]),
        (["Prix de %(name)s"], ["Price"]),
        (["Reste {left}"], ["{rest} left"]),
        (["<strong>Prix</strong>"], ["<strong>Price"]),
        (['<a href="%(url)s">Prix</a>'], ["<a>Price</a> %(url)s"]),
        (["%(rate)s %%"], ["%(rate)s%"]),
        (["à 1 % près"], ["to 1%%"]),
        (["« Prix »"], ['"Price"']),
        (["%(num)s tour", "%(num)s tours"], ["one round", "rounds"]),
    ],
)
def test_a_fault_is_found(french, english):
    assert list(faults_in(french, english))
