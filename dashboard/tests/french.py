"""Finds the French in a page that should be in English."""

import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from zoneinfo import available_timezones

from babel.messages.pofile import read_po
from django.apps import apps

from arena.economy.company.rivals import BOSSES
from arena.scenarios.translations import PROPER_NAMES
from common.catalogues import CATALOGUES
from common.content import read_toml

ROOT = Path(__file__).parents[2]
WORD = re.compile(r"[^\W\d_]+")
NO_WORDS = re.compile(r"%\(\w+\)s|\{[^{}]*\}|<[^>]*>|\S+@\S+|\S*/\w\S*/\S*|\w+_\w+|https?://\S+")
# A random digest, code or password may spell a French word.
CODES = re.compile(r"\b(?:[\da-f]{12,}|[A-Z\d]{4}(?:\s[A-Z\d]{4})+|[a-z\d]{4}(?:-[a-z\d]{4}){3})\b")
SMALL_WORDS = {"le", "la", "les", "des", "du", "une", "et", "est", "vous", "votre", "vos", "pour"}
SMALL_WORDS |= {"dans", "avec", "sans", "sur", "aux", "pas", "qui", "que", "ou", "ce", "cette"}
BORROWED = {"café", "cafés", "décor", "Paris"}
TYPOGRAPHY = re.compile(
    r"[«»]|\w[\u00a0\u202f][:;?!%]|\d[\u00a0\u202f][kM]?€(?!\d)|\d\u202f\d{3}|\d,\d\d?(?![\d,])"
)
ZONES = {name.replace("_", " ") for name in available_timezones()}
READ_OUT = {"alt", "aria-label", "data-confirm", "hx-confirm", "label", "placeholder", "title"}
UNREAD = {"script", "style", "textarea", "code"}
EMPTY = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}
# Where people's own words are kept.
TYPED_FIELDS = {"name", "title", "wished_name", "school", "author", "comment", "reference"}


def texts_in(value, key="", *, names):
    """Either a file's proper names, or its other texts."""
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from texts_in(each, inner, names=names)
    elif isinstance(value, list):
        for each in value:
            yield from texts_in(each, key, names=names)
    elif isinstance(value, str) and (key in PROPER_NAMES) == names:
        yield value


@cache
def content(code):
    return [read_toml(file) for file in ROOT.glob(f"[a-z]*/**/*.{code}.toml")]


def words_of(texts):
    return {word for text in texts for word in WORD.findall(NO_WORDS.sub(" ", text))}


@cache
def vocabularies():
    """The words that only our French texts use, and those of our English ones."""
    french, english = (list(texts_in(content(code), names=False)) for code in ("fr", "en"))
    with CATALOGUES["en"].open("rb") as file:
        for entry in filter(lambda each: each.id, read_po(file)):
            french += entry.id if entry.pluralizable else [entry.id]
            english += entry.string if entry.pluralizable else [entry.string]
    ours = words_of(english)
    return {x.lower() for x in words_of(french)} - {x.lower() for x in ours}, ours


@cache
def fixed_names():
    return {*texts_in(content("fr"), names=True), *words_of([str(BOSSES)]), *ZONES}


def known_names():
    """What users typed, and the names that no language changes, longest first."""
    names = set(fixed_names())
    for model in apps.get_models():
        fields = [x.name for x in model._meta.concrete_fields if x.name in TYPED_FIELDS]
        if fields and model._meta.app_label not in ("auth", "contenttypes"):
            names |= {str(x) for row in model.objects.values_list(*fields) for x in row if x}
    return sorted(names, key=len, reverse=True)


class Passages(HTMLParser):
    """What is seen or read aloud, outside the elements that name another language."""

    def __init__(self, page):
        super().__init__()
        self.open, self.found = [("", False)], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_apart = given["lang"] != "en" if "lang" in given else self.open[-1][1]
        if not is_apart:
            self.found += [text for name, text in attributes if name in READ_OUT and text]
        if tag not in EMPTY:
            self.open.append((tag, is_apart or tag in UNREAD))

    def handle_endtag(self, tag):
        if tag in (name for name, _ in self.open):
            while self.open.pop()[0] != tag:
                pass

    def handle_data(self, data):
        if data.strip() and not self.open[-1][1]:
            self.found.append(data.strip())


def french_in(passage, names=()):
    only_french, english = vocabularies()
    for name in filter(passage.__contains__, names):
        passage = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", passage)
    text = NO_WORDS.sub(" ", CODES.sub(" ", passage))

    def is_french(word):
        if word in BORROWED:
            return False
        if word in SMALL_WORDS or (len(word) > 2 and word.lower() in only_french):
            return True
        is_a_name = word[0].isupper() and word in english
        return bool(re.search("[À-ÖØ-öø-ÿŒœ]", word)) and not is_a_name

    return [*filter(is_french, WORD.findall(text)), *TYPOGRAPHY.findall(text)]
